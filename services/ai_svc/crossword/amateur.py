"""Steps 1 to 8, which play like people.

They make no deliberate mistakes. Like a person, each knows only some of the words, happens to
think of only some of those, and then plays the best that it thought of. What comes to mind is
mostly common and short, and hangs on the board by one letter. None guards the bonus squares, and
the lowest seldom notice them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from random import Random
from typing import Self

from ai_svc.crossword import stuck_tiles
from ai_svc.crossword.position import Position, to_action
from ai_svc.crossword.subracks import subracks, sums_over_subracks
from ai_svc.kernel import _crossword as kernel
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.rules import BLANK, Move, Swap
from letterhall.rules.crossword import RACK_SIZE, SIZE

# With fewer ranked words than this, a list is in another language or for a special purpose.
_FEWEST_RANKED = 1000
_EVERYDAY_RANK = 1000
_LONG = 4
# The ranks up to which anyone has at least heard a word of two letters, and a long one.
_SHORT_HEARD, _LONG_HEARD = 9000, 7000
_POOR_SCORE = 12
_RELUCTANCE_TO_SWAP = 2
_LATE_BAG = 40
# Even a child minds a rack without vowels.
_DISLIKE_OF_BAD_LEAVES = 0.5
# How many times as hard a person looks for a place for an awkward tile, and for their last tiles.
_SEARCH_FOR_AWKWARD = 150
_SEARCH_AT_THE_END = 20


@dataclass(frozen=True, slots=True)
class Amateur:
    vocabulary: int
    """How many of the most frequent words it knows."""
    short_vocabulary: int
    """The same for words of two letters, where subtitles count many names and noises."""
    alertness: float
    """The chance of thinking of an everyday word of up to three new tiles. Over 1, it thinks of
    some harder ones without fail too."""
    per_extra_tile: float
    """What each further tile multiplies that chance by."""
    per_crossing: float
    """The chance of seeing that a word fits, for each crossing word that it must make."""
    blanks_at_once: int
    care_for_leave: float
    """The share of a leave's true value that it counts."""
    love_of_length: float
    """The points that it would give up to lay one more tile."""
    eye_for_bonuses: float = 1.0
    """The share of turns in which it adds up the squares. In the others it counts only tiles."""
    fear_of_sticking: float = 0.0
    """The points that it would give up not to be left with a tile that has no place."""
    long_vocabulary: int | None = None
    """In place of `vocabulary` for words of over three letters. Shorter ones, such as HEN and JUG,
    are better known than their ranks say."""
    studied_length: int = 0
    """It has learned every word of up to this many letters."""
    love_of_room: float = 0.0
    """The points that it would give up to have one tile fewer around its word."""
    longest_word: int = SIZE
    awkward: frozenset[str] = frozenset()
    """It knows every short or ranked word with these letters, and swaps them only if stuck."""

    @property
    def knowledge(self) -> str:
        """Names its words. Steps that know the same share one word image."""
        limits = *map(self._limit, (2, 3, _LONG)), self.studied_length, self.longest_word
        return "-".join(map(str, (*limits, len(self.awkward))))

    def rather_than_pass(self) -> Self:
        """The same player, now also trying words that it has only heard in passing."""
        return replace(
            self,
            short_vocabulary=max(self.short_vocabulary, _SHORT_HEARD),
            long_vocabulary=max(self._limit(_LONG), _LONG_HEARD),
            studied_length=max(self.studied_length, stuck_tiles.SHORT if self.awkward else 0),
            longest_word=SIZE,
        )

    def known_words(self, words: EngineWords) -> list[str]:
        if len(words.ranks) < _FEWEST_RANKED:
            count = self._limit(_LONG)
            known = sorted(words.shortest(count), key=len)[:count]
        else:
            known = [word for word, rank in words.ranks.items() if rank <= self._limit(len(word))]
        if self.studied_length:
            known += words.no_longer_than(self.studied_length)
        if self.awkward:
            heard = *words.ranks, *words.no_longer_than(stuck_tiles.SHORT)
            known += [word for word in heard if not self.awkward.isdisjoint(word)]
        unfit = words.offensive | words.coarse
        fit = (word for word in known if len(word) <= self.longest_word and word not in unfit)
        return list(dict.fromkeys(fit))

    def choose(
        self, position: Position, view: kernel.Position, ranks: Mapping[str, int], rng: Random
    ) -> Move:
        rack, bag = view.passing().leave, position.tiles_in_bag
        kept = self._liking_for_leaves(view, bag)
        worries = stuck_tiles.worries(position, self.awkward)
        counts_squares = rng.random() < self.eye_for_bonuses
        laid = sums_over_subracks(
            self.love_of_length
            + self.fear_of_sticking * worries[tile]
            + (0 if counts_squares else position.scoring.worth(tile))
            for tile in rack
        )
        liking = [leave + tiles for leave, tiles in zip(kept, laid, strict=True)]
        if not bag:
            stuck = stuck_tiles.left_after_each(rack, view.plays())
            liking = [a - self.fear_of_sticking * b for a, b in zip(liking, stuck, strict=True)]

        room = self.love_of_room if bag else 0
        plays = kernel.Ranking(view, liking, counts_squares, room, rng.getrandbits(64))
        play = self._first_seen(plays, ranks, worries, 1 if bag else _SEARCH_AT_THE_END, rng)
        if play is None:
            return to_action(view.best(1)[0])
        if play.score < _POOR_SCORE and bag >= RACK_SIZE and self.awkward.isdisjoint(play.used):
            return self._swap_instead(play, rack, kept) or to_action(play)
        return to_action(play)

    def _limit(self, length: int) -> int:
        if length >= _LONG and self.long_vocabulary:
            return self.long_vocabulary
        return self.short_vocabulary if length == 2 else self.vocabulary

    def _liking_for_leaves(self, view: kernel.Position, bag: int) -> list[float]:
        """Good tiles are saved for later only while there is much of a later."""
        for_good = self.care_for_leave * min(1.0, bag / _LATE_BAG)
        for_bad = max(self.care_for_leave, _DISLIKE_OF_BAD_LEAVES)
        return [worth * (for_good if worth > 0 else for_bad) for worth in view.worths_of_using()]

    def _first_seen(
        self,
        plays: Iterable[kernel.Move],
        ranks: Mapping[str, int],
        worries: Mapping[str, float],
        effort: float,
        rng: Random,
    ) -> kernel.Move | None:
        """The first that comes to mind or, if none does at once, the one that is nearest to it."""
        luck: dict[str, float] = {}
        nearest, least_obscurity = None, inf
        for play in plays:
            word, used = play.word.upper(), play.used
            rank = max(_EVERYDAY_RANK, ranks.get(word, len(ranks)))  # Unranked is rarest.
            familiarity: float = (_EVERYDAY_RANK / rank) ** 0.35
            shape = self.per_extra_tile ** max(0, len(used) - 3) * self.per_crossing**play.crossings
            worry = max(0.0, *map(worries.__getitem__, used))
            search = max(effort, _SEARCH_FOR_AWKWARD * worry**2)
            chance = self.alertness * search * familiarity * shape
            obscurity = luck.setdefault(word, rng.random()) / chance
            if obscurity < 1:
                return play
            if obscurity < least_obscurity:
                nearest, least_obscurity = play, obscurity
        return nearest

    def _swap_instead(self, play: kernel.Move, rack: str, kept: Sequence[float]) -> Swap | None:
        """Worry plays no part: an awkward tile that is swapped only comes back at a worse time."""
        liking = dict(zip(subracks(rack), kept, strict=True))
        appeal = play.score + liking[play.used] + self.love_of_length * len(play.used)
        never_given = self.awkward | {BLANK}
        choices = (given for given in liking if given and never_given.isdisjoint(given))
        best = max(choices, key=liking.__getitem__, default=None)
        return Swap(best) if best and liking[best] > appeal + _RELUCTANCE_TO_SWAP else None


