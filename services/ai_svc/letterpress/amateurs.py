"""Steps 1 to 8, who play as people do.

An amateur makes no deliberate mistakes. It knows only everyday words, thinks of a few of them, and
plays the best of those by its own measure. It sees only threats that it could carry out itself.

Nobody is equally sharp on every turn. A step between two amateurs plays like the weaker, but on
some turns looks as hard as the stronger.
"""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from ai_svc.kernel._letterpress import Deal, Turn
from ai_svc.kernel._letterpress import Play as Candidate
from ai_svc.letterpress.position import Position
from ai_svc.letterpress.weights import Weights, plain
from ai_svc.words.word_list import EngineWords
from letterhall.rules import ENGLISH

# A list with a smaller share of ranked words is not the English that the ranks describe.
LEAST_RANKED_SHARE = 0.02
# Words up to this rank, and up to this length, come to mind equally often.
FAMILIAR_RANK = 1000
EASY_LENGTH = 4
# From turn to turn, it thinks of up to this many times more words than usual, or fewer.
ATTENTION = 5
# A game is stuck when so few neutral tiles have been left alone for so many rounds.
STUCK_TILES = 3
STUCK_ROUNDS = 3
# How many words with a leftover letter it finds by trial, and how long they may be.
WORDS_TRIED = 8
LONGEST_TRIED = 6
# Until the board is full, a first word of about half the usual length is worth as much as the move.
FAIR_SHARE = 0.6


@dataclass(frozen=True, slots=True)
class Amateur:
    vocabulary: int
    """It knows this many of the commonest words,"""
    longest: int
    """up to this many letters."""
    ideas: int
    """How many words it thinks of in a usual turn."""
    per_extra_letter: float
    """What each letter beyond `EASY_LENGTH` multiplies the chance of thinking of a word by."""
    is_careful: bool
    """Whether it values blocked tiles, and minds leaving the next player a win."""
    finish_sight: int
    """With this few neutral tiles, it looks for a word that takes them all."""

    def known_words(self, ranks: Mapping[str, int], coarse: frozenset[str]) -> list[str]:
        known = (word for word, rank in ranks.items() if rank <= self.vocabulary)
        return sorted(word for word in known if len(word) <= self.longest and word not in coarse)

    def play(
        self,
        deal: Deal,
        whole_deal: Callable[[], Deal],
        position: Position,
        words: EngineWords,
        rng: Random,
    ) -> Candidate | None:
        """`deal` has only the words that this amateur knows. None is a pass."""
        turn, neutral = self._turn(deal, position), position.neutral_letters
        if len(neutral) <= self.finish_sight and (win := turn.win()) and win.word:
            return win
        if _is_stuck(position):
            if found := self._by_trial(self._turn(whole_deal(), position), position, words):
                return found
            if not position.pass_ends_game and turn.best_lead() < 0:
                return None  # The leader may pass too, and spare everyone the wait for a stalemate.
        turn.restrict_to(self._think_of(turn.choices(), neutral, words.ranks, rng))
        best = self._best(turn, position)
        if best is None or not best.word:  # Nobody passes without a harder look.
            return self._best(self._turn(deal, position), position)
        return best

    def modest_opening(
        self, deal: Deal, position: Position, usual: Candidate, words: EngineWords, rng: Random
    ) -> Candidate:
        """For a fair start: a word that it would not mind losing, in place of the `usual` one."""
        turn, longest = self._turn(deal, position), fair_length(position, usual)
        modest = [word for word in turn.choices() if len(word) <= longest]
        if len(usual.word) <= longest or not modest:
            return usual
        turn.restrict_to(self._think_of(modest, position.neutral_letters, words.ranks, rng))
        return self._best(turn, position) or usual

    def _turn(self, deal: Deal, position: Position) -> Turn:
        return position.turn(deal, _weights(position.turns_left is not None, self.is_careful))

    def _think_of(
        self, words: list[str], neutral: str, ranks: Mapping[str, int], rng: Random
    ) -> list[str]:
        """Half come by chance, and half from staring at a tile that nobody has yet."""
        half = max(1, round(self.ideas / 2 * ATTENTION ** rng.uniform(-1, 1)))
        letter, ideas = rng.choice(neutral) if neutral else "", list[str]()
        for some in filter(None, (words, [word for word in words if letter in word])):
            ideas += islice(self._recall(some, ranks, rng), half)
        return ideas

    def _recall(self, words: list[str], ranks: Mapping[str, int], rng: Random) -> Iterator[str]:
        """Short and common words come to mind more often."""
        while True:
            for word in rng.choices(words, k=self.ideas):
                rank, extra = ranks.get(word, FAMILIAR_RANK), len(word) - EASY_LENGTH
                familiarity = (FAMILIAR_RANK / rank) ** 0.5 if rank > FAMILIAR_RANK else 1
                brevity = self.per_extra_letter**extra if extra > 0 else 1
                if rng.random() < familiarity * brevity:
                    yield word

    def _by_trial(self, turn: Turn, position: Position, words: EngineWords) -> Candidate | None:
        """Left with a Q and no U, people try short strings until one is a word, such as QAT."""
        choices, found = turn.choices(), list[str]()
        for letter in set(position.neutral_letters):
            fitting = (word for word in choices if letter in word and word not in words.coarse)
            found += sorted(fitting, key=len)[:WORDS_TRIED]
        turn.restrict_to([word for word in found if len(word) <= LONGEST_TRIED])
        best = turn.win() or self._best(turn, position)
        return best if best and position.neutral_among(best.cells) else None

    def _best(self, turn: Turn, position: Position) -> Candidate | None:
        biggest = None if self.is_careful else turn.greedy()
        # Even a beginner notices that a word would fill the board, and counts first.
        if biggest and position.neutral_among(biggest.cells) < len(position.neutral_letters):
            return biggest
        if not position.pass_ends_game:
            return turn.candidates(shortlisted=self.ideas, kept=1)[0]
        # A beginner who passes does not expect that to end the game, so any word comes first.
        plays = turn.candidates(shortlisted=self.ideas, kept=2)
        return next((play for play in plays if play.word), None) or turn.greedy()


