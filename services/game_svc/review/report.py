"""Puts a review together from a finished game and the analyses made so far."""

from collections.abc import Mapping, Set
from statistics import fmean

from letterhall.rules import Game, Moved, before_each_turn
from letterhall.v1.review_pb2 import Review, ReviewTurn, SeatReview, TurnAnalysis

BIGGEST_MISSES = 3
MISSES = ("inaccuracy", "mistake", "blunder")


def turns_to_analyse(game: Game) -> list[int]:
    return [turn for turn, entry in enumerate(game.history) if isinstance(entry, Moved)]


def review_of(game: Game, analyses: Mapping[int, TurnAnalysis], settled: Set[int]) -> Review:
    """An analysis without a verdict stands for a turn that the AI could not weigh."""
    weighed = {turn: analysis for turn, analysis in analyses.items() if analysis.verdict}
    return Review(
        turns_done=len(analyses),
        turns_total=len(turns_to_analyse(game)),
        turns_refined=len(analyses.keys() & settled),
        turns=[
            _turn(before, game.history[before.turn].seat, weighed.get(before.turn))
            for before in before_each_turn(game)
        ],
        seats=[
            _seat({turn: a for turn, a in weighed.items() if game.history[turn].seat == seat})
            for seat in range(len(game.people))
        ],
    )


def _turn(before: Game, seat: int, analysis: TurnAnalysis | None) -> ReviewTurn:
    position = before.position
    shown = position.show(before.flow.tallies, before.active)
    seats = [position.show_seat(number, over=True) for number in range(len(before.people))]
    return ReviewTurn(
        turn=before.turn,
        seat=seat,
        board=shown["board"],
        racks=[fields["rack"] for fields in seats if "rack" in fields],
        owners=shown.get("owners"),
        blocked=shown.get("blocked"),
        scores=before.scores,
        analysis=analysis,
        swap_limit=shown.get("swap_limit"),
        may_take_over=before.may_take_over,
    )


def _seat(own: Mapping[int, TurnAnalysis]) -> SeatReview:
    misses = [turn for turn, analysis in own.items() if analysis.verdict in MISSES]
    lucks = [analysis.luck for analysis in own.values() if analysis.HasField("luck")]
    return SeatReview(
        accuracy=fmean(analysis.accuracy for analysis in own.values()) if own else None,
        biggest_misses=sorted(misses, key=lambda turn: own[turn].accuracy)[:BIGGEST_MISSES],
        cost=sum(analysis.cost for analysis in own.values()) if own else None,
        luck=sum(lucks) if lucks else None,
    )
