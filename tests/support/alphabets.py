"""Alphabets that no bundled list has, and tiles for any."""

from dataclasses import replace

from letterhall.rules import Alphabet, derive_tiles

# As long as an alphabet may be, and not in the order of its code points.
CYRILLIC = Alphabet("АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЫЬЮЯ")


def tiles_of(alphabet):
    """The earlier a letter stands, the commoner it is."""
    counts = {letter: 1000 // (place + 3) for place, letter in enumerate(alphabet.letters)}
    return replace(derive_tiles(counts), alphabet=alphabet)
