"""Who may sit with whom, and at how many tables."""

from collections.abc import Sequence

from game_svc.model.errors import forbidden, no_such_player, not_found
from game_svc.model.player import Player
from game_svc.model.table import Kind, Table
from game_svc.storage.contacts import has_played
from game_svc.storage.database import Database
from game_svc.storage.lists import count_seats
from game_svc.storage.players import find_account, find_gone, find_player, is_blocked
from game_svc.support import limits
from letterhall.sentences import say

MAX_SEATS_HELD = 200
# So that strangers cannot crowd a player's own games out of their list.
MAX_INVITATIONS = 50


class Admission:
    def __init__(self, database: Database, limiter: limits.Limiter) -> None:
        self._database = database
        self._limiter = limiter

    async def is_welcome(self, player: Player, table: Table) -> bool:
        """Nobody sits down with someone whom they have blocked, or who has blocked them."""
        others = [person.id for person in table.people]
        return not await self._database.read(is_blocked, player.id, others)

    async def gone(self, people: Sequence[Player]) -> set[str]:
        return await self._database.read(find_gone, [person.id for person in people])

    async def unable_to_play(self, people: Sequence[Player]) -> set[str]:
        """Those who are deleted or banned, and any who has a block with one named earlier."""
        unable = await self.gone(people)
        for number, person in enumerate(people[1:], start=1):
            earlier = [other.id for other in people[:number] if other.id not in unable]
            if await self._database.read(is_blocked, person.id, earlier):
                unable.add(person.id)
        return unable

    async def invitee(self, name: str) -> Player:
        account = await self._database.read(find_account, name)
        if account is None or account.banned:
            raise not_found(say("No account has that name. To invite a guest, send them the link."))
        return account.player

    async def invitee_by_id(self, inviter: Player, player_id: str) -> Player:
        """A guest has no name to be found by, and is invited only by those who have played them."""
        found = await self._database.read(find_player, player_id)
        if found is None or player_id in await self._database.read(find_gone, [player_id]):
            raise no_such_player()
        player, _ = found
        if player.registered or await self._database.read(has_played, inviter.id, player.id):
            return player
        raise forbidden(say("To invite a guest whom you have not played, send them the link."))

    async def check_invitation(self, invitee: Player, table: Table) -> None:
        if not await self.is_welcome(invitee, table):
            raise forbidden(say("That player cannot be invited."))
        if await self._database.read(count_seats, invitee.id, Kind.OPEN) >= MAX_INVITATIONS:
            raise forbidden(
                say("That player has too many invitations waiting. Send them the link.")
            )

    async def check_room(self, player: Player) -> None:
        if not self._limiter.enabled:
            return
        if await self._database.read(count_seats, player.id, Kind.PERSON) >= MAX_SEATS_HELD:
            raise forbidden(
                say("You have {most} games going. Finish or leave one first.", most=MAX_SEATS_HELD)
            )

    async def allow_table(self, player: Player, network: str) -> None:
        await self.check_room(player)
        self._limiter.take((limits.TABLES, player.id), (limits.NETWORK_TABLES, network))
