"""A language's tiles, from how often it uses each letter.

This is Letterio's published method. The bag is shared out among the letters by Sainte-Laguë, as
seats are among parties, and the English ladder of points is laid on the letters' order.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from letterhall.rules.actions import BLANK
from letterhall.rules.alphabets import ENGLISH, Alphabet
from letterhall.rules.crossword import LETTERIO, LITERATI
from letterhall.rules.letterpress.letters import WOODEN_SET
from letterhall.rules.tile_sets import TileSet

_USES_OF_THE_COMMONEST_WORD = 10_000_000

ENGLISH_TILES = TileSet(ENGLISH, LETTERIO.tiles, LETTERIO.values, LITERATI.values, WOODEN_SET)


def count_letters(letters: str, words: Iterable[str], *, ranked: bool = False) -> dict[str, int]:
    """How often `words` use each of `letters`.

    Ranked words come commonest first, and count by Zipf's law: the nth is said 1/n as often as
    the first. Otherwise each word counts once.
    """
    if not ranked:
        text = "".join(words)
        return {letter: text.count(letter) for letter in letters}
    uses: Counter[str] = Counter()
    for rank, word in enumerate(words, start=1):
        for letter in word:
            uses[letter] += _USES_OF_THE_COMMONEST_WORD // rank
    return {letter: uses[letter] for letter in letters}


def derive_tiles(letter_counts: Mapping[str, int]) -> TileSet:
    """Tiles for the alphabet of the counts' letters, in their order. Each gets at least one."""
    blanks = LETTERIO.tiles[BLANK]
    wooden_ladder = sorted(WOODEN_SET.values(), reverse=True)
    return TileSet(
        alphabet=Alphabet("".join(letter_counts)),
        bag={BLANK: blanks} | _share_out(sum(LETTERIO.tiles.values()) - blanks, letter_counts),
        letterio_values=_lay_ladder(sorted(LETTERIO.values.values()), letter_counts),
        literati_values=_lay_ladder(sorted(LITERATI.values.values()), letter_counts),
        wooden=_share_out(
            WOODEN_SET.total(), _lay_ladder(wooden_ladder, letter_counts), letter_counts
        ),
    )


def _share_out(
    tiles: int, weights: Mapping[str, int], tie_break: Mapping[str, int] | None = None
) -> dict[str, int]:
    shares = dict.fromkeys(weights, 1)
    claimants = _commonest_first(tie_break or weights)
    for _ in range(tiles - len(shares)):
        shares[max(claimants, key=lambda letter: weights[letter] / (2 * shares[letter] + 1))] += 1
    return shares


def _lay_ladder(ladder: Sequence[int], letter_counts: Mapping[str, int]) -> dict[str, int]:
    """Each letter's rung, with the ladder stretched from the commonest letter to the rarest."""
    order = _commonest_first(letter_counts)
    stretch = (len(ladder) - 1) / max(len(order) - 1, 1)
    return {letter: ladder[round(order.index(letter) * stretch)] for letter in letter_counts}


def _commonest_first(letter_counts: Mapping[str, int]) -> list[str]:
    return sorted(letter_counts, key=lambda letter: -letter_counts[letter])
