"""Hears what other processes commit: replicas, and an operator's commands."""

import asyncio
from contextlib import aclosing

from sqlalchemy import Connection

from game_svc.live.hub import Hub
from game_svc.storage.database import Database, cause_of
from game_svc.storage.engines import sqlite_path
from game_svc.storage.hall_settings import HallSettings
from game_svc.storage.signals import (
    GAME_CHANNEL,
    PLAYER_CHANNEL,
    SEATED_CHANNEL,
    SETTINGS_CHANNEL,
    TOURNAMENT_CHANNEL,
)
from game_svc.support.loops import repeat
from letterhall.runtime.logs import log

SQLITE_POLL_SECONDS = 0.5
RECONNECT_SECONDS = 0.25


async def listen(database: Database, hub: Hub, settings: HallSettings) -> None:
    hear = _poll_sqlite if sqlite_path(database.url) else _listen_to_postgresql
    await hear(database, hub, settings)


async def _poll_sqlite(database: Database, hub: Hub, settings: HallSettings) -> None:
    seen = None

    async def poll() -> None:
        nonlocal seen
        # It changes only with others' commits, since this process has one writing connection.
        before, seen = seen, await database.write(read_data_version)
        if seen != before:
            hub.anything_may_have_changed()
            settings.invalidate()

    await repeat(poll, SQLITE_POLL_SECONDS)


def read_data_version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA data_version").scalar_one())


async def _listen_to_postgresql(database: Database, hub: Hub, settings: HallSettings) -> None:
    import psycopg  # A hall on SQLite need not load it.

    _, options = database.url.get_dialect()().create_connect_args(database.url)
    options.pop("context", None)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(**options, autocommit=True) as link:
                for channel in (
                    GAME_CHANNEL,
                    PLAYER_CHANNEL,
                    SEATED_CHANNEL,
                    SETTINGS_CHANNEL,
                    TOURNAMENT_CHANNEL,
                ):
                    await link.execute(f"LISTEN {channel}".encode())
                hub.anything_may_have_changed()  # Whatever was said while nobody listened is lost.
                settings.invalidate()
                async with aclosing(link.notifies()) as signals:
                    async for signal in signals:
                        _route(signal.channel, signal.payload, hub, settings)
        except psycopg.Error as error:
            log.info("not listening to the database", cause=cause_of(error))
        await asyncio.sleep(RECONNECT_SECONDS)


def _route(channel: str, payload: str, hub: Hub, settings: HallSettings) -> None:
    subject, _, version = payload.partition(" ")
    if channel == PLAYER_CHANNEL:
        hub.player_changed(subject)
    elif channel == SEATED_CHANNEL:
        hub.player_seated(subject)
    elif channel == SETTINGS_CHANNEL:
        settings.invalidate()
    elif channel == TOURNAMENT_CHANNEL:
        hub.tournaments.invalidate(subject)
    elif version.isdecimal():
        hub.game_changed(subject, int(version))
