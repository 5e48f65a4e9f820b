"""The two rules by which a played word rules out later ones."""

from collections.abc import Callable


def _is_subsequence(word: str, played: str) -> bool:
    remaining = iter(played)
    return all(letter in remaining for letter in word)


def _is_prefix(word: str, played: str) -> bool:
    return played.startswith(word)


# Each says whether `word` is ruled out by `played`.
REPEAT_RULES: dict[str, Callable[[str, str], bool]] = {
    "subsequence": _is_subsequence,
    "prefix": _is_prefix,
}
