"""`relaxed` and `normal`, who play as people do.

An amateur makes no deliberate mistakes. It knows only everyday words, thinks of a few of them, and
plays the best of those by a simple measure. It sees only threats that it could carry out itself.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from ai_svc.kernel._letterpress import Deal, Turn
from ai_svc.kernel._letterpress import Play as Candidate
from ai_svc.letterpress.position import Position
from ai_svc.letterpress.weights import plain
from ai_svc.words.word_list import EngineWords
from letterhall.rules import ENGLISH

# A list with a smaller share of ranked words is not the English that the ranks describe.
LEAST_RANKED_SHARE = 0.02
# Words up to this rank, and up to this length, come to mind equally often.
FAMILIAR_RANK = 1000
EASY_LENGTH = 4
# A game is stuck when so few neutral tiles have been left alone for so many rounds.
STUCK_TILES = 3
STUCK_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Amateur:
    vocabulary: int
    """It knows this many of the commonest words,"""
    longest: int
    """up to this many letters."""
    ideas: int
    """How many words it thinks of in a turn."""
    per_extra_letter: float
    """What each letter beyond `EASY_LENGTH` multiplies the chance of thinking of a word by."""
    is_careful: bool
    """Whether it values blocked tiles, and minds leaving the next player a win."""
    finish_sight: int
    """With this few neutral tiles, it looks for a word that takes them all."""

    def known_words(self, words: EngineWords) -> list[str]:
        # Other languages have far more rare forms, and ranks of their own.
        needed = LEAST_RANKED_SHARE * words.text.count(b"\n")
        if len(words.ranks) >= (
            needed if words.alphabet == ENGLISH else min(needed, FAMILIAR_RANK)
        ):
            known = [word for word, rank in words.ranks.items() if rank <= self.vocabulary]
        else:
            known = words.shortest(self.vocabulary)
            known.sort(key=lambda word: (len(word), zlib.crc32(word.encode())))
            del known[self.vocabulary :]
        return sorted(word for word in set(known) - words.coarse if len(word) <= self.longest)

    def play(
        self, deal: Deal, position: Position, ranks: Mapping[str, int], rng: Random
    ) -> Candidate | None:
        """`deal` has only the words that this amateur knows. None is a pass."""
        score = "owned.tile" if position.turns_left is None else "taken"
        weights = plain({score: 1, "blocked.tile": self.is_careful})
        turn, neutral = position.turn(deal, weights), position.neutral_letters
        if len(neutral) <= self.finish_sight and (win := turn.win()) and win.word:
            return win
        if _is_stuck(position) and not position.pass_ends_game and turn.best_lead() < 0:
            return None  # The leader may pass too, and spare everyone the wait for a stalemate.
        turn.restrict_to(self._think_of(turn.choices(), neutral, ranks, rng))
        best = self._best(turn, position)
        if best is None or not best.word:  # Nobody passes without a harder look.
            return self._best(position.turn(deal, weights), position)
        return best

    def _think_of(
        self, words: list[str], neutral: str, ranks: Mapping[str, int], rng: Random
    ) -> list[str]:
        """Half come by chance, and half from staring at a tile that nobody has yet."""
        letter, ideas = rng.choice(neutral) if neutral else "", list[str]()
        for some in filter(None, (words, [word for word in words if letter in word])):
            ideas += (self._recall(some, ranks, rng) for _ in range(self.ideas // 2))
        return ideas

    def _recall(self, words: list[str], ranks: Mapping[str, int], rng: Random) -> str:
        """Short and common words come to mind more often."""
        while True:
            word = rng.choice(words)
            familiarity = min(1, FAMILIAR_RANK / ranks.get(word, FAMILIAR_RANK)) ** 0.5
            brevity = self.per_extra_letter ** max(0, len(word) - EASY_LENGTH)
            if rng.random() < familiarity * brevity:
                return word

    def _best(self, turn: Turn, position: Position) -> Candidate | None:
        biggest = None if self.is_careful else turn.greedy()
        # Even a beginner notices that a word would fill the board, and counts first.
        if biggest and not position.is_filled_by(biggest.cells):
            return biggest
        if not position.pass_ends_game:
            return turn.candidates(shortlisted=self.ideas, kept=1)[0]
        # A beginner who passes does not expect that to end the game, so any word comes first.
        plays = turn.candidates(shortlisted=self.ideas, kept=2)
        return next((play for play in plays if play.word), None) or turn.greedy()


def _is_stuck(position: Position) -> bool:
    return (
        position.turns_left is None
        and len(position.neutral_letters) <= STUCK_TILES
        and position.idle_turns >= STUCK_ROUNDS * len(position.order)
    )


AMATEURS: Mapping[int | None, Amateur] = {
    1: Amateur(3000, 5, 4, 0.5, False, 1),
    2: Amateur(5000, 6, 6, 0.6, False, 2),
    3: Amateur(8000, 7, 10, 0.7, False, 2),
    4: Amateur(12000, 8, 20, 0.8, False, 3),
    5: Amateur(18000, 9, 40, 0.9, True, 3),
    6: Amateur(24000, 10, 100, 1, True, 4),
    7: Amateur(30000, 12, 300, 1, True, 5),
    8: Amateur(40000, 15, 1000, 1, True, 6),
}
"""By step."""
