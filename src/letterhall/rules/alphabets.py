"""The letters that a word list is played in, and how written words fold onto them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from types import MappingProxyType
from unicodedata import category, normalize

# The kernels keep a set of letters, and a blank, in 32 bits.
MAX_LETTERS = 31

# What Unicode does not take apart.
_SPELLED_OUT = {"Æ": "AE", "Œ": "OE", "Ĳ": "IJ", "ẞ": "SS", "Ø": "O"}
_VOWELS = "AEIOUÆØŒ" + "ΑΕΗΙΟΥΩ" + "АЕИОУЫЭЮЯІЄ"
_SEMIVOWELS = "ЙЎ"


@dataclass(frozen=True, slots=True)
class Alphabet:
    """Raises `ValueError`, in words for an operator, unless each letter can be a tile."""

    # Upper case, in the language's own order.
    letters: str
    # Whether other letters lose their accents, and ligatures come apart, to become these.
    folds: bool = True

    def __post_init__(self) -> None:
        if not 2 <= len(self.letters) <= MAX_LETTERS:
            raise ValueError(
                f"an alphabet has 2 to {MAX_LETTERS} letters, and this has {len(self.letters)}"
            )
        for letter, count in Counter(self.letters).items():
            if not is_tile(letter):
                raise ValueError(
                    f"{letter!r} cannot be a tile: it must be a letter with one upper-case and "
                    "one lower-case form, since lower case marks a blank"
                )
            if count > 1:
                raise ValueError(f"the alphabet has {letter} more than once")

    @classmethod
    def parse(cls, text: str) -> "Alphabet":
        """A language's code, such as `de`, or the letters themselves in either case."""
        if text.lower() in ALPHABETS:
            return ALPHABETS[text.lower()]
        typed = normalize("NFC", text)
        return cls("".join(c.upper() if len(c.upper()) == 1 else c for c in typed))

    @property
    def vowels(self) -> str:
        """Empty for a script other than Latin, Greek or Cyrillic."""
        return "".join(
            letter
            for letter in self.letters
            if normalize("NFD", letter)[0] in _VOWELS and letter not in _SEMIVOWELS
        )

    def fold(self, text: str) -> str:
        """Text in tiles: `été` is ETE in French, and `Größe` GRÖSSE in German.

        What cannot be folded stays, for `spells` to refuse. A whole file can be folded at once.
        """
        if text.isascii():
            return text.upper()
        if not self.folds:
            return text.translate(str.maketrans(self.letters.lower(), self.letters))
        upper = normalize("NFC", normalize("NFC", text).upper())
        return upper.translate({ord(c): self._fold_one(c) for c in set(upper) - set(self.letters)})

    def spells(self, word: str) -> bool:
        """Whether a folded word has only these letters."""
        return not word.strip(self.letters)

    def _fold_one(self, character: str) -> str:
        if category(character) == "Mn":
            return ""
        parts = normalize("NFD", character)
        # Accents go one at a time, so that Ǘ is Ü where there is an Ü.
        for kept in range(len(parts), 0, -1):
            if (letter := normalize("NFC", parts[:kept])) in self.letters:
                return letter
        spelled = _SPELLED_OUT.get(parts[0])
        return spelled if spelled and self.spells(spelled) else character


def is_tile(letter: str) -> bool:
    """Whether some alphabet may have this letter. A browser counts those past U+FFFF as two."""
    return (
        len(letter) == len(letter.lower()) == 1
        and category(letter) == "Lu"
        and letter.lower() != letter == letter.lower().upper()
        and letter <= "\uffff"
    )


ENGLISH = Alphabet(ascii_uppercase, folds=False)

ALPHABETS: Mapping[str, Alphabet] = MappingProxyType(
    {
        "en": ENGLISH,
        "nl": Alphabet(ascii_uppercase),
        "de": Alphabet(ascii_uppercase + "ÄÖÜ"),
        "fr": Alphabet(ascii_uppercase),
        "es": Alphabet(ascii_uppercase.replace("N", "NÑ")),
    }
)
