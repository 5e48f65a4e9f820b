"""How near a move comes to a puzzle's answer."""

from game_svc.model.puzzle import Puzzle
from letterhall.puzzles import weigh
from letterhall.rules import Json, Play, Word, action_to_json


def nearness(puzzle: Puzzle, move: Play | Word) -> Json:
    """The fields of a `PuzzleTry`. A move that breaks a rule raises its refusal."""
    outcome, points = weigh(puzzle.game, move)
    word, wanted = outcome.words[0], weigh(puzzle.game, puzzle.answer)[0].words[0]
    squares = None
    if isinstance(move, Play) and isinstance(puzzle.answer, Play):
        # In order, so that the same play is the same try however it was laid.
        move = Play(tuple(sorted(move.tiles)))
        squares = len({tile.at for tile in move.tiles} & {tile.at for tile in puzzle.answer.tiles})
    return {
        "action": action_to_json(move),
        "word": word,
        "points": points,
        "hits": [word[:at].count(letter) < wanted.count(letter) for at, letter in enumerate(word)],
        "squares": squares,
    }
