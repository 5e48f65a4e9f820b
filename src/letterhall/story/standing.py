"""How a game stands, in a form small enough to store, so that a list of games replays none."""

from collections.abc import Sequence
from typing import NamedTuple

from letterhall.rules import Game, Json
from letterhall.story.facts import Fact, facts_of


class Standing(NamedTuple):
    scores: Sequence[int]
    places: Sequence[int] | None
    to_move: int | None
    # Who must act before the game can go on. Nobody, once it is over.
    awaited: Sequence[int]
    # Each seat that has left, and why; None if that was not stored.
    left: Sequence[tuple[int, str]] | None = None
    # All since the last action of whichever person, still playing, has waited longest.
    recent: Sequence[Fact] = ()

    def have_left(self, seats: Sequence[int]) -> bool:
        return bool(seats) and dict(self.left or ()).keys() >= set(seats)

    @staticmethod
    def of(game: Game) -> "Standing":
        """Without the recent facts, which only `stored` works out."""
        undecided = game.open_challenge.undecided if game.open_challenge else ()
        return Standing(
            game.scores,
            game.result.places if game.result else None,
            game.to_move,
            undecided if game.to_move is None else (game.to_move,),
            [(departure.seat, departure.reason) for departure in game.departures],
        )

    @staticmethod
    def stored(game: Game) -> Json:
        """As JSON, which holds no secret. This is a stored format: only add to it."""
        recent = [tuple(fact) for fact in facts_of(game, _longest_wait(game))]
        return Standing.of(game)._asdict() | {"recent": recent}

    @staticmethod
    def from_stored(data: Json) -> "Standing":
        """The first release stored neither `left` nor `recent`."""
        recent = [Fact(*fact[: len(Fact._fields)]) for fact in data.get("recent", ())]
        return Standing(
            data["scores"],
            data["places"],
            data["to_move"],
            data["awaited"],
            data.get("left"),
            recent,
        )


def _longest_wait(game: Game) -> int:
    """The earliest turn that is the last of a person who is still playing."""
    unseen = {seat for seat in game.active if game.people[seat]}
    turn = game.turn
    while turn > 0:
        turn -= 1
        unseen.discard(game.history[turn].seat)
        if not unseen:
            break
    return turn
