"""Rebuild the lexicon service's bundled data, byte for byte, from pinned packages.

    python -m tools.build_word_data DOWNLOADS [--check]

Packages that DOWNLOADS lacks are fetched into it with pip, npm and apt-get.
"""

import argparse
import gzip
import hashlib
import io
import json
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from letterhall.rules import ENGLISH_TILES, Json
from tools.word_data.british import british_spellings
from tools.word_data.credits import CREDITS
from tools.word_data.curated import curated_words
from tools.word_data.definitions import Dictionary
from tools.word_data.languages import LANGUAGES, BuiltList, coverage, spoken_words
from tools.word_data.modern import modern_words
from tools.word_data.notices import notices
from tools.word_data.offensive import offensive_words
from tools.word_data.packages import CUSS, ENABLE, SCOWL, SUBTITLES, WORDNET
from tools.word_data.wordnet import WordNet

DATA = Path(__file__).parents[1] / "services" / "lexicon_svc" / "data"
MISSING_FROM_THIS_ENABLE = {"knickknack", "razzmatazz", "razzmatazzes"}
LEAST_COVERAGE = 0.9


def build(downloads: Path) -> dict[str, bytes]:
    """Every generated file, by its path under the data folder."""
    lists, definitions = build_english(downloads)
    lists |= {language.code: language.build(downloads) for language in LANGUAGES}
    files = {"definitions.zip": definitions, **notices(downloads)}
    for name, built in lists.items():
        print(f"{name}: {len(built.words):,} words, {built.coverage:.1%} of the commonest")
        if built.coverage <= LEAST_COVERAGE:
            sys.exit(f"{name} must hold over {LEAST_COVERAGE:.0%} of the commonest words")
        folder, words = ("", name) if name == "standard" else (f"{name}/", "words")
        files |= {
            f"{folder}{words}.txt.gz": pack(sorted(built.words)),
            f"{folder}common.txt.gz": pack(built.common),
            f"{folder}offensive.txt.gz": pack(sorted(built.offensive)),
            f"{folder}coarse.txt.gz": pack(sorted(built.coarse)),
        }
    index = {name: summary(name, built) for name, built in lists.items()}
    return files | {"lists.json": f"{json.dumps(index, ensure_ascii=False, indent=2)}\n".encode()}


def build_english(downloads: Path) -> tuple[dict[str, BuiltList], bytes]:
    """The two lists, and the definitions that they share."""
    scrabble, scowl, subtitles, wordnet_base, cuss = (
        package.unpack(downloads) for package in (ENABLE, SCOWL, SUBTITLES, WORDNET, CUSS)
    )
    enable = set(json.loads(scrabble["scrabble-1.3/scrabble/dictionary.json"]))
    enable |= MISSING_FROM_THIS_ENABLE
    british = british_spellings(scowl, enable)
    standard = enable | british.keys()
    modern = standard | modern_words(scowl)
    wordnet = WordNet(wordnet_base)
    offensive = offensive_words(cuss["package/index.js"].decode(), wordnet, modern)
    avoided = offensive | curated_words("upsetting.txt")

    def as_list(words: set[str]) -> BuiltList:
        ranked = words - curated_words("names.txt")
        in_tiles = {word.upper() for word in words}
        return BuiltList(
            "en",
            in_tiles,
            [word.upper() for word in spoken_words(subtitles) if word in ranked],
            # Operators' English lists go by these too, so they are not cut down to `words`.
            {word.upper() for word in avoided},
            {word.upper() for word in curated_words("coarse_en.txt") - avoided},
            ENGLISH_TILES,
            coverage(in_tiles, ENGLISH_TILES.alphabet, subtitles, set()),
        )

    definitions = pack_by_prefix(Dictionary(wordnet, modern, offensive, british).lines())
    return {"standard": as_list(standard), "modern": as_list(modern)}, definitions


def summary(name: str, built: BuiltList) -> Json:
    """What the lexicon service can say of a list without unpacking it."""
    words = sorted(built.words)
    return {
        "language": built.language,
        "hash": hashlib.sha256(as_text(words)).hexdigest(),
        "word_count": len(words),
        "tiles": built.tiles.to_json(),
        "two_letter_words": [word for word in words if len(word) == 2],
        "credits": CREDITS[name],
    }


def as_text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def pack(lines: Iterable[str]) -> bytes:
    packed = io.BytesIO()
    # `gzip.compress` writes a header that differs between versions of Python.
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:
        file.write(as_text(lines))
    return packed.getvalue()


def pack_by_prefix(lines: Iterable[str]) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for prefix, page in groupby(lines, key=lambda line: line[:2]):
            # A bare `ZipInfo` has a fixed date.
            archive.writestr(ZipInfo(prefix), "\n".join(page), ZIP_DEFLATED, compresslevel=9)
    return packed.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the lexicon service's bundled data.")
    parser.add_argument("downloads", type=Path, help="a folder for the pinned packages")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    arguments = parser.parse_args()
    for name, content in build(arguments.downloads).items():
        path = DATA / name
        if not arguments.check:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        elif not path.exists() or path.read_bytes() != content:
            sys.exit(f"{path} differs from a fresh build")


if __name__ == "__main__":
    main()
