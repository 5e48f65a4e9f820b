"""The spans in which the hall lacked a word list that games in play use."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, or_, select, update

from game_svc.storage.engines import upsert
from game_svc.storage.overdue import resume_deadlines
from game_svc.storage.schema import games, word_outages
from letterhall.rules import Options


class WordList(NamedTuple):
    name: str
    version: str


class WordOutage(NamedTuple):
    words: WordList
    began_at_ms: int
    ended_at_ms: int | None


_outages = word_outages.c
_RECENT = select(word_outages).where(
    or_(_outages.ended_at_ms.is_(None), _outages.ended_at_ms > bindparam("after"))
)


def list_words_in_play(connection: Connection) -> set[WordList]:
    query = select(games.c.options, games.c.words_hash).filter_by(status="playing").distinct()
    rows = connection.execute(query)
    return {WordList(Options.from_json(row.options).words, row.words_hash) for row in rows}


def list_word_outages(connection: Connection, ended_after: int) -> list[WordOutage]:
    return [
        WordOutage(WordList(row.name, row.words_hash), row.began_at_ms, row.ended_at_ms)
        for row in connection.execute(_RECENT, {"after": ended_after})
    ]


def begin_word_outage(connection: Connection, words: WordList, at_ms: int) -> None:
    row = upsert(connection, word_outages).values(
        name=words.name, words_hash=words.version, began_at_ms=at_ms
    )
    key = word_outages.primary_key
    connection.execute(row.on_conflict_do_update(index_elements=key, set_={"ended_at_ms": None}))


def end_word_outage(connection: Connection, words: WordList, now: int) -> None:
    its = update(word_outages).filter_by(name=words.name, words_hash=words.version)
    connection.execute(its.where(_outages.ended_at_ms.is_(None)).values(ended_at_ms=now))
    resume_deadlines(connection, now)
