"""What one ended game adds to its players' records."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from game_svc.model.table import Table
from letterhall.rules import Game, Moved, Play
from letterhall.rules.crossword.board import RACK_SIZE


class Verdict(NamedTuple):
    """One of the three is 1."""

    wins: int
    losses: int
    draws: int

    @classmethod
    def of(cls, place: int, others_place: int) -> "Verdict":
        return cls(int(place < others_place), int(place > others_place), int(place == others_place))


@dataclass(frozen=True, slots=True)
class Performance:
    verdict: Verdict
    score: int
    bingos: int
    # The main word of the first move with the highest score, if any move stood.
    word: str | None
    word_score: int | None


@dataclass(frozen=True, slots=True)
class PlayersResult:
    player_id: str
    game_id: str
    rules: str
    # None for whoever held a shared device, since anyone may have made their moves.
    performance: Performance | None
    # By each other person's id.
    against: Mapping[str, Verdict]


def results_of(table: Table) -> Iterator[PlayersResult]:
    """Nothing, unless the game was finished."""
    game = table.game
    if not (game and game.result and (places := game.result.places)):
        return
    seats = {seat.person.id: number for number, seat in enumerate(table.seats) if seat.person}
    for player_id, own in seats.items():
        others = {other_id: places[seat] for other_id, seat in seats.items() if seat != own}
        shares_device = len(table.seats_of(player_id)) > 1
        yield PlayersResult(
            player_id,
            table.id,
            table.rules.name,
            None if shares_device else _performance(game, own, places),
            {other_id: Verdict.of(places[own], place) for other_id, place in others.items()},
        )


def _performance(game: Game, seat: int, places: tuple[int, ...]) -> Performance:
    standing = [
        entry
        for turn, entry in enumerate(game.history)
        if isinstance(entry, Moved)
        and entry.seat == seat
        and entry.outcome.words
        and turn not in game.withdrawn
    ]
    best = max((entry.outcome for entry in standing), key=lambda each: each.score, default=None)
    plays = [entry.move for entry in standing if isinstance(entry.move, Play)]
    return Performance(
        Verdict.of(places[seat], min(places[:seat] + places[seat + 1 :])),
        game.scores[seat],
        sum(len(play.tiles) == RACK_SIZE for play in plays),
        best.words[0] if best else None,
        best.score if best else None,
    )
