"""Events as JSON. This is a stored format: add to it, but never change what a key means."""

from dataclasses import asdict
from typing import cast

from letterhall.rules.actions import Json, Move, action_to_json, parse_action
from letterhall.rules.events import (
    Accepted,
    Began,
    Challenged,
    Departed,
    Event,
    Fact,
    Flow,
    Moved,
    OpenChallenge,
    Result,
    Waited,
)
from letterhall.rules.options import Options
from letterhall.rules.ruleset import Outcome, Tally
from letterhall.rules.squares import Square


def event_to_json(event: Event) -> Json:
    data = _fact_to_json(event.fact) | {"at_ms": event.at_ms, "flow": _flow_to_json(event.flow)}
    if event.result:
        data["result"] = _without_empty("penalties", _with_lists(asdict(event.result)))
    return data


def event_from_json(data: Json) -> Event:
    result = Result(**_with_tuples(data["result"])) if "result" in data else None
    return Event(data["at_ms"], _fact_from_json(data), _flow_from_json(data["flow"]), result)


def _fact_to_json(fact: Fact) -> Json:
    match fact:
        case Began(rules, options, people, deal):
            return {
                "event": "began",
                "rules": rules,
                "options": options.to_json(),
                "people": list(people),
                "deal": deal,
            }
        case Moved(seat, move, outcome):
            return {
                "event": "moved",
                "seat": seat,
                "move": action_to_json(move),
                "words": list(outcome.words),
                "score": outcome.score,
                "drawn": outcome.drawn,
                "taken": [str(square) for square in outcome.taken],
            }
        case Challenged():
            return {"event": "challenged", **_without_empty("bonus", _with_lists(asdict(fact)))}
        case Accepted(seat):
            return {"event": "accepted", "seat": seat}
        case Departed(seat, reason):
            return {"event": "departed", "seat": seat, "reason": reason}
        case Waited():
            return {"event": "waited"}


def _fact_from_json(data: Json) -> Fact:
    match data["event"]:
        case "began":
            options = Options.from_json(data["options"])
            return Began(data["rules"], options, tuple(data["people"]), data["deal"])
        case "moved":
            taken = tuple(Square.parse(name) for name in data["taken"])
            outcome = Outcome(tuple(data["words"]), data["score"], data["drawn"], taken)
            return Moved(data["seat"], cast(Move, parse_action(data["move"])), outcome)
        case "challenged":
            words, invalid = tuple(data["words"]), tuple(data["invalid"])
            return Challenged(data["seat"], words, invalid, data.get("bonus", 0))
        case "accepted":
            return Accepted(data["seat"])
        case "departed":
            return Departed(data["seat"], data["reason"])
        case "waited":
            return Waited()
    raise ValueError(f"unknown event {data['event']!r}: a later release stored this game")


def _flow_to_json(flow: Flow) -> Json:
    data = {
        "to_move": flow.to_move,
        "tallies": [list(tally) for tally in flow.tallies],
        "clocks_ms": list(flow.clocks_ms),
        "running_from_ms": flow.running_from_ms,
        "withdrawals": flow.withdrawals,
    }
    if flow.open_challenge:
        return data | {"open_challenge": _with_lists(asdict(flow.open_challenge))}
    return data


def _flow_from_json(data: Json) -> Flow:
    challenge = data.get("open_challenge")
    return Flow(
        data["to_move"],
        tuple(Tally(*tally) for tally in data["tallies"]),
        tuple(data["clocks_ms"]),
        data["running_from_ms"],
        data["withdrawals"],
        OpenChallenge(**_with_tuples(challenge)) if challenge else None,
    )


def _without_empty(key: str, fields: Json) -> Json:
    """A game that has no use for a newer field is stored without it."""
    return {k: v for k, v in fields.items() if v or k != key}


def _with_lists(fields: Json) -> Json:
    return {k: list(v) if isinstance(v, tuple) else v for k, v in fields.items()}


def _with_tuples(fields: Json) -> Json:
    return {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()}
