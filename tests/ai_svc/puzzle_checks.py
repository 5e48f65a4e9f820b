"""Checks a puzzle by slow and plain means, which share no search with its maker."""

from collections import Counter, defaultdict
from random import Random

from ai_svc.analysis.puzzles import EVERYDAY_RANK, standard_of
from ai_svc.computer import position_in
from ai_svc.kernel import _crossword as kernel
from ai_svc.kernel import alphabet_forms
from letterhall.rules import Play, Square, apply
from letterhall.rules.letterpress.repeats import REPEAT_RULES


class Checker:
    def __init__(self, words):
        self._words = words
        forms = alphabet_forms(words.alphabet.letters)
        self._lexicon = kernel.Lexicon(kernel.build_lexicon(words.text.decode(), forms))
        self._by_length = defaultdict(list)
        for word in words.split():
            self._by_length[len(word)].append(word)

    def check(self, puzzle):
        """The answer's main word, and by how much it beats the next best."""
        game, words, seat = puzzle.game, self._words, puzzle.game.to_move
        after = apply(game, seat, puzzle.answer, now_ms=0, words=words, rng=Random(0))
        formed = after.history[-1].outcome.words
        assert all(words.ranks[word] <= EVERYDAY_RANK for word in formed), formed
        assert all(word in words for word in after.settled_words)
        assert after.settled_words.isdisjoint(words.offensive | words.coarse)
        if isinstance(puzzle.answer, Play):
            plays = position_in(game).to_kernel(self._lexicon, self._lexicon).plays(plain=True)
            gains = [play.score for play in plays]
        else:
            gains = list(self._letterpress_gains(game, len(formed[0])))
        best, second = sorted([*gains, 0], reverse=True)[:2]
        assert best == _lead(after, seat) - _lead(game, seat), formed
        assert best - second >= standard_of(game.rules).margin, formed
        return formed[0], best - second

    def _letterpress_gains(self, game, length):
        tiles, worths = game.position, defaultdict(list)
        for row, letters in enumerate(tiles.board):
            for column, letter in enumerate(letters):
                owner = tiles.owners[row][column]
                is_safe = tiles.is_blocked(Square(row, column), game.active)
                is_taken = owner != str(game.to_move) and not is_safe
                worths[letter].append(is_taken * (1 if owner == "." else 2))
        letters, rules_out = "".join(worths), REPEAT_RULES[tiles.repeats]
        for word in self._by_length[length]:
            if word.strip(letters):
                continue
            counts = Counter(word).items()
            fits = all(count <= len(worths[letter]) for letter, count in counts)
            if fits and not any(rules_out(word, played) for played in tiles.played):
                yield sum(sum(sorted(worths[letter])[-count:]) for letter, count in counts)


def _lead(game, seat):
    return game.position.scores[seat] - game.position.scores[1 - seat]
