"""Looking people up: a profile, one's own list, and the search for a name."""

from sqlalchemy import Connection

from game_svc.model import text
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, forbidden, no_such_player
from game_svc.model.ids import is_id
from game_svc.model.player import Player
from game_svc.people.counting import Counting
from game_svc.people.profiles import profile_of
from game_svc.storage import contacts
from game_svc.storage.database import Conflict, Database
from game_svc.storage.paging import page_after, start_of
from game_svc.support import limits
from letterhall.sentences import say
from letterhall.v1.players_pb2 import GetProfileResponse, ListPeopleResponse

PAGE_SIZE = 50


class Directory:
    def __init__(
        self, database: Database, counting: Counting, limiter: limits.Limiter, clock: Clock
    ) -> None:
        self._database = database
        self._counting = counting
        self._limiter = limiter
        self._clock = clock

    async def profile(self, player_id: str, page: str, viewer_id: str | None) -> GetProfileResponse:
        is_counting = is_id(player_id) and await self._counting.catch_up(player_id)
        profile = await self._database.read(profile_of, player_id, page, viewer_id, self._clock())
        profile.counting = is_counting
        return profile

    async def people(self, viewer: Player, page: str) -> ListPeopleResponse:
        is_counting = await self._counting.catch_up(viewer.id)
        people = await self._database.read(people_of, viewer.id, page, self._clock())
        people.counting = is_counting
        return people

    async def set_star(self, player: Player, other_id: str, starred: bool) -> None:
        if other_id == player.id:
            raise bad_request(say("You cannot star yourself."))
        if not is_id(other_id):
            raise no_such_player()
        self._limiter.take((limits.EDITS, player.id))
        try:
            had_room = await self._database.write(contacts.set_star, player.id, other_id, starred)
        except Conflict:
            raise no_such_player() from None
        if not had_room:
            raise forbidden(say("You can star at most {most} players.", most=contacts.MAX_STARS))

    async def find(self, seeker: Player, network: str, start: str) -> list[Player]:
        start = text.name(start)
        self._limiter.take((limits.SEARCHES, seeker.id), (limits.NETWORK_SEARCHES, network))
        return await self._database.read(contacts.find_accounts, seeker.id, start)


def people_of(connection: Connection, viewer_id: str, page: str, now: int) -> ListPeopleResponse:
    played = contacts.list_played(connection, viewer_id, start_of(page), PAGE_SIZE + 1, now)
    starred = [] if page else contacts.list_starred(connection, viewer_id, now)
    people = ListPeopleResponse(starred=starred, played=played[:PAGE_SIZE])
    if len(played) > PAGE_SIZE:
        last = played[PAGE_SIZE - 1]
        people.next_page = page_after(last.last_game.ended_at_ms, last.player.id)
    return people
