"""Knows when the lexicon lacks a word list that games in play use: an outage for just those."""

from collections import defaultdict

from game_svc.clients.lexicon import Lexicon
from game_svc.storage import word_outages as stored
from game_svc.storage.database import Database
from game_svc.storage.word_outages import WordList, WordOutage
from letterhall.runtime.logs import log


class MissingWords:
    def __init__(self, database: Database, lexicon: Lexicon) -> None:
        self._database = database
        self._lexicon = lexicon
        self._names: list[str] | None = None
        self._outages: dict[WordList, list[WordOutage]] = {}
        self._missing: set[WordList] = set()

    def lacks(self, name: str, version: str) -> bool:
        return (name, version) in self._missing

    def spans(self, name: str, version: str, now: int) -> list[tuple[int, int]]:
        """When each outage of this list began and ended. One that goes on ends `now`."""
        outages = self._outages.get(WordList(name, version), ())
        return [(outage.began_at_ms, outage.ended_at_ms or now) for outage in outages]

    async def check(
        self, names: list[str] | None, served_at_ms: int, now: int, remember_from_ms: int
    ) -> bool:
        """Whether anything has changed. A list that has gone was last there at `served_at_ms`.

        Without the lexicon's `names`, this replica still learns what the others have found.
        """
        outages = await self._database.read(stored.list_word_outages, remember_from_ms)
        if names and await self._record_changes(names, _still_missing(outages), served_at_ms, now):
            outages = await self._database.read(stored.list_word_outages, remember_from_ms)
        missing, by_list = _still_missing(outages), defaultdict(list)
        for outage in sorted(outages, key=lambda outage: outage.began_at_ms):
            by_list[outage.words].append(outage)
        for words in missing - self._missing:
            log.error("games are paused for want of their word list", list=words.name)
        for words in self._missing - missing:
            log.info("word list is back", list=words.name)
        is_news = by_list != self._outages
        self._outages, self._missing = dict(by_list), missing
        return is_news

    async def _record_changes(
        self, names: list[str], missing: set[WordList], served_at_ms: int, now: int
    ) -> bool:
        doubtful = set(missing)
        if names != self._names:
            in_play = await self._database.read(stored.list_words_in_play)
            doubtful |= {words for words in in_play if words.name not in names}
        # The lexicon may have kept the version of a list that it no longer offers.
        gone = {words for words in doubtful if not await self._lexicon.has(*words)}
        for words in gone - missing:
            await self._database.write(stored.begin_word_outage, words, served_at_ms)
        for words in missing - gone:
            await self._database.write(stored.end_word_outage, words, now)
        self._names = names
        return gone != missing


def _still_missing(outages: list[WordOutage]) -> set[WordList]:
    return {outage.words for outage in outages if outage.ended_at_ms is None}
