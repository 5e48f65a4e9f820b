"""A game as one viewer is told it."""

from collections.abc import Sequence
from typing import NamedTuple

from letterhall.rules import Game, Moved, Swap, turns
from letterhall.sentences import Sentence, all_of, say
from letterhall.story.facts import Fact, Kind, facts_of
from letterhall.story.standing import Standing
from letterhall.story.viewer import Viewer
from letterhall.story.wording import numeral, sentence_for

_MOVES = {Kind.PLAY, Kind.WORD, Kind.WITHDRAWN, Kind.SWAP, Kind.PASS, Kind.TAKE_OVER}
_DEEDS = _MOVES | {
    Kind.CHALLENGE_UPHELD,
    Kind.CHALLENGE_FAILED,
    Kind.RESIGN,
    Kind.TIMEOUT,
    Kind.ABSENT,
}


class Line(NamedTuple):
    turn: int
    kind: str
    seat: int | None
    text: Sentence


def tell(game: Game, viewer: Viewer, since: int = 0) -> list[Line]:
    """The lines of each turn from `since` on. It costs only what it tells."""
    lines = [
        Line(fact.turn, str(fact.kind), fact.seat, text)
        for fact in facts_of(game, since)
        if (text := _own_swap(game, fact, viewer) or sentence_for(fact, viewer))
    ]
    if game.status == "finished" and since <= game.turn:
        lines.append(Line(game.turn, Kind.RESULT.value, None, _final_scores(game, viewer)))
    return lines


def headline(standing: Standing, viewer: Viewer) -> Sentence:
    """Who moves now, or the result."""
    if not standing.awaited:
        return _result(standing, viewer)
    awaited = _awaited(standing, viewer)
    if standing.have_left(viewer.seats):
        return say("You have left. {who_moves}", who_moves=awaited)
    return awaited


def news(standing: Standing, viewer: Viewer) -> list[Sentence]:
    """All since the viewer's last move, from a stored standing."""
    recent = standing.recent
    own = [i for i, fact in enumerate(recent) if fact.seat in viewer.seats and fact.kind in _DEEDS]
    if own:
        # They know their move, but perhaps not what came of a challenge or of waiting.
        recent = recent[own[-1] + (recent[own[-1]].kind in _MOVES) :]
    elif standing.have_left(viewer.seats):
        recent = [fact for fact in recent if fact.kind == Kind.ENDING]
    return [text for fact in recent if (text := sentence_for(fact, viewer))]


def pass_warning(game: Game, viewer: Viewer) -> Sentence | None:
    """What the viewer should know before passing, on their turn."""
    mover = game.to_move
    if mover is None or mover not in viewer.seats:
        return None
    passers, ending = turns.round_of_passes(game.position, game.flow.tallies, game.active, mover)
    if ending and len(passers) == 1:
        return say("A pass now ends the game.")
    if ending not in ("passes", "scoreless", "wordless"):
        return None
    others = all_of([viewer.names[seat] for seat in dict.fromkeys(passers[1:])])
    return say("If you pass, {others} can end the game by passing too.", others=others)


def _own_swap(game: Game, fact: Fact, viewer: Viewer) -> Sentence | None:
    """The letters are a secret, so no fact holds them."""
    if fact.kind != Kind.SWAP or not viewer.is_you(fact.seat):
        return None
    entry = game.history[fact.turn]
    assert isinstance(entry, Moved)
    assert isinstance(entry.move, Swap)
    return say("You swapped {letters}.", letters=" ".join(entry.move.letters))


def _awaited(standing: Standing, viewer: Viewer) -> Sentence:
    if standing.to_move is not None:
        if viewer.is_you(standing.to_move):
            return say("Your turn")
        return say("{name} to move", name=viewer.names[standing.to_move])
    if any(map(viewer.is_you, standing.awaited)):
        return say("Accept or challenge")
    return say("Waiting for {names} to accept", names=_names(standing.awaited, viewer))


def _result(standing: Standing, viewer: Viewer) -> Sentence:
    places, scores = standing.places, standing.scores
    if not places:
        return say("Game abandoned")
    winners = [seat for seat, place in enumerate(places) if place == 1]
    others = [seat for seat in winners if not viewer.is_you(seat)]
    if len(winners) == len(places):
        return say("It is a draw")
    if len(winners) > 1:
        if others == winners:
            return say("{names} share the win", names=_names(others, viewer))
        return say("You share the win with {names}", names=_names(others, viewer))
    second, name = places.index(2), viewer.names[winners[0]]
    if standing.left is None or standing.have_left([second]):
        return say("{name} won", name=name) if others else say("You won")
    margin = scores[winners[0]] - scores[second]
    if others:
        return say("{name} won by {margin}", name=name, margin=margin)
    return say("You won by {margin}", margin=margin)


def _final_scores(game: Game, viewer: Viewer) -> Sentence:
    standing = Standing.of(game)
    places = standing.places or ()
    scores = []
    for seat in sorted(range(len(places)), key=places.__getitem__):
        score = numeral(standing.scores[seat])
        scores.append(
            say("{score} for you", score=score)
            if viewer.is_you(seat)
            else say("{score} for {name}", name=viewer.names[seat], score=score)
        )
    return say(
        "{result}. Final scores: {scores}.", result=_result(standing, viewer), scores=all_of(scores)
    )


def _names(seats: Sequence[int], viewer: Viewer) -> str:
    return all_of([viewer.names[seat] for seat in seats])
