"""Loads and changes tables, and remembers the latest version that this replica has seen.

Tables are immutable, and a change is stored only on top of the version it was decided on. So
what is remembered may be stale, but it can never make anything wrong.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from game_svc.jobs.runner import Runner
from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import Clock
from game_svc.model.errors import not_found
from game_svc.model.ids import is_id
from game_svc.model.job import Consequence
from game_svc.model.requests import Request
from game_svc.model.table import Table
from game_svc.storage.database import Conflict, Database
from game_svc.storage.loading import find_request, load_tables
from game_svc.storage.saving import Change
from game_svc.support import metrics
from game_svc.tables.commits import Commit, Commits
from letterhall.runtime.calls import too_busy
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

ATTEMPTS = 12

Decide = Callable[[Table], Awaitable[Table]]


def no_such_game() -> ServiceError:
    return not_found(say("There is no such game."))


class TableStore:
    def __init__(self, database: Database, runner: Runner, clock: Clock, capacity: int) -> None:
        self._database = database
        self._runner = runner
        self._clock = clock
        self._tables: LRUCache[str, Table] = LRUCache(capacity)
        self._commits = Commits(database)
        self._under_way: dict[str, Commit] = {}
        # Each gives jobs, which are written in the transaction that stores a table.
        self.consequences: list[Consequence] = []
        # Told of each table that this replica stores, and of a game that it may have stored.
        self.on_saved: list[Callable[[Table], None]] = []
        self.on_maybe_saved: list[Callable[[str], None]] = []

    def remembered(self, game_id: str) -> Table | None:
        return self._tables.get(game_id)

    def commit_under_way(self, game_id: str) -> Commit | None:
        return self._under_way.get(game_id)

    async def load(self, game_id: str) -> Table:
        if table := await self.find(game_id):
            return table
        raise no_such_game()

    async def find(self, game_id: str) -> Table | None:
        return next(iter(await self.load_many([game_id])), None)

    async def load_many(self, game_ids: Collection[str]) -> list[Table]:
        """Those of the tables that exist."""
        known = {game_id: self.remembered(game_id) for game_id in game_ids if is_id(game_id)}
        found = {table.id: table for table in await self._database.read(load_tables, known)}
        for game_id, before in known.items():
            # Deleted, or else the database has been put back to an earlier state.
            if before and (game_id not in found or found[game_id].version < before.version):
                self._tables.pop(game_id, None)
        return [self._remember(table) for table in found.values()]

    async def answer_to(self, request: Request | None) -> Table | None:
        """The table at which this request has already been carried out, if any."""
        game_id = await self._database.read(find_request, request) if request else None
        return await self.load(game_id) if game_id else None

    async def change(self, game_id: str, decide: Decide, request: Request | None = None) -> Table:
        """Store what `decide` makes of the latest table, asking again if that changes meanwhile."""
        for _ in range(ATTEMPTS):
            # In this order, a table that shows a repeated request's effect never reaches `decide`.
            table = await self.load(game_id)
            if answered := await self.answer_to(request):
                return answered
            try:
                changed = await decide(table)
                return table if changed is table else await self.save(table, changed, request)
            except Conflict:
                metrics.WRITE_CONFLICTS.inc()
        raise too_busy()

    async def save(
        self,
        before: Table | None,
        after: Table,
        request: Request | None = None,
        *,
        token_hash: str | None = None,
        with_new: Table | None = None,
        for_players: frozenset[str] = frozenset(),
        act: AdminAct | None = None,
    ) -> Table:
        """Store `after` as the version that follows `before`, or raise `Conflict`."""
        version = before.version + 1 if before else 1
        after = replace(after, version=version, updated_at_ms=self._clock())
        changes = [Change(before, after, request, token_hash, for_players, act=act)]
        if with_new:
            changes.append(Change(None, replace(with_new, version=1)))
        changes = [self._with_jobs(change) for change in changes]
        commit = self._under_way[after.id] = self._commits.begin(changes)
        # A caller who hangs up must not come between a commit and the news of it.
        commit.add_done_callback(partial(self._announce, changes))
        return (await asyncio.shield(commit))[0]

    def _announce(self, changes: list[Change], commit: Commit) -> None:
        game_id = changes[0].after.id
        if self._under_way.get(game_id) is commit:
            del self._under_way[game_id]
        if error := commit.exception():
            for tell_of_game in () if isinstance(error, Conflict) else self.on_maybe_saved:
                tell_of_game(game_id)
            return
        for change, table in zip(changes, commit.result(), strict=True):
            self._remember(table)
            self._runner.committed(change.jobs)
            _count(change.before, table)
            for tell in self.on_saved:
                tell(table)

    def _with_jobs(self, change: Change) -> Change:
        jobs = [job for of in self.consequences for job in of(change.before, change.after)]
        return replace(change, jobs=self._runner.leased(jobs)) if jobs else change

    def _remember(self, table: Table) -> Table:
        known = self._tables.get(table.id)
        if known and known.version > table.version:
            return known
        self._tables[table.id] = table
        return table


def _count(before: Table | None, after: Table) -> None:
    if before is None or after.game is None:
        return
    rules = after.rules.name
    if before.game is None:
        metrics.GAMES_STARTED.labels(rules).inc()
    elif after.game.turn > before.game.turn:
        metrics.MOVES.labels(rules).inc(after.game.turn - before.game.turn)
    if after.is_over and not before.is_over:
        metrics.GAMES_FINISHED.labels(rules).inc()
