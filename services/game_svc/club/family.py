"""Administrators' changes to the family setting."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Connection

from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request
from game_svc.model.family import FAMILY, Family
from game_svc.model.player import Player
from game_svc.storage.database import Database
from game_svc.storage.hall_settings import HallSettings, lock_setting, write_settings
from game_svc.support import limits
from letterhall.sentences import Sentence, say

MAX_WORDS = 1000
MAX_LETTERS = 25
WORDS_IN_LOG = 20
TOO_MANY = say("A hall may add at most {most} words.", most=MAX_WORDS)


class FamilySetting:
    def __init__(
        self, settings: HallSettings, database: Database, limiter: limits.Limiter, clock: Clock
    ) -> None:
        self._settings = settings
        self._database = database
        self._limiter = limiter
        self._clock = clock

    def get(self) -> Family:
        return Family.from_json(self._settings.get(FAMILY))

    async def change(
        self, admin: Player, on: bool | None, add: Sequence[str], remove: Sequence[str]
    ) -> None:
        added, removed = _words(add), _words(remove)
        self._limiter.take((limits.EDITS, admin.id))

        def change_family(connection: Connection) -> None:
            before = Family.from_json(lock_setting(connection, FAMILY))
            words = tuple(sorted({*before.words, *added} - removed))
            if len(words) > MAX_WORDS:
                raise bad_request(TOO_MANY)
            after = Family(before.on if on is None else on, words)
            acts = [
                AdminAct(admin.id, self._clock(), what, note=note)
                for what, note in _differences(before, after)
            ]
            write_settings(connection, {FAMILY: after.to_json()}, *acts)

        try:
            await self._database.write(change_family)
        finally:
            self._settings.invalidate()
        await self._settings.refresh()


def _words(typed: Sequence[str]) -> set[str]:
    """Accents stay, since each word list folds them in its own way."""
    if len(typed) > MAX_WORDS:
        raise bad_request(TOO_MANY)
    words = set()
    for each in typed:
        word = unicodedata.normalize("NFC", each.strip()[: 4 * MAX_LETTERS].upper())
        if not word.isalpha() or not 2 <= len(word) <= MAX_LETTERS:
            message = say(
                "“{word}” is not a word of 2 to {most} letters.", word=each[:40], most=MAX_LETTERS
            )
            raise bad_request(message)
        words.add(word)
    return words


def _differences(before: Family, after: Family) -> Iterator[tuple[Sentence, str]]:
    if after.on and not before.on:
        yield say("Turned the family setting on."), ""
    if before.on and not after.on:
        yield say("Turned the family setting off."), ""
    if added := set(after.words) - set(before.words):
        yield say("Added to the coarse words."), _listed(added)
    if removed := set(before.words) - set(after.words):
        yield say("Removed from the coarse words."), _listed(removed)


def _listed(words: Collection[str]) -> str:
    return ", ".join(sorted(words)[:WORDS_IN_LOG]) + ("…" if len(words) > WORDS_IN_LOG else "")
