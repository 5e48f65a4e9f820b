"""Positions for the crossword tests: drawn by hand, or reached in seeded games."""

from random import Random

from ai_svc.crossword import Position
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from letterhall import rules
from letterhall.levels import Level
from letterhall.rules import LETTERIO, LITERATI

EMPTY_BOARD = ("." * 15,) * 15
BOARDS = [(LETTERIO, name) for name in LETTERIO.layouts] + [(LITERATI, None)]


def board(**rows):
    """`board(row8="......CAT")`, counting rows from 1."""
    return tuple(rows.get(f"row{number}", "").ljust(15, ".") for number in range(1, 16))


def lexicon(words):
    return kernel.Lexicon(kernel.build_lexicon("\n".join(words)))


def turns(computer, rule_set, levels, seed, layout=None, seconds=0.0):
    """The game before each turn and at its end, with the Python rules as referee."""
    rng = Random(seed)
    options = rules.parse_options(rule_set, {"board": layout} if layout else {})
    game = rules.start(rule_set, options, [False] * len(levels), now_ms=0, rng=rng)
    yield game
    while not game.result:
        action = computer.choose(Position.of(game), levels[game.to_move], Budget(seconds), rng)
        game = applied(game, action, computer.words, rng)
        yield game


def expert_turns(computer, rule_set, seed, layout=None):
    return list(turns(computer, rule_set, [Level.EXPERT] * 2, seed, layout))[:-1]


def applied(game, action, words, rng=None):
    return rules.apply(game, game.to_move, action, now_ms=0, words=words, rng=rng or Random(0))
