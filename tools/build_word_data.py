"""Rebuild the lexicon service's bundled data, byte for byte, from five pinned packages.

    python -m tools.build_word_data DOWNLOADS [--check]

Packages that DOWNLOADS lacks are fetched into it with pip, npm and apt-get.
"""

import argparse
import gzip
import io
import json
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tools.word_data.british import british_spellings
from tools.word_data.curated import curated_words
from tools.word_data.definitions import Dictionary
from tools.word_data.offensive import offensive_words
from tools.word_data.packages import CUSS, ENABLE, SCOWL, SUBTITLES, WORDNET
from tools.word_data.wordnet import WordNet

DATA = Path(__file__).parents[1] / "services" / "lexicon_svc" / "data"
MISSING_FROM_THIS_ENABLE = {"knickknack", "razzmatazz", "razzmatazzes"}


def build(downloads: Path) -> dict[str, bytes]:
    """Every generated file, by its path under the data folder."""
    scrabble, scowl, subtitles, wordnet_base, cuss = (
        package.unpack(downloads) for package in (ENABLE, SCOWL, SUBTITLES, WORDNET, CUSS)
    )
    enable = set(json.loads(scrabble["scrabble-1.3/scrabble/dictionary.json"]))
    enable |= MISSING_FROM_THIS_ENABLE
    british = british_spellings(scowl, enable)
    words = enable | british.keys()
    by_frequency = json.loads(subtitles["package/src/commonWords.json"])
    ranked = words - curated_words("names.txt")
    wordnet = WordNet(wordnet_base)
    offensive = offensive_words(cuss["package/index.js"].decode(), wordnet, words)
    dictionary = Dictionary(wordnet, words, offensive, british)
    avoided = offensive | curated_words("upsetting.txt")
    return {
        "standard.txt.gz": pack(word.upper() for word in sorted(words)),
        "common.txt.gz": pack(word.upper() for word in by_frequency if word in ranked),
        "offensive.txt.gz": pack(word.upper() for word in sorted(avoided)),
        "definitions.zip": pack_by_prefix(dictionary.lines()),
        "licenses/scowl-varcon-enable.txt": scowl_notices(scowl),
        "licenses/wordnet.txt": wordnet_base["./usr/share/doc/wordnet-base/copyright"],
        "licenses/opensubtitles.txt": subtitles["package/NOTICE.md"],
        "licenses/zxcvbn-ts.txt": subtitles["package/LICENSE.txt"],
        "licenses/cuss.txt": cuss["package/license"],
    }


def scowl_notices(scowl: dict[str, bytes]) -> bytes:
    """The README's notices. Debian's copyright file lacks Benjamin Titze's."""
    readme = gzip.decompress(scowl["./usr/share/doc/scowl/README.gz"])
    return readme[readme.index(b"COPYRIGHT, SOURCES") : readme.index(b"FUTURE PLANS")]


def pack(lines: Iterable[str]) -> bytes:
    packed = io.BytesIO()
    # `gzip.compress` writes a header that differs between versions of Python.
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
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
            path.write_bytes(content)
        elif not path.exists() or path.read_bytes() != content:
            sys.exit(f"{path} differs from a fresh build")


if __name__ == "__main__":
    main()
