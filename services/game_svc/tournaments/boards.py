"""Brings each pairing and its table into step. Any step may be taken twice, or on two replicas.

A table decides its own result: a forfeit is stored by closing it. So a Start that comes as time
runs out either begins the game or is refused, and is never lost.
"""

from collections.abc import Callable
from dataclasses import replace

from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import SECOND, Clock
from game_svc.model.table import Fixture, Kind, Seat, Table, WhyClosed
from game_svc.model.tournament import Entrant, Outcome, Pairing, Result, State, Status, Tournament
from game_svc.storage.tournament_lists import Board
from game_svc.support.loops import survive
from game_svc.tables import seating
from game_svc.tables.dealing import Dealer
from game_svc.tables.referee import Referee
from game_svc.tables.store import TableStore
from game_svc.tables.uptime import Uptime
from game_svc.tables.views import ABSENCE_MS
from game_svc.tournaments import results, rounds
from letterhall import rules


class Boards:
    def __init__(
        self,
        store: TableStore,
        dealer: Dealer,
        referee: Referee,
        lexicon: Lexicon,
        uptime: Uptime,
        clock: Clock,
    ) -> None:
        self._store = store
        self._dealer = dealer
        self._referee = referee
        self._lexicon = lexicon
        self._uptime = uptime
        self._clock = clock

    async def settle(
        self, tournament: Tournament, pairing: Pairing, board: Board | None, now: int
    ) -> Pairing:
        """For a pairing without a result, once the outages until `now` have been given back.

        Raises `Conflict` if the scene must be read again.
        """
        players = [entrant for each in pairing.players if (entrant := tournament.entrant(each))]
        if board is None:
            return await self._lay(tournament, pairing, players)
        pairing = pairing._replace(needs_table=False)
        if board.status == "waiting":
            return await self._while_waiting(tournament, pairing, players, board, now)
        if board.status == "playing":
            return await self._while_playing(tournament, pairing, players)
        return self._read(tournament, pairing, players, await self._store.load(_id_of(pairing)))

    async def call_off(self, game_id: str) -> bool:
        """False if it is too late for that."""
        table = await self._change_waiting(
            game_id, lambda t: seating.close(t, WhyClosed.CALLED_OFF)
        )
        return bool(table.closure and table.closure.why is WhyClosed.CALLED_OFF)

    async def is_voided(self, game_id: str) -> bool:
        game = (await self._store.load(game_id)).game
        return bool(game and game.result and game.result.ending == rules.Stop.VOIDED)

    async def _lay(
        self, tournament: Tournament, pairing: Pairing, players: list[Entrant]
    ) -> Pairing:
        laid, plan = pairing._replace(needs_table=False), tournament.plan
        if tournament.status is Status.FINISHED:
            return laid._replace(game_id=None, result=Result(Outcome.UNPLAYED))
        if left := _who_left(players):
            return laid._replace(
                game_id=None, result=results.by_default(plan, Outcome.FORFEIT, left)
            )
        seats = tuple(
            Seat(Kind.COMPUTER, level=each.level) if each.level else Seat(Kind.PERSON, each.player)
            for each in players
        )
        has_computer, now = any(each.level for each in players), self._clock()
        options = replace(plan.options, rated=False) if has_computer else plan.options
        fixture = Fixture(tournament.id, plan.name, len(tournament.rounds), pairing.start_by_ms)
        table = Table(
            _id_of(pairing), plan.rules, options, seats, now, now, draws_lots=False, fixture=fixture
        )
        await self._store.save(None, table, for_players=frozenset(table.player_ids))
        return laid

    async def _while_waiting(
        self,
        tournament: Tournament,
        pairing: Pairing,
        players: list[Entrant],
        board: Board,
        now: int,
    ) -> Pairing:
        game_id = _id_of(pairing)
        is_late = pairing.start_by_ms <= now and not self._uptime.is_down
        if tournament.status is Status.FINISHED:
            why, seat = WhyClosed.CALLED_OFF, None
        elif left := _who_left(players):
            why, seat = WhyClosed.FORFEITED, left[0]
        elif all(board.ready):
            await survive(self._store.change(game_id, self._dealt))  # The rest need not wait.
            return pairing
        elif is_late and not await self._has_words(tournament):
            return pairing._replace(start_by_ms=now + tournament.plan.start_seconds * SECOND)
        elif is_late:
            why, seat = WhyClosed.NO_SHOW, None
        else:
            if board.start_by_ms != pairing.start_by_ms:
                await self._change_waiting(game_id, lambda t: _due_by(t, pairing.start_by_ms))
            return pairing
        table = await self._change_waiting(game_id, lambda t: seating.close(t, why, seat))
        return self._read(tournament, pairing, players, table)

    async def _while_playing(
        self, tournament: Tournament, pairing: Pairing, players: list[Entrant]
    ) -> Pairing:
        """One who is removed resigns. Without a clock, one who stays away loses in the end."""
        removed = [seat for seat, each in enumerate(players) if each.state is State.REMOVED]
        may_be_deserted = self._clock() - pairing.start_from_ms >= ABSENCE_MS
        if not (removed or (may_be_deserted and tournament.plan.options.clock is None)):
            return pairing

        async def depart(table: Table) -> Table:
            table = await self._referee.at(table, now := self._clock())
            if (game := table.game) is None or game.result:
                return table
            if removed:
                return await self._referee.act(table, removed[0], rules.Resign(), now)
            if game.to_move is None or not game.people[game.to_move]:
                return table
            if now - game.events[-1].at_ms < ABSENCE_MS or self._uptime.lacks_words(table):
                return table
            return replace(table, game=rules.forfeit(game, game.to_move, now_ms=now))

        table = await self._store.change(_id_of(pairing), depart)
        return self._read(tournament, pairing, players, table)

    def _read(
        self, tournament: Tournament, pairing: Pairing, players: list[Entrant], table: Table
    ) -> Pairing:
        gone = [seat for seat, each in enumerate(players) if each.is_gone]
        result = results.of_table(tournament.plan, table, gone)
        if result or not table.closed:
            return pairing._replace(result=result)
        if tournament.status is Status.FINISHED:
            return pairing._replace(result=Result(Outcome.UNPLAYED))
        # It was called off for a swap that was then not stored.
        return rounds.new_pairing(tournament.plan, pairing.board, pairing.players, self._clock())

    async def _dealt(self, table: Table) -> Table:
        return await self._dealer.deal(table) if seating.is_ready(table) else table

    async def _has_words(self, tournament: Tournament) -> bool:
        """Without its word list a game cannot be dealt, so Start is refused."""
        return tournament.plan.options.words in await self._lexicon.names()

    async def _change_waiting(self, game_id: str, change: Callable[[Table], Table]) -> Table:
        async def decide(table: Table) -> Table:
            return change(table) if table.status == "waiting" else table

        return await self._store.change(game_id, decide)


def _id_of(pairing: Pairing) -> str:
    assert pairing.game_id is not None
    return pairing.game_id


def _who_left(players: list[Entrant]) -> list[int]:
    return [seat for seat, each in enumerate(players) if each.state is not State.ACTIVE]


def _due_by(table: Table, start_by_ms: int) -> Table:
    return replace(table, fixture=table.fixture and table.fixture._replace(start_by_ms=start_by_ms))
