"""Players' reports of each other, each with its own copy of the chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, delete, exists, func, insert, select, tuple_, update

from game_svc.model.clock import DAY
from game_svc.model.table import ChatLine, Kind
from game_svc.storage.players import PLAYER_COLUMNS, PURGE_BATCH, player_of
from game_svc.storage.schema import AnyRow, chat, players, report_lines, reports, seats
from letterhall.v1 import moderation_pb2 as pb

RESOLVED_LIFETIME_MS = 180 * DAY

_IS_OPEN = reports.c.resolved_at_ms.is_(None)


@dataclass(frozen=True, slots=True)
class NewReport:
    id: str
    reporter_id: str
    reported_id: str
    reported_name: str
    reason: str
    game_id: str | None
    made_at_ms: int


def add_report(connection: Connection, report: NewReport, lines: Sequence[ChatLine]) -> None:
    connection.execute(insert(reports), {name: getattr(report, name) for name in report.__slots__})
    rows = [
        {
            "report_id": report.id,
            "version": line.version,
            "player_id": line.player.id,
            "name": line.player.name,
            "text": line.text,
            "sent_at_ms": line.sent_at_ms,
        }
        for line in lines
    ]
    if rows:
        connection.execute(insert(report_lines), rows)


def find_table_heard_at(connection: Connection, listener_id: str, speaker_id: str) -> str | None:
    """The table of the speaker's latest line, among those at which the listener sits."""
    own = select(seats.c.game_id).filter_by(player_id=listener_id, kind=Kind.PERSON.value)
    said = select(chat.c.game_id).filter_by(player_id=speaker_id).where(chat.c.game_id.in_(own))
    game_id: str | None = connection.scalar(said.order_by(chat.c.sent_at_ms.desc()).limit(1))
    return game_id


def count_open_reports(connection: Connection, **of: str) -> int:
    query = select(func.count()).select_from(reports).filter_by(**of).where(_IS_OPEN)
    return connection.scalar(query) or 0


def count_reports_for(connection: Connection, player_id: str) -> int:
    """The open reports, or none unless the player is an administrator."""
    is_admin = connection.scalar(select(players.c.admin).filter_by(id=player_id))
    return count_open_reports(connection) if is_admin else 0


def list_reports(
    connection: Connection, is_open: bool, before: tuple[int, str], most: int
) -> list[pb.Report]:
    earlier = tuple_(reports.c.made_at_ms, reports.c.id) < before
    query = select(reports).where(_IS_OPEN if is_open else ~_IS_OPEN, earlier)
    return _latest(connection, query, most)


def list_reports_about(connection: Connection, player_id: str, most: int) -> list[pb.Report]:
    return _latest(connection, select(reports).filter_by(reported_id=player_id), most)


def find_report(connection: Connection, report_id: str) -> pb.GetReportResponse | None:
    found = _latest(connection, select(reports).filter_by(id=report_id), 1)
    if not found:
        return None
    stands = exists().where(
        chat.c.game_id == found[0].game_id, chat.c.version == report_lines.c.version
    )
    lines = (
        select(*report_lines.c["version", "text", "sent_at_ms"], *PLAYER_COLUMNS)
        .add_columns(report_lines.c.name.label("name_then"), stands.label("stands"))
        .join_from(report_lines, players)
        .where(report_lines.c.report_id == report_id)
        .order_by(report_lines.c.version)
    )
    return pb.GetReportResponse(report=found[0], chat=map(_line_of, connection.execute(lines)))


def resolve_report(connection: Connection, report_id: str, resolution: str, now: int) -> bool:
    """False if it had been resolved."""
    statement = update(reports).filter_by(id=report_id).where(_IS_OPEN)
    values = {"resolved_at_ms": now, "resolution": resolution}
    return bool(connection.execute(statement.values(values)).rowcount)


def purge_reports(connection: Connection, now: int) -> bool:
    """Whether there may be more."""
    old = select(reports.c.id).where(reports.c.resolved_at_ms < now - RESOLVED_LIFETIME_MS)
    purging = delete(reports).where(reports.c.id.in_(old.limit(PURGE_BATCH).correlate(None)))
    return connection.execute(purging).rowcount == PURGE_BATCH


def _latest(connection: Connection, query: Select[Any], most: int) -> list[pb.Report]:
    latest_first = query.order_by(reports.c.made_at_ms.desc(), reports.c.id.desc())
    rows = connection.execute(latest_first.limit(most)).all()
    ids = {player_id for row in rows for player_id in (row.reporter_id, row.reported_id)}
    named = connection.execute(select(*PLAYER_COLUMNS).where(players.c.id.in_(ids)))
    people = {row.player_id: player_of(row).to_message() for row in named}
    return [
        pb.Report(
            id=row.id,
            reporter=people.get(row.reporter_id),
            reported=people.get(row.reported_id),
            reported_name=row.reported_name,
            reason=row.reason,
            game_id=row.game_id,
            made_at_ms=row.made_at_ms,
            resolved_at_ms=row.resolved_at_ms,
            resolution=row.resolution,
        )
        for row in rows
    ]


def _line_of(row: AnyRow) -> pb.ReportedLine:
    speaker = player_of(row).to_message()
    speaker.name = row.name_then
    return pb.ReportedLine(
        id=row.version,
        player=speaker,
        text=row.text,
        sent_at_ms=row.sent_at_ms,
        deleted=not row.stands,
    )
