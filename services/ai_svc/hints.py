"""Good moves for a person to consider."""

from ai_svc import crossword, letterpress
from ai_svc.budget import Budget
from ai_svc.computer import Computer, Position
from letterhall import wire
from letterhall.rules import Play
from letterhall.v1.review_pb2 import RatedMove


def hints(computer: Computer, position: Position, count: int, budget: Budget) -> list[RatedMove]:
    if isinstance(position, crossword.Position):
        return [
            rated_play(position, move) for move in computer.crossword.top(position, count, budget)
        ]
    return [rated_word(move) for move in computer.letterpress.top(position, count, budget)]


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
