"""The word data that ships inside this package, as `tools/build_word_data.py` wrote it."""

import gzip
from importlib.resources import files


def bundled_words(name: str) -> list[str]:
    packed = files("lexicon_svc").joinpath("data", f"{name}.txt.gz").read_bytes()
    return gzip.decompress(packed).decode("ascii").split()
