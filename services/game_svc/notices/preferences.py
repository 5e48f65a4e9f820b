"""Reads and changes a player's choices of notices."""

import re
from collections.abc import Callable, Collection, Mapping
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import Connection

from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, unauthenticated
from game_svc.model.notices import CHOSEN_KINDS, NoticeChoices, NoticeKind, QuietHours
from game_svc.players.sessions import SESSION_ENDED
from game_svc.storage.database import Conflict, Database
from game_svc.storage.notices import load_choices, reconsider_notices, save_choices, save_language
from game_svc.support import limits
from letterhall.sentences import say

_time_zones = cache(available_timezones)


class NoticePreferences:
    def __init__(self, database: Database, limiter: limits.Limiter, clock: Clock) -> None:
        self._database = database
        self._limiter = limiter
        self._clock = clock

    async def get(self, player_id: str) -> NoticeChoices:
        return await self._database.read(load_choices, player_id)

    async def set(self, player_id: str, choices: NoticeChoices) -> None:
        await self._store(player_id, _store_choices, choices, self._clock())

    async def set_language(self, player_id: str, language: str) -> None:
        await self._store(player_id, save_language, language)

    async def _store(self, player_id: str, write: Callable[..., None], *values: object) -> None:
        self._limiter.take((limits.EDITS, player_id))
        try:
            await self._database.write(write, player_id, *values)
        except Conflict:
            raise unauthenticated(SESSION_ENDED) from None


def parse_kinds(by_channel: Mapping[str, Collection[str]]) -> dict[str, frozenset[NoticeKind]]:
    if any(kind not in CHOSEN_KINDS for kinds in by_channel.values() for kind in kinds):
        known = ", ".join(CHOSEN_KINDS)
        raise bad_request(say("A kind of notice must be one of: {kinds}.", kinds=known))
    return {name: frozenset(map(NoticeKind, kinds)) for name, kinds in by_channel.items()}


def parse_quiet_hours(start: str, end: str, time_zone: str) -> QuietHours:
    """The first call lists the time zones on the disk, so make it on a thread."""
    if not all(re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", text) for text in (start, end)):
        raise bad_request(say("Quiet hours need a start and an end, such as 22:00."))
    if start == end:
        raise bad_request(say("Quiet hours must end at another time than they start."))
    if time_zone not in _time_zones():
        raise bad_request(say("`time_zone` must be the name of one, such as Europe/Amsterdam."))
    return QuietHours(time.fromisoformat(start), time.fromisoformat(end), time_zone)


def _store_choices(
    connection: Connection, player_id: str, choices: NoticeChoices, now: int
) -> None:
    before = load_choices(connection, player_id)
    save_choices(connection, player_id, choices)
    if choices.quiet_hours != before.quiet_hours:
        reconsider_notices(connection, player_id, now)
