"""Tiles derived from counts of letters."""

from string import ascii_uppercase

import pytest

from letterhall.rules import BLANK, LETTERIO, LITERATI
from letterhall.rules.tile_shares import count_letters, derive_tiles

GREEK_AND_MORE = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩБГДЖЗИЛ"


def test_words_count_once_each_or_by_their_rank():
    assert count_letters("ABC", ["AA", "AB"]) == {"A": 3, "B": 1, "C": 0}
    ranked = count_letters("ABC", ["A", "B", "CC", "B"], ranked=True)
    assert ranked["B"] / ranked["A"] == pytest.approx(1 / 2 + 1 / 4)
    assert ranked["C"] / ranked["A"] == pytest.approx(2 / 3)


def test_letterios_own_proportions_give_its_bag_and_values():
    counts = {
        letter: 1000 * LETTERIO.tiles[letter] - LETTERIO.values[letter]
        for letter in ascii_uppercase
    }
    tiles = derive_tiles(counts)
    assert tiles.bag == LETTERIO.tiles
    assert tiles.letterio_values == LETTERIO.values
    assert sorted(tiles.literati_values.values()) == sorted(LITERATI.values.values())
    assert sorted(tiles.wooden.values()) == [1] * 2 + [2] * 16 + [3] * 6 + [4] * 2


@pytest.mark.parametrize("size", [2, 12, 26, 31])
def test_any_alphabet_gets_full_sets_in_which_rarer_letters_are_fewer_and_dearer(size):
    letters = GREEK_AND_MORE[:size]
    tiles = derive_tiles({letter: (size - 1 - n) ** 3 for n, letter in enumerate(letters)})
    assert (sum(tiles.bag.values()), tiles.bag[BLANK], sum(tiles.wooden.values())) == (105, 2, 60)
    for counts in (tiles.bag, tiles.wooden):
        shares = [counts[letter] for letter in letters]
        assert shares == sorted(shares, reverse=True)
        assert shares[-1] >= 1
    for values, top in ((tiles.letterio_values, 10), (tiles.literati_values, 5)):
        points = [values[letter] for letter in letters]
        assert points == sorted(points)
        assert (points[0], points[-1]) == (1, top)