def fair_length(position: Position, own: Candidate | None) -> int:
    """The longest first word that an amateur leaves to its player, going by its `own` best word."""
    share = 1 if position.turns_left else FAIR_SHARE
    return math.ceil(share * len(own.word)) if own else 0


def familiar_words(words: EngineWords) -> Mapping[str, int]:
    """The words that an amateur may know, by rank. A list without ranks goes by length."""
    # Other languages have far more rare forms, and ranks of their own.
    needed = LEAST_RANKED_SHARE * words.text.count(b"\n")
    if len(words.ranks) >= (needed if words.alphabet == ENGLISH else min(needed, FAMILIAR_RANK)):
        return words.ranks
    most = max(amateur.vocabulary for amateur in AMATEURS)
    short = sorted(words.shortest(most), key=lambda word: (len(word), zlib.crc32(word.encode())))
    return {word: rank for rank, word in enumerate(short[:most], start=1)}


@cache
def _weights(has_fixed_rounds: bool, values_blocks: bool) -> Weights:
    return plain({"taken" if has_fixed_rounds else "owned.tile": 1, "blocked.tile": values_blocks})


def _is_stuck(position: Position) -> bool:
    return (
        position.turns_left is None
        and len(position.neutral_letters) <= STUCK_TILES
        and position.idle_turns >= STUCK_ROUNDS * len(position.order)
    )


CHILD = Amateur(
    vocabulary=3000, longest=5, ideas=6, per_extra_letter=0.6, is_careful=False, finish_sight=1
)
BEGINNER = Amateur(
    vocabulary=5000, longest=6, ideas=8, per_extra_letter=0.6, is_careful=False, finish_sight=2
)
REGULAR = Amateur(
    vocabulary=18000, longest=9, ideas=46, per_extra_letter=0.9, is_careful=True, finish_sight=3
)
AMATEURS = (CHILD, BEGINNER, REGULAR)


class Habit(NamedTuple):
    usually: Amateur
    sharp_turns: float = 0
    """The share of turns on which it looks harder,"""
    at_best: Amateur | None = None
    """and plays like this amateur. None is `expert`."""

    def this_turn(self, rng: Random) -> Amateur | None:
        return self.at_best if rng.random() < self.sharp_turns else self.usually


# By step. The shares are tuned so that each beats the one below about five times in six.
HABITS = {
    1: Habit(CHILD),
    2: Habit(BEGINNER),
    3: Habit(BEGINNER, 0.31, REGULAR),
    4: Habit(BEGINNER, 0.67, REGULAR),
    5: Habit(REGULAR),
    6: Habit(REGULAR, 0.185),
    7: Habit(REGULAR, 0.47),
    8: Habit(REGULAR, 0.78),
}
