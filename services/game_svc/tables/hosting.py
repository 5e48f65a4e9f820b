"""A table's life apart from its moves: making it, filling it, dealing, chat and the rematch."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from game_svc.clients.lexicon import Lexicon
from game_svc.model import text
from game_svc.model.clock import Clock
from game_svc.model.errors import forbidden, not_found
from game_svc.model.ids import new_id
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.table import CHAT_LINES, ChatLine, Kind, Table
from game_svc.storage.database import Conflict, Database
from game_svc.storage.lists import count_seats, list_unfinished_ids
from game_svc.storage.players import find_account, find_gone, is_blocked
from game_svc.support import limits
from game_svc.support.loops import survive
from game_svc.tables import seating
from game_svc.tables.store import TableStore
from letterhall.rules import Game, Json, parse_options, rule_set, start
from letterhall.runtime.calls import too_busy
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

MAX_SEATS_HELD = 200
# So that strangers cannot crowd a player's own games out of their list.
MAX_INVITATIONS = 50
# With an operator's tiny word list, no deal may ever be perfect.
MAX_DEALS = 60


class Hosting:
    def __init__(
        self,
        store: TableStore,
        database: Database,
        lexicon: Lexicon,
        limiter: limits.Limiter,
        clock: Clock,
        rng: Random,
    ) -> None:
        self._store = store
        self._database = database
        self._lexicon = lexicon
        self._limiter = limiter
        self._clock = clock
        self._rng = rng

    async def create(
        self,
        host: Player,
        network: str,
        rules_name: str,
        opponents: Sequence[str],
        given_options: Json,
        request_id: str | None,
    ) -> Table:
        rules = rule_set(rules_name)
        options = parse_options(rules, given_options)
        table = seating.new_table(new_id(), rules, options, host, opponents, self._clock())
        body = ("create", rules.name, list(opponents), options.to_json())
        request = None if request_id is None else Request.of(host.id, request_id, *body)
        if answered := await self._store.answer_to(request):
            return answered
        await self._lexicon.check_offered(options.words)
        await self._allow_table(host, network)
        try:
            return await self._store.save(None, table, request)
        except Conflict:
            if answered := await self._store.answer_to(request):
                return answered
            raise too_busy() from None

    async def join(self, game_id: str, player: Player) -> Table:
        async def seat_player(table: Table) -> Table:
            joined = seating.join(table, player)
            if joined is not table:
                await self._check_welcome(player, table, "You cannot join this table.")
                await self._check_room(player)
            return joined

        self._limiter.take((limits.EDITS, player.id))
        return await self._store.change(game_id, seat_player)

    async def invite(self, game_id: str, inviter: Player, name: str) -> Table:
        self._limiter.take((limits.INVITATIONS, inviter.id))
        account = await self._database.read(find_account, text.name(name))
        if account is None or account.banned:
            raise not_found(say("No account has that name. To invite a guest, send them the link."))

        async def keep_seat(table: Table) -> Table:
            invited = seating.invite(table, inviter, account.player)
            if invited is table:
                return table
            await self._check_welcome(account.player, table, "That player cannot be invited.")
            waiting = await self._database.read(count_seats, account.player.id, Kind.OPEN)
            if waiting >= MAX_INVITATIONS:
                raise forbidden(
                    say("That player has too many invitations waiting. Send them the link.")
                )
            return invited

        return await self._store.change(game_id, keep_seat)

    async def start(self, game_id: str, player: Player) -> Table:
        async def press_start(table: Table) -> Table:
            table = seating.press_start(table, player)
            return await self._deal(table) if seating.is_ready(table) else table

        return await self._store.change(game_id, press_start)

    async def leave(self, game_id: str, player: Player) -> Table:
        return await self._rearrange(game_id, lambda table: seating.leave(table, player))

    async def set_seat(self, game_id: str, host: Player, number: int, opponent: str) -> Table:
        self._limiter.take((limits.EDITS, host.id))
        return await self._rearrange(game_id, lambda t: seating.set_seat(t, host, number, opponent))

    async def set_options(self, game_id: str, host: Player, given: Json) -> Table:
        async def change_options(table: Table) -> Table:
            table = seating.set_options(table, host, parse_options(table.rules, given))
            await self._lexicon.check_offered(table.options.words)
            return table

        self._limiter.take((limits.EDITS, host.id))
        return await self._store.change(game_id, change_options)

    async def chat(self, game_id: str, player: Player, said: str, request_id: str | None) -> Table:
        async def add_line(table: Table) -> Table:
            if table.seat_of(player.id) is None:
                raise forbidden(say("Only the players at this table can chat."))
            line = ChatLine(table.version + 1, player, said, self._clock())
            return replace(table, chat=(*table.chat, line)[-CHAT_LINES:])

        said = text.chat(said)
        body = ("chat", game_id, said)
        request = None if request_id is None else Request.of(player.id, request_id, *body)
        self._limiter.take((limits.CHAT, player.id))
        return await self._store.change(game_id, add_line, request)

    async def rematch(self, game_id: str, player: Player, network: str) -> Table:
        async def offer(table: Table) -> Table:
            if table.seat_of(player.id) is None:
                raise forbidden(say("Only the players of a game can ask for a rematch."))
            if table.game is None or not table.is_over:
                raise ServiceError(
                    "not_started", say("A rematch can be asked for once a game is over.")
                )
            if table.rematch_id and await self._is_still_on(table.rematch_id):
                return table
            await self._check_welcome(player, table, "This game cannot have a rematch.")
            await self._allow_table(player, network)
            gone = await self._database.read(find_gone, table.player_ids)
            new = seating.rematch_of(table, new_id(), player, gone, self._clock())
            await self._store.save(table, replace(table, rematch_id=new.id), with_new=new)
            raise Conflict  # Go round again, to find the rematch as any later caller does.

        rematch_id = (await self._store.change(game_id, offer)).rematch_id or ""
        if (await self._store.load(rematch_id)).seat_of(player.id) is None:
            await self.join(rematch_id, player)
        return await self.start(rematch_id, player)

    async def republish(self, player: Player) -> None:
        """Give the player's unfinished games a new version, so that all see their new name."""
        for game_id in await self._database.read(list_unfinished_ids, player.id):
            await survive(self._rearrange(game_id, replace))

    async def _is_still_on(self, game_id: str) -> bool:
        return any(not table.closed for table in await self._store.load_many([game_id]))

    async def _deal(self, table: Table) -> Table:
        seats = list(table.seats)
        if table.draws_lots:
            self._rng.shuffle(seats)
        people, name = [seat.level is None for seat in seats], table.options.words
        deals: list[tuple[str, Game]] = []
        while not deals or (deals[-1][0] and len(deals) < MAX_DEALS):
            game = start(table.rules, table.options, people, now_ms=self._clock(), rng=self._rng)
            unusable, words_hash = await self._lexicon.unusable(
                name, game.position.letters_to_spell
            )
            deals.append((unusable, game))
        _, game = min(reversed(deals), key=lambda deal: len(deal[0]))
        return replace(table, seats=tuple(seats), game=game, words_hash=words_hash)

    async def _rearrange(self, game_id: str, rearrange: Callable[[Table], Table]) -> Table:
        async def decide(table: Table) -> Table:
            return rearrange(table)

        return await self._store.change(game_id, decide)

    async def _allow_table(self, player: Player, network: str) -> None:
        await self._check_room(player)
        self._limiter.take((limits.TABLES, player.id), (limits.NETWORK_TABLES, network))

    async def _check_room(self, player: Player) -> None:
        if not self._limiter.enabled:
            return
        if await self._database.read(count_seats, player.id, Kind.PERSON) >= MAX_SEATS_HELD:
            raise forbidden(
                say(
                    "You have {max_seats_held} games going. Finish or leave one first.",
                    max_seats_held=MAX_SEATS_HELD,
                )
            )

    async def _check_welcome(self, player: Player, table: Table, refusal: str) -> None:
        others = [seat.person.id for seat in table.seats if seat.person]
        if await self._database.read(is_blocked, player.id, others):
            raise forbidden(refusal)
