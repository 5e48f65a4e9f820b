"""The word data that ships inside this package, as `tools/build_word_data.py` wrote it."""

import gzip
import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

STANDARD = "standard"


def bundled_words(name: str) -> list[str]:
    """The lines of a file such as `standard` or `de/common`."""
    return gzip.decompress(bundled_file(name)).decode().split()


def bundled_file(name: str) -> bytes:
    return files("lexicon_svc").joinpath("data", *f"{name}.txt.gz".split("/")).read_bytes()


def part_of(list_name: str, part: str) -> str:
    """The name of the file with a list's `words`, or its `common`, `offensive` or `coarse` ones."""
    if list_name != STANDARD:
        return f"{list_name}/{part}"
    return STANDARD if part == "words" else part


@cache
def summaries() -> Mapping[str, Mapping[str, Any]]:
    """What is known of each list without unpacking it: its hash, tiles, credits and so on."""
    return dict(json.loads(files("lexicon_svc").joinpath("data", "lists.json").read_bytes()))
