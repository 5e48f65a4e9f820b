"""The `relaxed` and `normal` levels, which play like people.

They make no deliberate mistakes. Like a person, each knows only some of the words, happens to
think of only some of those, and then plays the best that it thought of. What comes to mind is
mostly common and short, and hangs on the board by one letter. Neither guards the bonus squares.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from ai_svc.kernel import _crossword as kernel
from ai_svc.levels import Level
from ai_svc.word_list import WordList

# With fewer ranked words than this, a list is in another language or for a special purpose.
_FEWEST_RANKED = 1000
_EVERYDAY_RANK = 1000
_POOR_SCORE = 12
_CLEAR_GAIN = 8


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

    def known_words(self, words: WordList) -> list[str]:
        if len(words.ranks) < _FEWEST_RANKED:
            known = sorted(words.split(), key=len)[: self.vocabulary]
        else:
            known = [word for word, rank in words.ranks.items() if rank <= self._limit(len(word))]
        return [word for word in known if word not in words.offensive]

    def choose(self, view: kernel.Position, ranks: Mapping[str, int], rng: Random) -> kernel.Move:
        plays = view.plays()
        if not plays:
            return view.best(1)[0]
        luck = {word: rng.random() for word in dict.fromkeys(play.word.upper() for play in plays)}

        def obscurity(play: kernel.Move) -> float:
            """Under 1 for a play that comes to mind."""
            return luck[play.word.upper()] / self._chance_of_seeing(play, ranks)

        seen = [play for play in plays if obscurity(play) < 1] or [min(plays, key=obscurity)]
        play = max(seen, key=self._appeal)
        best = view.best(1)[0]
        is_stuck = play.score < _POOR_SCORE and not best.tiles
        wants_swap = is_stuck and self.care_for_leave * (best.equity - play.equity) > _CLEAR_GAIN
        return best if wants_swap else play

    def _limit(self, length: int) -> int:
        if length == 3:
            return (self.short_vocabulary + self.vocabulary) // 2
        return self.short_vocabulary if length == 2 else self.vocabulary

    def _chance_of_seeing(self, play: kernel.Move, ranks: Mapping[str, int]) -> float:
        rank = max(_EVERYDAY_RANK, ranks.get(play.word.upper(), _EVERYDAY_RANK))
        familiarity: float = (_EVERYDAY_RANK / rank) ** 0.35
        length = self.per_extra_tile ** max(0, len(play.used) - 3)
        return self.alertness * familiarity * length * self.per_crossing**play.crossings

    def _appeal(self, play: kernel.Move) -> float:
        leave = play.equity - play.score
        return play.score + self.care_for_leave * leave + self.love_of_length * len(play.used)


AMATEURS = {
    Level.RELAXED: Amateur(
        vocabulary=5_000,
        short_vocabulary=1_100,
        alertness=0.6,
        per_extra_tile=0.6,
        per_crossing=0.25,
        blanks_at_once=1,
        care_for_leave=0.25,
        love_of_length=2.0,
    ),
    Level.NORMAL: Amateur(
        vocabulary=18_000,
        short_vocabulary=9_000,
        alertness=0.8,
        per_extra_tile=0.8,
        per_crossing=0.5,
        blanks_at_once=2,
        care_for_leave=0.6,
        love_of_length=0.5,
    ),
}
