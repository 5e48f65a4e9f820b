"""The queue's rows. What a runner does to a job touches its row only while the ticket matches."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from functools import cache

from sqlalchemy import Connection, Insert, Select, bindparam, delete, exists, func, select, update
from sqlalchemy.dialects import postgresql, sqlite

from game_svc.model.job import LEASE_MS, Job
from game_svc.storage.engines import is_postgresql
from game_svc.storage.schema import AnyRow, jobs

_IN_SLOT = (jobs.c.kind == bindparam("its_kind"), jobs.c.key == bindparam("its_key"))
_IS_SAME = (*_IN_SLOT, jobs.c.ticket == bindparam("its_ticket"))
_IS_FREE = (jobs.c.due_at_ms <= bindparam("now"), jobs.c.leased_until_ms <= bindparam("now"))
_CALL_OFF = delete(jobs).where(*_IN_SLOT)
_FINISH = delete(jobs).where(*_IS_SAME)
_UPDATE = update(jobs).where(*_IS_SAME)
# It waits for no lock, so it cannot deadlock with a move. A locked job is being replaced anyway.
_LEASE = _UPDATE.where(
    jobs.c.ticket.in_(
        select(jobs.c.ticket).where(*_IN_SLOT).correlate(None).with_for_update(skip_locked=True)
    )
)
_CLAIMABLE = (
    select(jobs)
    .where(jobs.c.kind == bindparam("kind"), *_IS_FREE)
    .order_by(jobs.c.due_at_ms, jobs.c.ticket)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)


@dataclass(frozen=True, slots=True)
class Outlook:
    """What the queue holds of one kind."""

    first_due_at_ms: int | None
    has_claimable: bool


def schedule(connection: Connection, *new: Job) -> None:
    """Put each job in the place of any of its kind and key."""
    for job in new:
        if job.due_at_ms is None:
            connection.execute(_CALL_OFF, _naming(job))
        else:
            connection.execute(_upsert(is_postgresql(connection), False), asdict(job))


def ensure(connection: Connection, *new: Job) -> None:
    """As `schedule`, but a job that is already due as early is left as it is."""
    if new:
        connection.execute(_upsert(is_postgresql(connection), True), [asdict(job) for job in new])


def find_job(connection: Connection, kind: str, key: str) -> Job | None:
    row = connection.execute(select(jobs).filter_by(kind=kind, key=key)).first()
    return _job_of(row) if row else None


def survey_jobs(connection: Connection, kinds: tuple[str, ...], now: int) -> dict[str, Outlook]:
    row = connection.execute(_survey(kinds), {"now": now}).one()
    return {kind: Outlook(row[2 * n], bool(row[2 * n + 1])) for n, kind in enumerate(kinds)}


def claim_jobs(connection: Connection, kind: str, now: int, most: int) -> list[Job]:
    """Lease the jobs that have been due longest."""
    rows = connection.execute(_CLAIMABLE, {"kind": kind, "now": now, "most": most}).all()
    claimed = [replace(_job_of(row), leased_until_ms=now + LEASE_MS) for row in rows]
    store_leases(connection, claimed)
    return claimed


def store_leases(connection: Connection, held: Collection[Job]) -> None:
    rows = [
        _naming(job) | {"leased_until_ms": job.leased_until_ms, "failures": job.failures}
        for job in held
    ]
    if rows:
        connection.execute(_LEASE, rows)


def finish_job(connection: Connection, job: Job, again_at_ms: int | None) -> None:
    if again_at_ms is None:
        connection.execute(_FINISH, _naming(job))
    else:
        connection.execute(_UPDATE, _naming(job) | asdict(Job(job.kind, job.key, again_at_ms)))


@cache
def _upsert(on_postgresql: bool, only_if_earlier: bool) -> Insert:
    row = postgresql.insert(jobs) if on_postgresql else sqlite.insert(jobs)
    return row.on_conflict_do_update(
        index_elements=jobs.primary_key,
        set_={c.name: row.excluded[c.name] for c in jobs.c if not c.primary_key},
        where=row.excluded.due_at_ms < jobs.c.due_at_ms if only_if_earlier else None,
    )


@cache
def _survey(kinds: tuple[str, ...]) -> Select[*tuple[int, ...]]:
    return select(
        *(
            column
            for kind in kinds
            for column in (
                select(func.min(jobs.c.due_at_ms)).filter_by(kind=kind).scalar_subquery(),
                exists().where(jobs.c.kind == kind, *_IS_FREE),
            )
        )
    )


def _naming(job: Job) -> dict[str, object]:
    return {"its_kind": job.kind, "its_key": job.key, "its_ticket": job.ticket}


def _job_of(row: AnyRow) -> Job:
    return Job(**row._asdict())
