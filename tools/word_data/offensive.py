"""The words that the computer does not play at a table."""

import re

from tools.word_data.curated import curated_words
from tools.word_data.inflections import regular_bases
from tools.word_data.wordnet import WordNet


def offensive_words(cuss: str, wordnet: WordNet, words: set[str]) -> set[str]:
    """What `cuss` is sure of and WordNet calls an ethnic slur, corrected, with plurals."""
    sure = set(re.findall(r"(?m)^  ([a-z]+): 2,?$", cuss))
    slurs = {
        word
        for (word, _), senses in wordnet.senses.items()
        if any(sense.synset.is_ethnic_slur for sense in senses)
    }
    innocent = curated_words("not_offensive.txt")
    found = ((sure | slurs) & words) - innocent | curated_words("also_offensive.txt")
    plurals = {word for word in words if found.intersection(regular_bases(word, "noun"))}
    return found | (plurals - innocent)