# The fields of Amateur, in order. bench/ladder.py measures the gaps between the steps.
# fmt: off
_BY_STEP = {
    #          vocab.  short   alert tile  cross ?  leave length eye  fear long studied room longest
    1: Amateur(15_000,  1_100, 1.00, 0.70, 0.10, 1, 0.10, 3.0,   0.00, 30, 5_000, 0,    2.0, 5),
    2: Amateur(15_000,  1_100, 0.70, 0.60, 0.15, 1, 0.25, 2.0,   0.23, 30, 7_000, 0,    2.0),
    3: Amateur(15_000,  9_000, 0.75, 0.72, 0.30, 1, 0.35, 1.5,   0.45, 25, 7_000, 0,    1.5),
    4: Amateur(18_000,  9_000, 0.55, 0.72, 0.35, 2, 0.40, 1.3,   0.67, 20, None,  0,    1.0),
    5: Amateur(18_000,  9_000, 0.60, 0.85, 0.52, 2, 0.50, 1.0,   0.87, 14, None,  0,    0.5),
    6: Amateur(18_000,  9_000, 1.60, 0.96, 0.80, 2, 0.65, 0.7,   1.00, 10, None,  0),
    7: Amateur(18_000, 18_000, 2.50, 0.98, 0.90, 2, 0.90, 0.3,   1.00,  6, None,  4),
    8: Amateur(50_000, 50_000, 3.50, 1.00, 0.95, 2, 1.00, 0.0,   1.00,  4, None,  5),
}
# fmt: on
AMATEURS = {level: _BY_STEP[level.step] for level in Level if level.step in _BY_STEP}


def amateurs_for(words: EngineWords) -> Mapping[Level, Amateur]:
    """The steps are tuned in English. In another language they also mind its awkward letters."""
    if not words.tiles.language or len(words.ranks) < _FEWEST_RANKED:
        return AMATEURS
    awkward = stuck_tiles.awkward_letters(words)
    return {level: replace(amateur, awkward=awkward) for level, amateur in AMATEURS.items()}
