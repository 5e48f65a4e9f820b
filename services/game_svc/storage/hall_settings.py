"""What administrators have set for the whole hall. Every replica keeps it in memory."""

import asyncio
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, select

from game_svc.model.admin_act import AdminAct
from game_svc.storage.admin_log import log_act
from game_svc.storage.database import Database
from game_svc.storage.engines import upsert
from game_svc.storage.schema import hall_settings
from game_svc.storage.signals import SETTINGS_CHANNEL, signal
from game_svc.support.loops import Backlog


class HallSettings:
    """Values are JSON. One that is read is shared, so it must not be changed in place."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._values: dict[str, Any] = {}
        # Or an earlier reading could overwrite a later one.
        self._reading = asyncio.Lock()
        self.stale: Backlog[None] = Backlog(lambda _: self.refresh(), batch=1)

    def get(self, key: str, default: Any = None) -> Any:
        return self._values.get(key, default)

    async def put(self, values: Mapping[str, Any], *acts: AdminAct) -> None:
        try:
            await self._database.write(write_settings, values, *acts)
        finally:
            self.invalidate()
        await self.refresh()

    def invalidate(self) -> None:
        self.stale.add(None)

    async def refresh(self) -> None:
        async with self._reading:
            self._values = await self._database.read(read_settings)


def read_settings(connection: Connection) -> dict[str, Any]:
    return {row.key: row.value for row in connection.execute(select(hall_settings))}


def lock_setting(connection: Connection, key: str) -> Any:
    """Its value, which nobody else can change until this transaction ends."""
    row = upsert(connection, hall_settings).values(key=key)
    held = row.on_conflict_do_update(index_elements=["key"], set_={"key": key})
    return connection.scalar(held.returning(hall_settings.c.value))


def write_settings(connection: Connection, values: Mapping[str, Any], *acts: AdminAct) -> None:
    for key in sorted(values):  # In one order, so that two writers cannot deadlock.
        value = {"value": values[key]}
        row = upsert(connection, hall_settings).values(key=key, **value)
        connection.execute(row.on_conflict_do_update(index_elements=["key"], set_=value))
    for act in acts:
        log_act(connection, act)
    signal(connection, SETTINGS_CHANNEL)
