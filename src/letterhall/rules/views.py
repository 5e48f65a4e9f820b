"""The one place where a game is made fit for a viewer to see."""

from letterhall.rules import turns
from letterhall.rules.actions import Json, Swap, action_to_json
from letterhall.rules.events import Challenged, Departed, Moved, Turn
from letterhall.rules.game import Game
from letterhall.rules.options import Options
from letterhall.rules.ruleset import RuleSet


def view(game: Game, viewer: int | None, now_ms: int, *, history_from: int = 0) -> Json:
    """The game as the player in seat `viewer` may see it, or a watcher if that is None.

    The keys are those of the API's view, less what only a table knows, such as names. A caller
    who has the history's earlier entries can leave them out with `history_from`.
    """
    shown = _watchers_view(game, now_ms, history_from)
    if viewer is not None:
        fields, entries = secrets_of(game, viewer)
        shown |= fields
        for turn, entry in enumerate(shown["history"], start=history_from):
            entry |= entries.get(turn, {})
    return shown


def secrets_of(game: Game, seat: int) -> tuple[Json, dict[int, Json]]:
    """All that a seat sees and a watcher does not: fields of the view, and of entries by turn."""
    swaps = {
        turn: {"letters": entry.move.letters}
        for turn, entry in enumerate(game.history)
        if entry.seat == seat and isinstance(entry, Moved) and isinstance(entry.move, Swap)
    }
    return {"you": seat, **game.position.show_own(seat)}, swaps


def table_view(rules: RuleSet, options: Options) -> Json:
    """What the rules can show of a game that has not been dealt."""
    return {"rules": rules.name, "options": _options(options), **rules.show_table(options)}


def _options(options: Options) -> Json:
    """The stored form leaves out `fair_start` when it is off. A view shows it as null."""
    return {"fair_start": None} | options.to_json()


def _watchers_view(game: Game, now_ms: int, history_from: int) -> Json:
    flow = game.flow
    return {
        "rules": game.rules.name,
        "options": _options(game.options),
        "alphabet": game.rules.alphabet.letters,
        "status": game.status,
        "turn": game.turn,
        "you": None,
        "to_move": flow.to_move,
        "seats": _seats(game, now_ms),
        "history": [
            _entry(entry, withdrawn=turn in game.withdrawn)
            for turn, entry in enumerate(game.history[history_from:], start=history_from)
        ],
        "open_challenge": _open_challenge(game),
        "ending": game.result.ending if game.result else None,
        "pass_ends_game": _pass_ends_game(game),
        "now_ms": now_ms,
        "deadline_at_ms": game.deadline_at_ms,
        **game.position.show(flow.tallies, game.active),
        **({"may_take_over": game.may_take_over} if game.options.fair_start else {}),
    }


def _seats(game: Game, now_ms: int) -> list[Json]:
    result, left = game.result, game.clocks_at(now_ms)
    reasons = {departure.seat: departure.reason for departure in game.departures}
    return [
        {
            "score": score,
            "place": result.places[seat] if result and result.places else None,
            "adjustment": result.adjustments[seat] if result else 0,
            "overtime_penalty": result.penalties[seat] if result and result.penalties else 0,
            "clock_ms": left[seat] if left else None,
            "left": reasons.get(seat),
            "turns_owed": tally.owed,
            "turns_taken": tally.turns,
            "passes": tally.passes,
            **game.position.show_seat(seat, over=result is not None),
        }
        for seat, (score, tally) in enumerate(zip(game.scores, game.flow.tallies, strict=True))
    ]


def _entry(entry: Turn, *, withdrawn: bool) -> Json:
    shown: Json = {"seat": entry.seat, "words": [], "score": 0}
    match entry:
        case Moved(move=Swap(letters)):
            shown |= {"type": "swap", "count": len(letters)}
        case Moved(move=move, outcome=outcome):
            shown |= action_to_json(move) | {"words": list(outcome.words), "score": outcome.score}
            if outcome.taken:
                shown["taken"] = [str(square) for square in outcome.taken]
            if withdrawn:
                shown["withdrawn"] = True
        case Challenged(words=words, invalid=invalid, bonus=bonus):
            shown |= {"type": "challenge", "words": list(words), "upheld": bool(invalid)}
            if invalid:
                shown["invalid"] = list(invalid)
            if bonus:
                shown["bonus"] = bonus
        case Departed(reason=reason):
            shown["type"] = reason
    return shown


def _open_challenge(game: Game) -> Json | None:
    challenge = game.open_challenge
    if challenge is None or game.last_move is None:
        return None
    return {
        "seat": challenge.seat,
        "words": list(game.last_move.words),
        "final": challenge.final,
        "undecided": list(challenge.undecided),
        "accepted_at_ms": challenge.accepted_at_ms,
        "held_until_ms": challenge.held_until_ms,
    }


def _pass_ends_game(game: Game) -> bool:
    if game.to_move is None:
        return False
    tallies = turns.after_pass(game.flow.tallies, game.to_move)
    return turns.next_turn(game.position, tallies, game.active, game.to_move + 1)[0] is None
