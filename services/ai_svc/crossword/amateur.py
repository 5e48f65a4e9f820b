"""The `relaxed` and `normal` levels, which play like people.

They make no deliberate mistakes. Like a person, each knows only some of the words, happens to
think of only some of those, and then plays the best that it thought of. What comes to mind is
mostly common and short, and hangs on the board by one letter. Neither guards the bonus squares.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import combinations
from random import Random

from ai_svc.crossword.position import Position, to_action
from ai_svc.kernel import _crossword as kernel
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.rules import BLANK, ENGLISH, Move, Swap
from letterhall.rules.crossword import RACK_SIZE, CrosswordRules

# With fewer ranked words than this, a list is in another language or for a special purpose.
_FEWEST_RANKED = 1000
_EVERYDAY_RANK = 1000
_POOR_SCORE = 12
_RELUCTANCE_TO_SWAP = 2
_LATE_BAG = 40
# Leave values are learned by players who know QAT and JO. Anyone else finds these tiles harder.
_AWKWARD_IN_ENGLISH, _BURDEN = frozenset("JQVZ"), 5
# So a person looks hard for a place to lay one.
_SEARCH_FOR_AWKWARD = 3


@dataclass(frozen=True, slots=True)
class Amateur:
    vocabulary: int
    """How many of the most frequent words it knows."""
    short_vocabulary: int
    """The same for words of two letters, where subtitles count many names and noises."""
    alertness: float
    """The chance of thinking of an everyday word of up to three new tiles."""
    per_extra_tile: float
    """What each further tile multiplies that chance by."""
    per_crossing: float
    """The chance of seeing that a word fits, for each crossing word that it must make."""
    blanks_at_once: int
    care_for_leave: float
    """The share of a leave's true value that it counts."""
    love_of_length: float
    """The points that it would give up to lay one more tile."""

    def known_words(self, words: EngineWords) -> list[str]:
        if len(words.ranks) < _FEWEST_RANKED:
            known = sorted(words.shortest(self.vocabulary), key=len)[: self.vocabulary]
        else:
            known = [word for word, rank in words.ranks.items() if rank <= self._limit(len(word))]
        return [word for word in known if word not in words.offensive and word not in words.coarse]

    def choose(
        self, position: Position, view: kernel.Position, ranks: Mapping[str, int], rng: Random
    ) -> Move:
        plays = view.plays()
        if not plays:
            return to_action(view.best(1)[0])
        luck = {word: rng.random() for word in dict.fromkeys(play.word.upper() for play in plays)}
        bag, awkward = position.tiles_in_bag, _awkward_in(position.rules)

        def obscurity(play: kernel.Move) -> float:
            """Under 1 for a play that comes to mind."""
            return luck[play.word.upper()] / self._chance_of_seeing(play, ranks, awkward)

        def appeal(play: kernel.Move) -> float:
            kept = self._liking_for(play.leave, play.equity - play.score, bag, awkward)
            return play.score + kept + self.love_of_length * len(play.used)

        seen = [play for play in plays if obscurity(play) < 1] or [min(plays, key=obscurity)]
        play = max(seen, key=appeal)
        if play.score < _POOR_SCORE and bag >= RACK_SIZE:
            swaps = {
                given: self._liking_for(leave, view.worth_of_using(given), bag, awkward)
                for given, leave in _splits(position.rack)
            }
            if swaps and max(swaps.values()) > appeal(play) + _RELUCTANCE_TO_SWAP:
                return Swap(max(swaps, key=swaps.__getitem__))
        return to_action(play)

    def _limit(self, length: int) -> int:
        if length == 3:
            return (self.short_vocabulary + self.vocabulary) // 2
        return self.short_vocabulary if length == 2 else self.vocabulary

    def _chance_of_seeing(
        self, play: kernel.Move, ranks: Mapping[str, int], awkward: Set[str]
    ) -> float:
        rank = max(_EVERYDAY_RANK, ranks.get(play.word.upper(), _EVERYDAY_RANK))
        familiarity: float = (_EVERYDAY_RANK / rank) ** 0.35
        length = self.per_extra_tile ** max(0, len(play.used) - 3)
        effort = 1 if awkward.isdisjoint(play.used) else _SEARCH_FOR_AWKWARD
        return self.alertness * effort * familiarity * length * self.per_crossing**play.crossings

    def _liking_for(self, leave: str, true_value: float, bag: int, awkward: Set[str]) -> float:
        """Good tiles are saved for later only while there is much of a later."""
        foresight = min(1.0, bag / _LATE_BAG) if true_value > 0 else 1.0
        burden = _BURDEN * sum(map(leave.count, awkward))
        return self.care_for_leave * foresight * true_value - burden


def _awkward_in(rules: CrosswordRules) -> Set[str]:
    if rules.alphabet == ENGLISH:
        return _AWKWARD_IN_ENGLISH
    dearest = sorted(sorted(rules.values), key=rules.values.__getitem__)
    return set(dearest[-len(_AWKWARD_IN_ENGLISH) :])


def _splits(rack: str) -> Iterator[tuple[str, str]]:
    """Each choice of tiles to give up, blanks apart, and what it leaves."""
    letters = sorted(rack.replace(BLANK, ""))
    for count in range(1, len(letters) + 1):
        for given in dict.fromkeys(combinations(letters, count)):
            yield "".join(given), "".join((Counter(rack) - Counter(given)).elements())


_BY_STEP = {
    1: Amateur(4_000, 1_100, 0.35, 0.45, 0.15, 1, 0.1, 2.0),
    2: Amateur(7_000, 1_100, 0.45, 0.6, 0.25, 1, 0.25, 2.0),
    3: Amateur(7_000, 1_100, 0.7, 0.75, 0.4, 1, 0.35, 1.5),
    4: Amateur(18_000, 9_000, 0.7, 0.8, 0.45, 2, 0.4, 1.3),
    5: Amateur(18_000, 9_000, 0.9, 0.92, 0.65, 2, 0.5, 1.0),
    6: Amateur(18_000, 9_000, 1.5, 0.96, 0.8, 2, 0.65, 0.7),
    7: Amateur(50_000, 50_000, 1.5, 0.96, 0.8, 2, 0.8, 0.4),
    8: Amateur(50_000, 50_000, 3.0, 1.0, 0.95, 2, 1.0, 0.0),
}
AMATEURS = {level: _BY_STEP[level.step] for level in Level if level.step in _BY_STEP}
