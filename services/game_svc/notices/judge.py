"""Decides, at the moment of sending, whether a notice still stands and may go now."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from game_svc.model.clock import MINUTE, SECOND, Clock
from game_svc.model.notices import NoticeChoices, NoticeKind, Occasion
from game_svc.model.table import Table
from game_svc.notices.channel import Later, PlayerNotice
from game_svc.notices.occasions import warning_at_ms
from game_svc.notices.wording import Words, words_for, words_for_reports
from game_svc.storage.database import Database
from game_svc.storage.notices import find_silenced, load_choices
from game_svc.storage.presence import is_looking
from game_svc.storage.reports import count_reports_for
from game_svc.tables.store import TableStore
from letterhall.runtime.languages import ENGLISH, Language
from letterhall.sentences import translate

# A page that has just closed seems to look for a moment, and a phone that fell asleep for up to a
# minute. Whoever still looks after both of these spans has seen the turn.
LOOK_AGAIN_MS = (2 * SECOND, 75 * SECOND)
WARN_AGAIN_MS = 1 * MINUTE

Verdict = PlayerNotice | Later | None


class _Circumstances(NamedTuple):
    choices: NoticeChoices
    silenced: set[str]
    is_looking: bool


def next_look_at_ms(began_at_ms: int, now: int) -> int | None:
    return next((began_at_ms + wait for wait in LOOK_AGAIN_MS if began_at_ms + wait > now), None)


class Judge:
    def __init__(
        self, store: TableStore, database: Database, languages: Mapping[str, Language], clock: Clock
    ) -> None:
        self._store = store
        self._database = database
        self._languages = languages
        self._clock = clock

    def language(self, tag: str) -> Language:
        return self._languages.get(tag, ENGLISH)

    async def verdict(self, occasion: Occasion, *channels: str) -> Verdict:
        """The notice to send now, or when to ask again, or None if no such channel is to."""
        if occasion.kind is NoticeKind.REPORT:
            return await self._verdict_on_reports(occasion, channels)
        table = await self._store.find(occasion.game_id)
        if table is None:
            return None
        now, kind = self._clock(), occasion.kind
        choices, silenced, looks = await self._database.read(_circumstances, occasion, table, now)
        words = words_for(occasion, table, silenced, now)
        if words is None or not any(choices.wants(channel, kind) for channel in channels):
            return None
        if kind is NoticeKind.WARNING:
            if (at_ms := warning_at_ms(table, choices)) is None:
                return None
            if at_ms > now or looks:
                return Later(at_ms if at_ms > now else now + WARN_AGAIN_MS)
        if looks:
            began = table.game.events[-1].at_ms if table.game else table.updated_at_ms
            at_ms = next_look_at_ms(began, now) if kind is NoticeKind.TURN else None
            return Later(at_ms) if at_ms else None
        is_timed = kind in (NoticeKind.TURN, NoticeKind.WARNING)
        deadline_at_ms = table.game.deadline_at_ms if table.game and is_timed else None
        return self._unless_quiet(occasion, words, choices, deadline_at_ms)

    async def _verdict_on_reports(self, occasion: Occasion, channels: tuple[str, ...]) -> Verdict:
        waiting = await self._database.read(count_reports_for, occasion.player_id)
        choices = await self._database.read(load_choices, occasion.player_id)
        if waiting and any(choices.wants(channel, occasion.kind) for channel in channels):
            return self._unless_quiet(occasion, words_for_reports(waiting), choices)
        return None

    def _unless_quiet(
        self,
        occasion: Occasion,
        words: Words,
        choices: NoticeChoices,
        deadline_at_ms: int | None = None,
    ) -> Verdict:
        if quiet := choices.quiet_around(self._clock()):
            return Later(quiet[1])
        language = self.language(choices.language)
        return PlayerNotice(
            occasion,
            translate(words.title, language.translations),
            " ".join(translate(part, language.translations) for part in words.body),
            language.tag,
            deadline_at_ms,
        )


def _circumstances(
    connection: Connection, occasion: Occasion, table: Table, now: int
) -> _Circumstances:
    player_id, places = occasion.player_id, [table.id]
    if occasion.kind is NoticeKind.INVITATION and table.rematch_of:
        places.append(table.rematch_of)  # That page shows the offer.
    speakers = {line.player.id for line in table.chat[-1:] if occasion.kind is NoticeKind.CHAT}
    return _Circumstances(
        load_choices(connection, player_id),
        find_silenced(connection, player_id, table.player_ids | speakers),
        any(is_looking(connection, player_id, game_id, now) for game_id in places),
    )
