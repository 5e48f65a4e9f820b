"""Slow chores, and telling whether a game can be played."""

import asyncio
from collections.abc import Awaitable, Callable

from game_svc.clients.ai import Ai
from game_svc.jobs.kind import JobKind
from game_svc.model.clock import SECOND, Clock
from game_svc.model.job import Job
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


def chores(database: Database, clock: Clock) -> JobKind:
    async def purge(_job: Job) -> int:
        has_more = await database.write(purge_guests, now := clock()) == PURGE_BATCH
        return now if has_more else now + CHORE_SECONDS * SECOND

    return JobKind("upkeep", purge, room=1, is_standing=True)


async def count_games(database: Database) -> None:
    """No job, since every replica reports the figure."""
    metrics.GAMES_PLAYING.set(await database.read(count_playing))


async def report_playable(
    ai: Ai, uptime: Uptime, set_health: Callable[[str, bool], Awaitable[None]]
) -> None:
    while True:
        is_up = {
            "ai": await ai.probe(),
            "lexicon": uptime.lexicon_is_up,
            "database": uptime.database_is_up,
        }
        for part, serving in is_up.items():
            await set_health(f"{PLAYABLE}.{part}", serving)
        await set_health(PLAYABLE, playable := all(is_up.values()))
        await asyncio.sleep(WHILE_UP_SECONDS if playable else WHILE_DOWN_SECONDS)
