"""`relaxed` and `normal`, who play as people do.

An amateur makes no deliberate mistakes. It knows only everyday words, thinks of a few of them, and
plays the best of those by a simple measure. It sees only threats that it could carry out itself.
"""

import zlib
from dataclasses import dataclass
from random import Random

from ai_svc.kernel._letterpress import Deal, Play
from ai_svc.letterpress.position import Position
from ai_svc.letterpress.weights import plain
from ai_svc.levels import Level
from ai_svc.word_list import WordList

# A list with a smaller share of ranked words is not the English that the ranks describe.
LEAST_RANKED_SHARE = 0.02


@dataclass(frozen=True, slots=True)
class Amateur:
    vocabulary: int
    """It knows this many of the commonest words,"""
    longest: int
    """up to this many letters."""
    ideas: int
    """How many words it thinks of in a turn."""
    blocked_worth: float
    """What blocking adds to a tile, in tiles."""
    finish_sight: int
    """With this few neutral tiles, it looks for a word that takes them all."""

    def known_words(self, words: WordList) -> list[str]:
        if len(words.ranks) >= LEAST_RANKED_SHARE * words.text.count(b"\n"):
            known = [word for word, rank in words.ranks.items() if rank <= self.vocabulary]
        else:
            known = sorted(words.split(), key=lambda w: (len(w), zlib.crc32(w.encode())))
            del known[self.vocabulary :]
        return sorted(word for word in known if len(word) <= self.longest)

    def play(self, deal: Deal, position: Position, rng: Random) -> Play:
        """`deal` has only the words that this amateur knows."""
        score = "owned.tile" if position.turns_left is None else "taken"
        weights = plain({score: 1, "blocked.tile": self.blocked_worth})
        turn, neutral = position.turn(deal, weights), position.neutral_letters
        if len(neutral) <= self.finish_sight and (win := turn.win()):
            return win
        turn.restrict_to(self._think_of(turn.choices(), neutral, rng))
        (best,) = turn.candidates(shortlisted=self.ideas, kept=1)
        if best.word:
            return best
        # Nobody passes without a harder look.
        return position.turn(deal, weights).candidates(shortlisted=self.ideas, kept=1)[0]

    def _think_of(self, words: list[str], neutral: str, rng: Random) -> list[str]:
        """Half come by chance, and half from staring at a tile that nobody has yet."""
        letter = rng.choice(neutral) if neutral else ""
        sources = words, [word for word in words if letter in word]
        return [w for some in sources for w in rng.sample(some, min(len(some), self.ideas // 2))]


AMATEURS = {
    Level.RELAXED: Amateur(vocabulary=4000, longest=6, ideas=8, blocked_worth=0, finish_sight=2),
    Level.NORMAL: Amateur(vocabulary=15000, longest=9, ideas=60, blocked_worth=1, finish_sight=4),
}
