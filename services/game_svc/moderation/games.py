"""What administrators do at tables. They are shown no more of a game than a watcher is."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection

from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import Clock
from game_svc.model.errors import forbidden, not_found
from game_svc.model.moderation import Note, NoteKind
from game_svc.model.player import Player
from game_svc.model.table import Notice, Table, WhyClosed
from game_svc.storage.admin_log import log_act
from game_svc.storage.database import Database
from game_svc.storage.lists import list_running
from game_svc.storage.notes import leave_note
from game_svc.storage.paging import page_after, start_of
from game_svc.storage.saving import delete_chat_line
from game_svc.support import limits
from game_svc.tables import seating
from game_svc.tables.edits import TableEdits
from game_svc.tables.referee import game_of
from game_svc.tables.store import TableStore
from game_svc.tables.summaries import summary_of
from letterhall import rules
from letterhall.rules import Stop
from letterhall.sentences import Sentence, say
from letterhall.v1.moderation_pb2 import ListRunningGamesResponse

PAGE_SIZE = 30


def stopped(table: Table, why: Stop, now: int) -> Table:
    game = rules.stop(game_of(table), why, now_ms=now)
    return replace(table, game=game, notices=table.notices - {Notice.COMPUTER_UNREACHABLE})


class Games:
    """`announce` is told of a game that has been given a new version behind the store's back."""

    def __init__(
        self,
        database: Database,
        store: TableStore,
        edits: TableEdits,
        limiter: limits.Limiter,
        clock: Clock,
        announce: Callable[[str], None],
    ) -> None:
        self._database = database
        self._store = store
        self._edits = edits
        self._limiter = limiter
        self._clock = clock
        self._announce = announce

    async def running(self, page: str) -> ListRunningGamesResponse:
        found = await self._database.read(list_running, start_of(page), PAGE_SIZE + 1)
        reply = ListRunningGamesResponse(games=[summary_of(g, None) for g in found[:PAGE_SIZE]])
        if len(found) > PAGE_SIZE:
            last = found[PAGE_SIZE - 1].table
            reply.next_page = page_after(last.created_at_ms, last.id)
        return reply

    async def end(self, admin: Player, game_id: str) -> None:
        def end(table: Table) -> Table:
            if table.status == "waiting":
                return seating.close(table, WhyClosed.BY_ADMIN)
            if table.options.rated and not table.is_over and table.seats_of(admin.id):
                raise forbidden(say("You cannot end a rated game of your own by its scores."))
            return stopped(table, Stop.STOPPED, self._clock())

        await self._change(admin, game_id, say("Ended a game."), end)

    async def void(self, admin: Player, game_id: str) -> None:
        def void(table: Table) -> Table:
            if table.status == "abandoned":
                return table
            return stopped(table, Stop.VOIDED, self._clock())

        await self._change(admin, game_id, say("Voided a game."), void)

    async def delete_line(self, admin: Player, game_id: str, line_id: int) -> None:
        self._limiter.take((limits.EDITS, admin.id))
        table = await self._store.load(game_id)
        act = AdminAct(admin.id, self._clock(), say("Deleted a chat line."), game_id=table.id)
        try:
            await self._database.write(take_line_away, table.id, line_id, act)
        finally:
            self._announce(table.id)

    async def _change(
        self, admin: Player, game_id: str, what: Sentence, decide: Callable[[Table], Table]
    ) -> None:
        self._limiter.take((limits.EDITS, admin.id))

        async def attempt() -> Table:
            table = await self._store.load(game_id)
            act = AdminAct(admin.id, self._clock(), what, game_id=table.id)
            return await self._edits.save(table, decide(table), None, act=act)

        await self._edits.until_stored(admin, attempt)


def take_line_away(connection: Connection, game_id: str, line_id: int, act: AdminAct) -> None:
    if (author_id := delete_chat_line(connection, game_id, line_id)) is None:
        raise not_found(say("That chat line is no longer there."))
    leave_note(connection, author_id, Note(NoteKind.LINE_DELETED))
    log_act(connection, replace(act, player_id=author_id))
