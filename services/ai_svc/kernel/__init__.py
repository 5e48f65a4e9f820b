"""Internal. The compiled hot loops of the AI."""

from functools import lru_cache


@lru_cache(maxsize=32)
def alphabet_forms(letters: str) -> str:
    """An alphabet as the kernels take it: by code point, as words are sorted, in both cases."""
    in_order = sorted(letters)
    return "".join([*in_order, *map(str.lower, in_order)])
