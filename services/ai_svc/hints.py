"""Good moves for a person to consider."""

from ai_svc import crossword, letterpress
from ai_svc.budget import Budget
from ai_svc.computer import Computer, Position
from letterhall import wire
from letterhall.rules import Play
from letterhall.v1.review_pb2 import RatedMove

# The best plays are often one word in several places, which is one hint.
PLAYS_PER_HINT = 8


def hints(computer: Computer, position: Position, count: int, budget: Budget) -> list[RatedMove]:
    """Best first, each with a different main word."""
    if isinstance(position, letterpress.Position):
        return [rated_word(move) for move in computer.letterpress.top(position, count, budget)]
    wanted = count if position.is_open_endgame else count * PLAYS_PER_HINT
    distinct: dict[str, RatedMove] = {}
    for move in computer.crossword.top(position, wanted, budget):
        rated = rated_play(position, move)
        distinct.setdefault(rated.words[0] if rated.words else rated.action.type, rated)
    return list(distinct.values())[:count]


def rated_play(position: crossword.Position, move: crossword.Appraisal) -> RatedMove:
    words: tuple[str, ...] = ()
    if isinstance(move.action, Play):
        words = position.scoring.judge(tuple(position.board), move.action.tiles).words
    return RatedMove(
        action=wire.action_message(move.action),
        words=words,
        score=move.score,
        leave=move.leave,
        value=move.value,
        win_chance=move.win_chance if len(position.scores) == 2 else None,
    )


def rated_word(move: letterpress.RatedWord) -> RatedMove:
    action = wire.action_message(move.action)
    return RatedMove(action=action, words=move.words, score=move.score, value=move.value)
