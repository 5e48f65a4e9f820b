"""Making tables and filling them, up to the last Start."""

from collections.abc import Sequence
from dataclasses import dataclass

from game_svc.clients.lexicon import Lexicon
from game_svc.model import text
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.ids import new_id
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.table import Table
from game_svc.support import limits
from game_svc.tables import seating
from game_svc.tables.admission import Admission
from game_svc.tables.dealing import Dealer
from game_svc.tables.edits import TableEdits
from game_svc.tables.seating import SeatChoice
from game_svc.tables.steps import Steps
from letterhall.rules import Json, parse_options, rule_set
from letterhall.sentences import say


@dataclass(frozen=True, slots=True)
class NewTable:
    """As its host asked for it, not yet checked."""

    rules: str
    opponents: Sequence[str]
    options: Json
    local_names: Sequence[str]
    invitee: str | None
    invitee_id: str | None
    request_id: str | None


class Hosting:
    def __init__(
        self,
        edits: TableEdits,
        admission: Admission,
        steps: Steps,
        dealer: Dealer,
        lexicon: Lexicon,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._edits = edits
        self._admission = admission
        self._steps = steps
        self._dealer = dealer
        self._lexicon = lexicon
        self._limiter = limiter
        self._clock = clock

    async def create(self, host: Player, network: str, asked: NewTable) -> Table:
        rules = rule_set(asked.rules)
        options = parse_options(rules, asked.options)
        table = seating.new_table(new_id(), rules, options, host, asked.opponents, self._clock())
        table = seating.name_locals(table, asked.local_names)
        body: list[object] = ["create", rules.name, list(asked.opponents), options.to_json()]
        if asked.local_names or asked.invitee is not None:
            body += [list(asked.local_names), asked.invitee]
        if asked.invitee_id is not None:
            if asked.invitee is not None:
                raise bad_request(say("Give `invite` or `invite_id`, not both."))
            body += [{"invite_id": asked.invitee_id}]
        request = Request.if_given(host.id, asked.request_id, *body)

        async def make() -> Table:
            await self._lexicon.check_offered(options.words)
            made = table
            if asked.invitee is not None:
                self._limiter.take((limits.INVITATIONS, host.id))
                made = await self._inviting_by_name(table, host, asked.invitee)
            elif asked.invitee_id is not None:
                self._limiter.take((limits.INVITATIONS, host.id))
                invitee = await self._admission.invitee_by_id(host, asked.invitee_id)
                made = await self._with_invitation(table, host, invitee)
            await self._admission.allow_table(host, network)
            return await self._edits.save(None, made, host, request)

        return await self._edits.until_stored(host, make, request)

    async def join(self, game_id: str, player: Player) -> Table:
        async def seat_player(table: Table) -> Table:
            joined = seating.join(table, player)
            if joined is not table:
                if not await self._admission.is_welcome(player, table):
                    raise forbidden(say("You cannot join this table."))
                await self._admission.check_room(player)
            return joined

        self._limiter.take((limits.EDITS, player.id))
        return await self._edits.change(game_id, player, seat_player)

    async def invite(self, game_id: str, inviter: Player, name: str) -> Table:
        self._limiter.take((limits.INVITATIONS, inviter.id))
        return await self._edits.change(
            game_id, inviter, lambda table: self._inviting_by_name(table, inviter, name)
        )

    async def start(self, game_id: str, player: Player) -> Table:
        return await self._edits.change(game_id, player, lambda t: self.started(t, player))

    async def started(self, table: Table, player: Player) -> Table:
        """The table after this player's Start, not yet stored."""
        table = seating.press_start(table, player)
        if not seating.is_ready(table):
            return table
        # Nobody is dealt in with a player who has been banned, or blocked, since sitting down.
        people = [seat.person for seat in sorted(table.seats, key=lambda seat: not seat.host)]
        # In a tournament a block parts nobody, or it would be a way out of a game.
        judge = self._admission.gone if table.fixture else self._admission.unable_to_play
        if unable := await judge([p for p in people if p]):
            for player_id in unable:
                table = seating.leave(table, player_id)
            return table
        return await self._dealer.deal(await self._steps.match(table))

    async def leave(self, game_id: str, player: Player) -> Table:
        return await self._edits.rearrange(game_id, player, lambda t: seating.leave(t, player.id))

    async def set_seat(self, game_id: str, host: Player, choice: SeatChoice) -> Table:
        self._limiter.take((limits.EDITS, host.id))
        return await self._edits.rearrange(
            game_id, host, lambda table: seating.set_seat(table, host, choice)
        )

    async def set_options(self, game_id: str, host: Player, given: Json) -> Table:
        async def change_options(table: Table) -> Table:
            table = seating.set_options(table, host, parse_options(table.rules, given))
            await self._lexicon.check_offered(table.options.words)
            return table

        self._limiter.take((limits.EDITS, host.id))
        return await self._edits.change(game_id, host, change_options)

    async def _inviting_by_name(self, table: Table, inviter: Player, name: str) -> Table:
        invitee = await self._admission.invitee(text.name(name))
        return await self._with_invitation(table, inviter, invitee)

    async def _with_invitation(self, table: Table, inviter: Player, invitee: Player) -> Table:
        invited = seating.invite(table, inviter, invitee)
        if invited is not table:
            await self._admission.check_invitation(invitee, table)
        return invited
