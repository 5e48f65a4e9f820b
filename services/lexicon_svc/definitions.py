"""The bundled dictionary.

It is a zip archive with a member for each first two letters, so a look-up unpacks a few
kilobytes and nothing stays in memory. A line is a word and its senses, with tabs between. A sense
is `HEADWORD|part of speech|source|text`; the headword is empty where it is the word itself.
"""

from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from letterhall.v1 import lexicon_pb2 as pb

_SOURCES = {"w": pb.SENSE_SOURCE_WORDNET, "m": pb.SENSE_SOURCE_MODEL_WRITTEN}


def senses_of(word: str) -> list[pb.Sense]:
    """The senses of a word of the letters A to Z in upper case, the everyday one first."""
    try:
        page = b"\n" + _archive().read(word[:2])
    except KeyError:
        return []
    entry = page.partition(f"\n{word}\t".encode())[2].partition(b"\n")[0].decode()
    senses = (sense.split("|", 3) for sense in entry.split("\t") if sense)
    return [
        pb.Sense(headword=head or word, part_of_speech=part, source=_SOURCES[source], text=text)
        for head, part, source, text in senses
    ]


@cache
def _archive() -> ZipFile:
    return ZipFile(files("lexicon_svc").joinpath("data", "definitions.zip").open("rb"))
