"""How a person avoids ending a game with tiles that have no place.

With few words, nobody finds room for a Z or a third consonant on a full board. So rare letters go
while there is room, a Q keeps its U, and the last tiles are laid in a good order.
"""

from collections import Counter
from collections.abc import Iterable

from ai_svc.crossword.position import Position
from ai_svc.crossword.rule_sets import tile_counts
from ai_svc.crossword.subracks import subracks
from ai_svc.kernel import _crossword as kernel
from ai_svc.words.word_list import EngineWords
from letterhall.rules import BLANK

# The end draws near from when the bag holds this many, and is never quite out of mind.
_BAG_OF_FIRST_WORRY = 70
_LEAST_NEARNESS = 0.35
_RAREST_SHARE = 0.01
_WORRY_OF_A_Q = 1.5
_HELP_OF_A_U, _HELP_OF_A_BLANK = 0.5, 0.2
# Longer words seldom find a place on a full board.
SHORT = 3
_ENOUGH_SHORT_WORDS = 8
_WORRY_OF_AWKWARD = 1.5
# Where a language has awkward letters, a blank is saved for them.
_HELP_OF_A_SAVED_BLANK = 0.8


def awkward_letters(words: EngineWords) -> frozenset[str]:
    """Those in hardly any short everyday word, however many the bag holds: the German C, say."""
    places = Counter(letter for word in words.ranks if len(word) <= SHORT for letter in set(word))
    return frozenset(each for each in words.alphabet.letters if places[each] < _ENOUGH_SHORT_WORDS)


def worries(position: Position, awkward: frozenset[str]) -> dict[str, float]:
    """For each tile held: 1 for a rare letter at the very end, and under 0 for one that helps."""
    bag, counts = position.tiles_in_bag, tile_counts(position.rules)
    nearness = max(_LEAST_NEARNESS, 1 - bag / _BAG_OF_FIRST_WORRY)
    rarest = _RAREST_SHARE * counts.total()
    worry = {tile: nearness * rarest / max(rarest, counts[tile]) for tile in position.rack}
    worry |= dict.fromkeys(awkward.intersection(worry), nearness * _WORRY_OF_AWKWARD)
    if "Q" in worry:
        worry |= {"Q": _WORRY_OF_A_Q, "U": -_HELP_OF_A_U if bag else 0.0}
    help_of_blank = _HELP_OF_A_SAVED_BLANK if awkward else _HELP_OF_A_BLANK
    return worry | {BLANK: -help_of_blank if bag else 0.0}


def left_after_each(rack: str, plays: Iterable[kernel.Move]) -> list[float]:
    """For each subrack laid: how many of the other tiles are likely to stick, as the board stands.

    A tile with no place counts in full, and tiles with a few places a little, since those may go.
    """
    places = Counter(play.used for play in plays)
    risks = [
        (index, 0.5 / (1 + places[tiles]))
        for index, tiles in enumerate(subracks(rack))
        if tiles in places
    ]
    stuck: list[float] = []
    for held in range(2 ** len(rack)):
        ways = [risk + stuck[held ^ laid] for laid, risk in risks if laid & held == laid]
        stuck.append(min(ways, default=held.bit_count()))
    return stuck[::-1]
