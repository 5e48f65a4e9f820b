"""Weighs one turn of a finished game against the best that its player could have found.

The computer sees only what the player saw, so hindsight never makes a move look bad.
"""

from collections import Counter

from ai_svc import crossword
from ai_svc.budget import Budget
from ai_svc.computer import Computer, Position
from ai_svc.engine import BadPosition
from ai_svc.hints import rated_play, rated_word
from letterhall.rules import Action, Move, Pass, Play, Swap, Word
from letterhall.v1.review_pb2 import RatedMove, TurnAnalysis

ALTERNATIVES = 5
# A crossword spends its time only in the endgame, and Letterpress on every turn.
CROSSWORD_SECONDS = 1.0
LETTERPRESS_SECONDS = 0.25

# A turn's severity is 1 where it has cost this much.
BLUNDER_POINTS = 30
BLUNDER_TILES = 8
BLUNDER_CHANCE = 0.3
VERDICTS = ((1, "blunder"), (0.5, "mistake"), (0.25, "inaccuracy"), (0.02, "good"), (0, "best"))
ACCURACY_OF_A_BLUNDER = 0.3


def seconds_for(position: Position) -> float:
    return CROSSWORD_SECONDS if isinstance(position, crossword.Position) else LETTERPRESS_SECONDS


def analyse_turn(
    computer: Computer, position: Position, played: Action, budget: Budget, *, withdrawn: bool
) -> TurnAnalysis:
    """A word that stood counts as a word, listed or not. One that was `withdrawn` is a pass."""
    if not isinstance(played, Move):
        raise BadPosition("Only a word, a swap or a pass can be analysed.")
    best, chosen = _rate(computer, position, Pass() if withdrawn else played, budget)
    if withdrawn:
        _, tried = _rate(computer, position, played, Budget(0))
        chosen.action.CopyFrom(tried.action)
        chosen.words.extend(tried.words)
    top = best[0] if best else chosen
    cost = max(0.0, top.value - chosen.value)
    blunder = BLUNDER_POINTS if isinstance(position, crossword.Position) else BLUNDER_TILES
    # Two points are little, unless they were the margin of victory.
    severity = max(cost / blunder, (top.win_chance - chosen.win_chance) / BLUNDER_CHANCE)
    return TurnAnalysis(
        played=chosen,
        best=best,
        cost=cost,
        accuracy=100 * ACCURACY_OF_A_BLUNDER**severity,
        verdict=next(verdict for least, verdict in VERDICTS if severity >= least),
    )


def _rate(
    computer: Computer, position: Position, played: Move, budget: Budget
) -> tuple[list[RatedMove], RatedMove]:
    if isinstance(position, crossword.Position):
        _check_held(played, position.rack)
        played = _in_order(played)
        plays, play = computer.crossword.rate(position, played, ALTERNATIVES, budget)
        return [rated_play(position, each) for each in plays], rated_play(position, play)
    words, word = computer.letterpress.rate(position, played, ALTERNATIVES, budget)
    return [rated_word(each) for each in words], rated_word(word)


def _check_held(move: Move, rack: str) -> None:
    match move:
        case Word():
            raise BadPosition("In a crossword game a word is laid with the action `play`.")
        case Play(tiles) if Counter(tile.on_rack for tile in tiles) - Counter(rack):
            raise BadPosition("The play uses tiles that are not on the rack.")
        case Swap(letters) if not letters or Counter(letters) - Counter(rack):
            raise BadPosition("A swap must name tiles that are on the rack.")


def _in_order(move: Move) -> Move:
    """As the engine spells it, so that a move is valued once whatever order it was laid in."""
    if isinstance(move, Play):
        return Play(tuple(sorted(move.tiles)))
    return Swap("".join(sorted(move.letters))) if isinstance(move, Swap) else move
