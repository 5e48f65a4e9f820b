"""The British spellings of ENABLE's words.

SCOWL's British lists are generated from VarCon, but do not say which American word each spelling
stands for. A spelling is taken if the changes below turn it into a word of ENABLE.
"""

import re
from collections.abc import Mapping

from tools.word_data.curated import curated_words
from tools.word_data.inflections import regular_bases

_LISTS = re.compile(r".*/british(?:_z|_variant_1)?-words\.(\d+)")
_DICTIONARY_SIZE = 70
_INFLECTION_SIZE = 80  # Too obscure to take whole, but it has many missing plurals and tenses.
_MAX_CHANGES = 3

_TO_AMERICAN = [
    (re.compile(british), american)
    for british, american in [
        ("our", "or"),  # colour
        ("(?<=[iy])s(?=[aei])", "z"),  # realise, analyse
        ("(?<=[bghtv])re", "er"),  # centre
        ("(?<=[bghtv])r(?=ed|ing|abl|abil)", "er"),  # manoeuvrable
        ("ae(?!$)", "e"),  # anaemia
        ("oe(?!s?$)", "e"),  # oestrogen
        ("ll", "l"),  # panellist
        ("(?<!l)l(?=ment|ful|s?$)", "ll"),  # enrolment
        ("enc", "ens"),  # defenceless
        ("ogue", "og"),  # catalogue
        ("(?<=dg)e(?=m)", ""),  # judgemental
        ("(?<=[kmvz])e(?=abl)", ""),  # unshakeable
        ("(?<=gram)me", ""),  # kilogramme
        ("(?<=m)oul", "ol"),  # remould
        ("cheque", "check"),
        ("draught", "draft"),
        ("moustach", "mustach"),
        ("plough", "plow"),
        ("pyjama", "pajama"),
        ("sceptic", "skeptic"),
        ("sulph", "sulf"),
    ]
]


def british_spellings(scowl: Mapping[str, bytes], enable: set[str]) -> dict[str, str]:
    """Each British spelling that ENABLE lacks, with its American form."""
    ruled_out = enable | curated_words("not_british.txt")

    def matched(largest_size: int) -> dict[str, str]:
        return {
            word: min(american)
            for word in _listed(scowl, largest_size) - ruled_out
            if (american := respellings(word) & enable)
        }

    in_dictionaries = matched(_DICTIONARY_SIZE)
    return in_dictionaries | {
        word: american
        for word, american in matched(_INFLECTION_SIZE).items()
        if any(
            base in in_dictionaries
            for part_of_speech in ("noun", "verb")
            for base in regular_bases(word, part_of_speech)
        )
    }


def respellings(word: str) -> set[str]:
    """The word, and all that it might be in American spelling."""
    forms = {word}
    for _ in range(_MAX_CHANGES):
        forms |= {
            form[: match.start()] + american + form[match.end() :]
            for form in forms
            for british, american in _TO_AMERICAN
            for match in british.finditer(form)
        }
    return forms


def _listed(scowl: Mapping[str, bytes], largest_size: int) -> set[str]:
    return {
        word
        for path, content in scowl.items()
        if (size := _LISTS.fullmatch(path)) and int(size[1]) <= largest_size
        for word in re.findall(r"(?m)^[a-z]{2,}$", content.decode())
    }
