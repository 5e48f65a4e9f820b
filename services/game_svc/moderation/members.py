"""Finding members and guests, and renaming, silencing and promoting them."""

from sqlalchemy import Connection

from game_svc.model import text
from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, no_such_player
from game_svc.model.ids import is_id
from game_svc.model.moderation import Note, NoteKind, Sanction
from game_svc.model.player import FOR_GOOD, Player
from game_svc.moderation.acts import Acts, refuse_an_admin
from game_svc.players.accounts import name_taken
from game_svc.storage import members as stored
from game_svc.storage.administrators import appoint, appointment
from game_svc.storage.bans import find_ban
from game_svc.storage.database import Database
from game_svc.storage.lists import list_own_games
from game_svc.storage.marks import count_neighbours
from game_svc.storage.notes import drop_notes, leave_note
from game_svc.storage.paging import page_after, start_of
from game_svc.storage.players import find_account, keep_an_admin, rename, set_silence
from game_svc.storage.reports import list_reports_about
from game_svc.tables.players_tables import PlayersTables
from game_svc.tables.summaries import summary_of
from letterhall.sentences import say
from letterhall.v1 import moderation_pb2 as pb

PAGE_SIZE = 50
RECENT = 20


class Members:
    def __init__(self, database: Database, acts: Acts, tables: PlayersTables, clock: Clock) -> None:
        self._database = database
        self._acts = acts
        self._tables = tables
        self._clock = clock

    async def find(self, search: str, kind: str, page: str) -> pb.ListMembersResponse:
        now, search = self._clock(), search.strip()
        if kind not in stored.kinds_of_member(now):
            raise bad_request(say("`kind` must be members, guests, admins, silenced or banned."))
        asked = search and text.name(search), kind, start_of(page), PAGE_SIZE + 1, now
        found = await self._database.read(stored.list_members, *asked)
        reply = pb.ListMembersResponse(members=found[:PAGE_SIZE])
        if len(found) > PAGE_SIZE:
            last = reply.members[-1]
            reply.next_page = page_after(last.joined_at_ms, last.player.id)
        return reply

    async def get(self, player_id: str) -> pb.GetMemberResponse:
        return await self._database.read(read_member, player_id, self._clock())

    async def rename(self, admin: Player, player_id: str, name: str) -> None:
        name = text.name(name)

        def give_name(connection: Connection, player: Player) -> bool:
            if name == player.name:
                return False
            holder = find_account(connection, name) if player.registered else None
            if holder and holder.player.id != player.id:
                raise name_taken()
            rename(connection, player, name)
            leave_note(connection, player.id, Note(NoteKind.RENAMED, player.name))
            return True

        what = say("Renamed a player.")
        act = AdminAct(admin.id, self._clock(), what, player_id=player_id, note=name)
        await self._acts.carry_out(act, give_name)
        await self._tables.show_new_name_everywhere(player_id)

    async def set_admin(self, admin: Player, player_id: str, is_admin: bool) -> None:
        now = self._clock()

        def change(connection: Connection, player: Player) -> bool:
            if not is_admin:
                keep_an_admin(connection, player.id)
            return appoint(connection, player, is_admin, now)

        act = AdminAct(admin.id, now, appointment(is_admin), player_id=player_id)
        await self._acts.carry_out(act, change)

    async def silence(self, admin: Player, player_id: str, sanction: Sanction) -> None:
        until_ms, reason = sanction

        def silence(connection: Connection, player: Player) -> bool:
            refuse_an_admin(player)
            set_silence(connection, player.id, until_ms or FOR_GOOD)
            drop_notes(connection, player.id, NoteKind.SILENCE_LIFTED)
            leave_note(connection, player.id, Note(NoteKind.SILENCED, reason, until_ms))
            return True

        what = say("Silenced a player.") if until_ms else say("Silenced a player for good.")
        act = AdminAct(
            admin.id, self._clock(), what, player_id=player_id, until_ms=until_ms, note=reason
        )
        await self._acts.carry_out(act, silence)

    async def lift_silence(self, admin: Player, player_id: str) -> None:
        now = self._clock()

        def lift(connection: Connection, player: Player) -> bool:
            if not player.is_silenced(now):
                return False
            set_silence(connection, player.id, None)
            drop_notes(connection, player.id, NoteKind.SILENCED)
            leave_note(connection, player.id, Note(NoteKind.SILENCE_LIFTED))
            return True

        act = AdminAct(admin.id, now, say("Lifted a silence."), player_id=player_id)
        await self._acts.carry_out(act, lift)


def read_member(connection: Connection, player_id: str, now: int) -> pb.GetMemberResponse:
    member = stored.find_member(connection, player_id, now) if is_id(player_id) else None
    if member is None:
        raise no_such_player()
    ban = find_ban(connection, player_id)
    return pb.GetMemberResponse(
        ban_reason=ban.reason if ban else "",
        member=member,
        games=[summary_of(each, None) for each in list_own_games(connection, player_id, RECENT)],
        reports=list_reports_about(connection, player_id, RECENT),
        others_on_network=count_neighbours(connection, player_id),
    )
