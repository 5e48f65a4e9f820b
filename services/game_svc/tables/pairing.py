"""Brings together people who ask for the same kind of game."""

from dataclasses import replace

from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import Clock
from game_svc.model.ids import new_id
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.table import Kind, Table
from game_svc.storage.database import Database
from game_svc.storage.lists import find_pool
from game_svc.support import limits
from game_svc.tables import seating
from game_svc.tables.admission import Admission
from game_svc.tables.edits import TableEdits
from game_svc.tables.hosting import Hosting
from letterhall.rules import Json, check_seats, parse_options, rule_set


class Pairing:
    def __init__(
        self,
        database: Database,
        edits: TableEdits,
        admission: Admission,
        hosting: Hosting,
        lexicon: Lexicon,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._database = database
        self._edits = edits
        self._admission = admission
        self._hosting = hosting
        self._lexicon = lexicon
        self._limiter = limiter
        self._clock = clock

    async def pair(
        self,
        player: Player,
        network: str,
        rules_name: str,
        seats: int,
        given_options: Json,
        request_id: str | None,
    ) -> Table:
        """Sitting down, pressing Start and the deal are one commit."""
        rules = rule_set(rules_name)
        options = parse_options(rules, given_options | {"listed": True})
        check_seats(rules, seats)
        opponents = [Kind.OPEN.value] * (seats - 1)
        own = seating.new_table(new_id(), rules, options, player, opponents, self._clock())
        body = ("pair", rules.name, seats, options.to_json())
        request = Request.if_given(player.id, request_id, *body)

        async def sit_down() -> Table:
            waiting, next_place = await self._database.read(find_pool, own, player.id)
            if table := await self._choose(waiting, player):
                self._limiter.take((limits.EDITS, player.id))
                if table.seat_of(player.id) is None:
                    await self._admission.check_room(player)
                started = await self._hosting.started(seating.join(table, player), player)
                # Stored even if nothing changes, so that a late repeat finds this table.
                return await self._edits.save(table, replace(started), player, request)
            await self._lexicon.check_offered(options.words)
            await self._admission.allow_table(player, network)
            made = seating.press_start(replace(own, pool_place=next_place), player)
            return await self._edits.save(None, made, player, request)

        return await self._edits.until_stored(player, sit_down, request)

    async def _choose(self, waiting: list[Table], player: Player) -> Table | None:
        """The player's own table, or else the oldest whose people have all pressed Start."""

        def preference(table: Table) -> tuple[bool, bool, int]:
            is_slow = any(seat.person and not seat.ready for seat in table.seats)
            return table.seat_of(player.id) is None, is_slow, table.created_at_ms

        for listed in sorted(waiting, key=preference):
            others = [person for person in listed.people if person.id != player.id]
            if not await self._admission.unable_to_play([*others, player]):
                return listed
        return None
