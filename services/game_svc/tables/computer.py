"""The computer's seats: asks the AI service, and has the rules referee its answer."""

from dataclasses import dataclass, replace

from cachetools import LRUCache

from game_svc.clients.ai import Ai
from game_svc.model.clock import SECOND, Clock
from game_svc.model.table import Notice, Table
from game_svc.tables.referee import Referee, game_of
from letterhall.rules import Action, Pass, Refusal, give_back
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log

# A longer wait for the AI service is not charged to the computer's clock, and players are told.
PATIENCE_MS = 1 * SECOND
MAX_FAULTS = 3
MAX_THOUGHTS = 1000


@dataclass(slots=True)
class Thought:
    """Kept between tries at one turn, so that a line of chat does not make the AI think again."""

    turn: int
    action: Action | None = None
    faults: int = 0


class ComputerSeats:
    def __init__(self, ai: Ai, referee: Referee, clock: Clock) -> None:
        self._ai = ai
        self._referee = referee
        self._clock = clock
        self._thoughts: LRUCache[str, Thought] = LRUCache(MAX_THOUGHTS)

    async def step(self, stored: Table) -> Table:
        """The table after the computer has judged the last move, or else taken its turn."""
        table = await self._referee.at(stored, now := self._clock())
        game = game_of(table)
        if table.computer_judges:
            return await self._referee.let_computers_judge(table, now)
        if game.to_move is None or game.people[game.to_move]:
            return table
        thought = self._thoughts.get(table.id)
        if thought is None or thought.turn != game.turn:
            thought = self._thoughts[table.id] = Thought(game.turn)
        is_late = stored.due is not None and now - stored.due.at_ms > PATIENCE_MS
        if is_late:
            table = replace(table, game=give_back(game, 0, now))
        try:
            return await self._move(table, game.to_move, thought)
        except ServiceError as error:
            notices = stored.notices | {Notice.COMPUTER_UNREACHABLE}
            preparing = bool(error.details.get("preparing"))
            if is_late and (notices, preparing) != (stored.notices, stored.computer_is_preparing):
                return replace(stored, notices=notices, computer_is_preparing=preparing)
            raise

    async def _move(self, table: Table, seat: int, thought: Thought) -> Table:
        """A computer that keeps finding no legal move passes, so that no game is stuck."""
        while True:
            try:
                if thought.faults >= MAX_FAULTS:
                    thought.action = Pass()
                thought.action = thought.action or await self._ai.choose(
                    table, game_of(table), seat
                )
                settled = await self._referee.at(table, now := self._clock())
                return await self._referee.act(settled, seat, thought.action, now)
            except (Refusal, ServiceError) as error:
                if error.code in ("unavailable", "not_found") or thought.faults >= MAX_FAULTS:
                    raise
                log.error("computer's move failed", game=table.id, cause=error.message)
                thought.action, thought.faults = None, thought.faults + 1
