"""People's actions in a game."""

from contextlib import suppress
from dataclasses import dataclass, replace

from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.player import Caller, Player
from game_svc.model.requests import Request
from game_svc.model.table import Table
from game_svc.players.sessions import Sessions
from game_svc.storage.database import Conflict
from game_svc.support import limits, metrics
from game_svc.tables.referee import Referee, game_of
from game_svc.tables.store import ATTEMPTS, TableStore
from game_svc.tables.views import can_claim, seat_in_front
from letterhall import rules
from letterhall.rules import Accept, Action, Challenge, Move, NotAWord, Refusal, Resign, Word
from letterhall.runtime.calls import too_busy
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say


@dataclass(frozen=True, slots=True)
class Submission:
    game_id: str
    action: Action
    request_id: str
    turn: int | None
    # Which of the player's seats acts, where they play several.
    seat: int | None = None


class Actions:
    def __init__(
        self,
        store: TableStore,
        sessions: Sessions,
        referee: Referee,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._store = store
        self._sessions = sessions
        self._referee = referee
        self._limiter = limiter
        self._clock = clock

    async def submit(self, caller: Caller, player: Player, sent: Submission) -> Table:
        """`player` is whose the caller's token was when last seen. It is checked again here."""
        if sent.turn is None and not isinstance(sent.action, Resign):
            raise bad_request(say("An action needs `turn`, the turn of the view it answers."))
        charges: tuple[limits.Charge, ...] = ()
        if isinstance(sent.action, rules.Play | Word):
            charges = limits.refused_words(player.id, caller.network)
        body = (sent.game_id, rules.action_to_json(sent.action), sent.turn, sent.seat)
        request = Request.of(player.id, sent.request_id, *body)
        try:
            with self._limiter.counting(NotAWord.code, *charges):
                return await self._submit(caller, player, sent, request)
        except NotAWord:
            if table := self._store.remembered(sent.game_id):
                metrics.WORDS_REFUSED.labels(table.rules.name).inc()
            raise
        except ServiceError as error:
            # A repeat of a move that was stored succeeds, whatever the limits now say.
            if error.code == "rate_limited" and (answered := await self._store.answer_to(request)):
                await self._sessions.require(caller)
                return answered
            raise

    async def claim(self, game_id: str, player: Player) -> Table:
        async def remove_absentee(table: Table) -> Table:
            own, game, now = _own_seats(table, player), game_of(table), self._clock()
            if game.result:
                raise rules.GameOver(say("This game is over."))
            if game.to_move is None or not can_claim(table, own, now):
                raise forbidden(say("You can end an untimed game once a turn has lasted 14 days."))
            return replace(table, game=rules.forfeit(game, game.to_move, now_ms=now))

        return await self._store.change(game_id, remove_absentee)

    async def withdraw(self, game_id: str, player: Player) -> None:
        """Resign each of the player's seats in a game that has begun."""

        async def depart(table: Table) -> Table:
            table = await self._referee.at(table, now := self._clock())
            for seat in table.seats_of(player.id):
                if not table.is_over and seat in game_of(table).active:
                    table = await self._referee.act(table, seat, Resign(), now)
            return table

        await self._store.change(game_id, depart)

    async def _submit(
        self, caller: Caller, player: Player, sent: Submission, request: Request
    ) -> Table:
        now = self._clock()
        # The usual move reads nothing: the commit itself checks the table and the session that
        # this replica remembers. Any other outcome is decided again on what is stored.
        table = self._store.remembered(sent.game_id)
        if table and table.game and table.seat_of(player.id) is not None:
            with suppress(Refusal):
                stored = await self._attempt(table, caller, player, sent, request, now)
                if stored and stored is not table:
                    return stored
        for _ in range(ATTEMPTS):
            await self._sessions.require(caller)
            # In this order, a table that shows a repeated request's effect is never acted on.
            table = await self._store.load(sent.game_id)
            if answered := await self._store.answer_to(request):
                return answered
            if stored := await self._attempt(table, caller, player, sent, request, now):
                return stored
        raise too_busy()

    async def _attempt(
        self,
        stored: Table,
        caller: Caller,
        player: Player,
        sent: Submission,
        request: Request,
        now: int,
    ) -> Table | None:
        """The table with the action stored, or None if something else came first."""
        own, action = _own_seats(stored, player), sent.action
        if sent.seat is not None and sent.seat not in own:
            raise forbidden(say("That seat is not yours."))
        turn = game_of(stored).turn
        table = await self._referee.at(stored, now)
        if isinstance(action, Move) and table.computer_judges and sent.turn == turn:
            # This move would close the window in which the computer may challenge.
            table = await self._referee.let_computers_judge(table, now)
        try:
            if game_of(table).turn != turn or table.is_over != stored.is_over:
                # The timeout or challenge stands, whatever becomes of the action.
                await self._store.save(stored, table)
                return None
            before = table
            for seat in _acting_seats(table, own, action) if sent.seat is None else [sent.seat]:
                table = await self._referee.act(table, seat, action, now, sent.turn)
            if table is before:
                return stored
            return await self._store.save(stored, table, request, token_hash=caller.token_hash)
        except Conflict:
            metrics.WRITE_CONFLICTS.inc()
            return None


def _own_seats(table: Table, player: Player) -> tuple[int, ...]:
    if own := table.seats_of(player.id):
        return own
    raise forbidden(say("You have no seat at this table."))


def _acting_seats(table: Table, own: tuple[int, ...], action: Action) -> list[int]:
    """On a shared device, one Accept speaks for all, and a Challenge is the next player's."""
    front, challenge = seat_in_front(table, own), game_of(table).open_challenge
    undecided = [seat for seat in challenge.undecided if seat in own] if challenge else []
    if undecided and isinstance(action, Accept):
        return undecided
    if undecided and isinstance(action, Challenge) and front not in undecided:
        return undecided[:1]
    return [front]
