"""Lists, and what is known of them, as the contract's messages."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, islice

from letterhall.rules import TileSet
from letterhall.v1 import lexicon_pb2 as pb
from lexicon_svc.bundled import summaries
from lexicon_svc.catalog import Choice
from lexicon_svc.lists import WordList, lines_of

# Even of the longest words, a message stays well under gRPC's 4 MiB.
WORDS_PER_MESSAGE = 10_000
BYTES_PER_MESSAGE = 2**19


def describe(choice: Choice) -> pb.WordList:
    name, words, substituted = choice
    return _description(name, words.hash, words.word_count, substituted, words.language)


@lru_cache(64)
def _description(
    name: str, version: str, word_count: int, substituted: bool, language: str
) -> pb.WordList:
    """Copying a message into a reply is quicker than building it."""
    return pb.WordList(
        name=name, hash=version, word_count=word_count, substituted=substituted, language=language
    )


def tiles_message(tiles: TileSet) -> pb.TileSet:
    return pb.TileSet(**tiles.to_json())


def details_of(words: WordList) -> pb.WordListDetails:
    """An amended list keeps the credits of the bundled one that it was made from."""
    return pb.WordListDetails(
        tiles=tiles_message(words.tiles),
        two_letter_words=words.two_letter_words,
        credits=summaries()[words.made_from]["credits"] if words.made_from else [],
    )


def export(choice: Choice, *, packed: bool) -> Iterator[pb.ExportWordsResponse]:
    replies = _packed(choice.words) if packed else _word_by_word(choice.words)
    for number, reply in enumerate(replies):
        reply.list.CopyFrom(describe(choice))
        if number == 0:
            reply.tiles.CopyFrom(tiles_message(choice.words.tiles))
        yield reply


def _word_by_word(words: WordList) -> Iterator[pb.ExportWordsResponse]:
    usage, rest = words.usage, iter(words)
    while run := list(islice(rest, WORDS_PER_MESSAGE)):
        yield pb.ExportWordsResponse(
            words=run,
            ranks=[usage.ranks.get(word, 0) for word in run],
            offensive_words=sorted(usage.offensive.intersection(run)),
            coarse_words=sorted(usage.coarse.intersection(run)),
        )


def _packed(words: WordList) -> Iterator[pb.ExportWordsResponse]:
    texts, common = lines_of(words.gzipped(), BYTES_PER_MESSAGE), words.usage.common()
    offensive, coarse = sorted(words.usage.offensive), sorted(words.usage.coarse)
    # A bundled list has all the words that are said of it, which spares making its graph first.
    if words.traits.modelled_on and words.hash != summaries()[words.traits.modelled_on]["hash"]:
        common = [word * held for word, held in zip(common, words.check(common), strict=True)]
        offensive = list(compress(offensive, words.check(offensive)))
        coarse = list(compress(coarse, words.check(coarse)))
    yield pb.ExportWordsResponse(
        text=next(texts), common_words=common, offensive_words=offensive, coarse_words=coarse
    )
    for text in texts:
        yield pb.ExportWordsResponse(text=text)
