"""Practice: a player's missed turns come back until they are solved."""

from game_svc.model.clock import HOUR, Clock
from game_svc.model.errors import not_found
from game_svc.review.reviews import Reviews
from game_svc.storage import practice as stored
from game_svc.storage.database import Database
from game_svc.storage.practice import MissedTurn
from letterhall.rules import Action
from letterhall.sentences import say
from letterhall.v1.game_pb2 import GetPracticeResponse, PractiseTurnResponse

# So many of a player's latest games are reviewed for them, without their opening each.
LATEST_GAMES = 5
# Less than a day, so that it is there at the same hour tomorrow.
PUT_OFF_MS = 20 * HOUR
SOLVING = ("best", "good")


class Practice:
    def __init__(self, reviews: Reviews, database: Database, clock: Clock) -> None:
        self._reviews = reviews
        self._database = database
        self._clock = clock

    async def get(self, player_id: str, network: str) -> GetPracticeResponse:
        # In this order, a miss that is found meanwhile is in the pile or still being looked for.
        searching = await self._search(player_id, network)
        pile = await self._database.read(stored.load_pile, player_id, self._clock())
        return GetPracticeResponse(
            game_id=pile.first.game_id if pile.first else None,
            turn=pile.first.turn if pile.first else None,
            due=pile.due,
            later=pile.later,
            solved=pile.solved,
            searching=searching,
        )

    async def attempt(
        self, miss: MissedTurn, move: Action | None, network: str
    ) -> PractiseTurnResponse:
        """With no move, the turn is put off."""
        if not await self._database.read(stored.is_due, miss, self._clock()):
            raise not_found(say("That turn is not waiting in your practice."))
        if move is None:
            await self._database.write(stored.set_due, miss, self._clock() + PUT_OFF_MS)
            return PractiseTurnResponse()
        analysis = await self._reviews.try_move(
            miss.game_id, miss.turn, move, miss.player_id, network
        )
        if solved := analysis.verdict in SOLVING:
            await self._database.write(stored.set_due, miss, None)
        return PractiseTurnResponse(analysis=analysis, solved=solved)

    async def _search(self, player_id: str, network: str) -> bool:
        """Moves one review on, the latest first. Returns whether there was any to move."""
        games = await self._database.read(stored.list_unsettled_games, player_id, LATEST_GAMES)
        for game_id in games:
            if await self._reviews.nudge(game_id, network):
                return True
        return False
