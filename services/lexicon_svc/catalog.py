"""The named lists, and which version answers a call."""

from collections.abc import Mapping
from typing import NamedTuple

from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log
from letterhall.sentences import say
from lexicon_svc.bundled import STANDARD, summaries
from lexicon_svc.lists import WordList, bundled_list
from lexicon_svc.versions import VersionStore

MAX_NAME_LENGTH = 40


class Choice(NamedTuple):
    """The version that answers a call. `substituted` says that the one asked for is gone."""

    name: str
    words: WordList
    substituted: bool = False


class Catalog:
    """The standard list and the operator's are made ready at once, and the others when used."""

    def __init__(self, own: Mapping[str, WordList], store: VersionStore) -> None:
        bundled = {name: bundled_list(name) for name in summaries()}
        named = bundled | dict(own)
        self.named = dict(sorted(named.items(), key=lambda item: (item[0] != STANDARD, item[0])))
        self._by_hash = {words.hash: words for words in [*own.values(), *bundled.values()]}
        self._store = store
        self._unstored = set(bundled.values())
        for words in {named[STANDARD], *own.values()}:
            store.save(words)
            self._unstored.discard(words)
            words.prepare()

    def choose_at_once(self, name: str, version: str) -> Choice | None:
        """As `choose`, or None if that would have to read or write a list."""
        is_at_hand = not version or version in self._by_hash or version in self._store.loaded
        if not is_at_hand and self._store.may_have(version):
            return None
        choice = self._follow(name, version)
        return None if choice.words in self._unstored else choice

    def choose(self, name: str, version: str) -> Choice:
        """Follow a `WordListRef`: the exact version if it can be had, else the name's current."""
        choice = self._follow(name, version)
        # A game may now begin with it, and outlast a release that bundles other words.
        if choice.words in self._unstored:
            try:
                self._store.save(choice.words)
            except OSError as error:
                log.error("word list not stored", list=name, reason=error.strerror)
            self._unstored.discard(choice.words)
        return choice

    def _follow(self, name: str, version: str) -> Choice:
        # The name comes first, since two lists may play the same words with different tiles.
        current = self.named.get(name or STANDARD)
        if current and current.hash == version:
            return Choice(name, current)
        if version:
            if words := self._by_hash.get(version) or self._store.find(version):
                return Choice(name[:MAX_NAME_LENGTH], words)
            if not name:
                raise ServiceError(
                    "not_found", say("No word list has the hash {hash}.", hash=repr(version[:64]))
                )
        if not current:
            raise ServiceError(
                "not_found",
                say(
                    "No word list is named {name}. Choose from: {names}.",
                    name=repr(name[:64]),
                    names=", ".join(self.named),
                ),
            )
        return Choice(name or STANDARD, current, substituted=bool(version))
