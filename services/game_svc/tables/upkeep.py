"""Slow chores, and knowing whether a game can be played."""

import asyncio
from collections.abc import Awaitable, Callable

from game_svc.clients.ai import Ai
from game_svc.model.clock import Clock
from game_svc.storage.database import Database
from game_svc.storage.lists import count_playing
from game_svc.storage.players import PURGE_BATCH, purge_guests
from game_svc.support import metrics
from game_svc.tables.uptime import Uptime

CHORE_SECONDS = 15
# The health name that is serving while the database, the lexicon and the AI all answer.
PLAYABLE = "letterhall.play"
WHILE_UP_SECONDS = 1.0
WHILE_DOWN_SECONDS = 0.2


async def do_chores(database: Database, clock: Clock) -> None:
    metrics.GAMES_PLAYING.set(await database.read(count_playing))
    while await database.write(purge_guests, clock()) == PURGE_BATCH:
        pass


async def report_playable(
    ai: Ai, uptime: Uptime, set_health: Callable[[str, bool], Awaitable[None]]
) -> None:
    while True:
        playable = await ai.probe() and uptime.lexicon_is_up and uptime.is_current
        await set_health(PLAYABLE, playable)
        await asyncio.sleep(WHILE_UP_SECONDS if playable else WHILE_DOWN_SECONDS)
