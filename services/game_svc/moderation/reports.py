"""A player's report of another, from its making to its resolution."""

from sqlalchemy import Connection

from game_svc.jobs.kind import JobKind
from game_svc.model import chat, text
from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import HOUR, Clock
from game_svc.model.errors import bad_request, forbidden, no_such_player, not_found, unauthenticated
from game_svc.model.ids import is_id, new_id
from game_svc.model.job import Job
from game_svc.model.moderation import Note, NoteKind
from game_svc.model.notices import Occasion
from game_svc.model.player import Player
from game_svc.model.table import ChatLine, Table
from game_svc.players.sessions import SESSION_ENDED
from game_svc.storage import jobs
from game_svc.storage import reports as stored
from game_svc.storage.admin_log import log_act
from game_svc.storage.database import Conflict, Database
from game_svc.storage.notes import leave_note
from game_svc.storage.paging import page_after, start_of
from game_svc.storage.players import find_player, hold_players, list_admins
from game_svc.storage.reports import NewReport
from game_svc.support import limits
from game_svc.tables.store import TableStore
from letterhall.sentences import say
from letterhall.v1 import moderation_pb2 as pb

PAGE_SIZE = 30
MAX_OPEN_BY_ONE = 20


class Reports:
    def __init__(
        self, database: Database, store: TableStore, limiter: limits.Limiter, clock: Clock
    ) -> None:
        self._database = database
        self._store = store
        self._limiter = limiter
        self._clock = clock
        self.kind = JobKind("report_upkeep", self._purge, room=1, is_standing=True)

    async def make(self, reporter: Player, network: str, asked: pb.ReportPlayerRequest) -> int:
        """Returns how many lines of chat were attached."""
        reason = text.reason(asked.reason)
        if asked.player_id == reporter.id:
            raise bad_request(say("You cannot report yourself."))
        if (found := await self._database.read(find_player, asked.player_id)) is None:
            raise no_such_player()
        reported, _ = found
        self._limiter.take((limits.REPORTS, reporter.id), (limits.NETWORK_REPORTS, network))
        table = await self._shared_table(reporter, reported, asked.game_id)
        # With the lines of those whom they mute, since many will mute first and report second.
        lines = chat.lines_for(table, reporter.id, frozenset()) if table else []
        game_id, now = table.id if table else None, self._clock()
        report = NewReport(new_id(), reporter.id, reported.id, reported.name, reason, game_id, now)
        try:
            await self._database.write(file_report, report, lines)
        except Conflict:
            raise unauthenticated(SESSION_ENDED) from None
        return len(lines)

    async def find(self, status: str, page: str) -> pb.ListReportsResponse:
        if status not in ("", "open", "resolved"):
            raise bad_request(say("`status` must be open or resolved."))
        asked = status != "resolved", start_of(page), PAGE_SIZE + 1
        found = await self._database.read(stored.list_reports, *asked)
        reply = pb.ListReportsResponse(reports=found[:PAGE_SIZE])
        if len(found) > PAGE_SIZE:
            reply.next_page = page_after(reply.reports[-1].made_at_ms, reply.reports[-1].id)
        return reply

    async def get(self, report_id: str) -> pb.GetReportResponse:
        if is_id(report_id) and (found := await self._database.read(stored.find_report, report_id)):
            return found
        raise not_found(say("There is no such report."))

    async def resolve(self, admin: Player, report_id: str, resolution: str) -> None:
        resolution = text.reason(resolution) if resolution.strip() else ""
        report = (await self.get(report_id)).report
        self._limiter.take((limits.EDITS, admin.id))
        what, reported_id = say("Resolved a report."), report.reported.id
        act = AdminAct(admin.id, self._clock(), what, player_id=reported_id, note=resolution)
        await self._database.write(close_report, report, act)

    async def _shared_table(self, reporter: Player, reported: Player, game_id: str) -> Table | None:
        """Only one at which the reporter sits, so a report opens no chat that they cannot read."""
        named = await self._store.find(game_id) if game_id else None
        if named and named.seats_of(reporter.id):
            if any(line.player.id == reported.id for line in named.chat):
                return named
        else:
            named = None
        heard_at = await self._database.read(stored.find_table_heard_at, reporter.id, reported.id)
        if heard_at:
            return await self._store.find(heard_at)
        return named if named and named.seats_of(reported.id) else None

    async def _purge(self, _job: Job) -> int:
        has_more = await self._database.write(stored.purge_reports, now := self._clock())
        return now if has_more else now + HOUR


def file_report(connection: Connection, report: NewReport, lines: list[ChatLine]) -> None:
    hold_players(connection, [report.reporter_id])
    if not (admins := list_admins(connection)):
        raise forbidden(say("This hall has no administrator to read a report."))
    if stored.count_open_reports(connection, reporter_id=report.reporter_id) >= MAX_OPEN_BY_ONE:
        raise forbidden(
            say("{most} of your reports are still waiting to be read.", most=MAX_OPEN_BY_ONE)
        )
    stored.add_report(connection, report, lines)
    jobs.schedule(connection, *(Occasion.of_reports(a).job(report.made_at_ms) for a in admins))


def close_report(connection: Connection, report: pb.Report, act: AdminAct) -> None:
    if stored.resolve_report(connection, report.id, act.note, act.at_ms):
        leave_note(connection, report.reporter.id, Note(NoteKind.REPORT_RESOLVED))
        log_act(connection, act)
