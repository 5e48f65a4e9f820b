"""English's regular endings, undone. A rule is a pattern, and what to add to its first group."""

import re

_PLURAL = [
    (r"(.*[^sxz])(?<!sh)s", ""),
    (r"(.*(?:[sxzo]|[cs]h))es", ""),
    (r"(.*[^aeiou])ies", "y"),
    (r"(.*([sz]))\2es", ""),
]


def _vowel_ending(ending: str) -> list[tuple[str, str]]:
    """HOPING is from HOPE and HOPPING from HOP: a short last syllable doubles its consonant."""
    return [
        (rf"(.+){ending}", "e"),
        (rf"(?!(?:[^aeiouy]*|s?qu)[aeiou][^aeiouwxy]{ending}$)(.+){ending}", ""),
        (rf"(.*[aeiouy]([^aeiouwxy]))\2{ending}", ""),
    ]


_RULES = {
    part_of_speech: [(re.compile(inflected), ending) for inflected, ending in rules]
    for part_of_speech, rules in {
        "noun": [*_PLURAL, (r"(.+)men", "man")],
        "verb": [
            *_PLURAL,
            (r"(.*[^aeiou])ied", "y"),
            *_vowel_ending("ed"),
            *_vowel_ending("ing"),
        ],
        "adjective": [
            (r"(.*[^aeiou])i(?:er|est)", "y"),
            *_vowel_ending("er"),
            *_vowel_ending("est"),
        ],
        "adverb": [],
    }.items()
}


def regular_bases(word: str, part_of_speech: str) -> list[str]:
    """What `word` might be an inflection of, likeliest first. They need not be words."""
    if not word.endswith(("s", "men", "ed", "ing", "er", "est")):
        return []
    return [
        match[1] + ending
        for inflected, ending in _RULES[part_of_speech]
        if (match := inflected.fullmatch(word))
    ]
