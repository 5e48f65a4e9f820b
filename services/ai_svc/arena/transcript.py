"""A finished game as text."""

from collections.abc import Sequence
from itertools import pairwise

from ai_svc.arena.match import shortened
from letterhall.rules import Game, Moved, Play, Swap, TakeOver
from letterhall.rules.crossword import CrosswordPosition
from letterhall.rules.letterpress import LetterpressPosition

LONGEST_NAME = 12


def transcript(steps: Sequence[Game], names: Sequence[str]) -> str:
    """`steps` has the game before each turn, and at its end."""
    last, names = steps[-1], [shortened(name, LONGEST_NAME) for name in names]
    lines = [_turn(before, after, names) for before, after in pairwise(steps)]
    if isinstance(last.position, LetterpressPosition):
        lines.insert(0, f"Board: {' '.join(last.position.board)}")
    elif isinstance(last.position, CrosswordPosition):
        lines += (f"     {' '.join(row)}" for row in last.position.board)
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, last.scores, strict=True))
    assert last.result
    return "\n".join([*lines, f"Ended by {last.result.ending}: {scores}"])


def _turn(before: Game, after: Game, names: Sequence[str]) -> str:
    turn = after.history[-1]
    who = f"{after.turn:3}. {turn.seat} {names[turn.seat]:{LONGEST_NAME}}"
    if not isinstance(turn, Moved):
        return f"{who} resigns"
    word = turn.outcome.words[0] if turn.outcome.words else "pass"
    if isinstance(turn.move, Play):
        word = f"{turn.move.tiles[0].at} {word}"
    elif isinstance(turn.move, Swap):
        word = f"swap {turn.move.letters}"
    elif isinstance(turn.move, TakeOver):
        word = "take over"
    rack = owners = ""
    if isinstance(before.position, CrosswordPosition):
        rack = f"{''.join(sorted(before.position.racks[turn.seat])):8}"
    if isinstance(after.position, LetterpressPosition):
        owners = f"  {' '.join(after.position.owners)}"
    total = after.position.scores[turn.seat]
    return f"{who} {rack}{word:19} {turn.outcome.score:+4} {total:4}{owners}"
