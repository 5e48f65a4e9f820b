"""What `letterhall review` prints. The text is made from the JSON, so the two always agree."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from string import ascii_uppercase
from typing import NamedTuple

import click

from letterhall import wire
from letterhall.gcg import Record, Turn, move_text
from letterhall.rules import Json, Pass, Play, Rows, Swap, action_to_json
from letterhall.v1.review_pb2 import RatedMove, TurnAnalysis

MISSES_SHOWN = 3
_COLOURS = {"inaccuracy": "cyan", "mistake": "yellow", "blunder": "red"}
_RIGHT_ALIGNED = ("Line", "Score", "Total", "Win", "Cost")


class Verdicts(NamedTuple):
    by_line: dict[int, TurnAnalysis]
    unlisted_words: set[str]


def as_json(record: Record, verdicts: Verdicts | None) -> Json:
    nicknames = [player.nickname for player in record.players]
    turns = [_turn(turn, nicknames[turn.seat], verdicts) for turn in record.turns]
    left = dict(record.departures)
    return {
        "rules": record.rules.name,
        "layout": record.layout,
        "final_scores": dict(zip(nicknames, record.final_scores, strict=True)),
        "players": [
            {"nickname": player.nickname, "name": player.name, "left": left.get(seat)}
            | (_summary([t for t in turns if t["player"] == player.nickname]) if verdicts else {})
            for seat, player in enumerate(record.players)
        ],
        "turns": turns,
        "board": list(record.board),
        "warnings": list(record.warnings),
    }


def _turn(turn: Turn, nickname: str, verdicts: Verdicts | None) -> Json:
    shown: Json = {
        "line": turn.line,
        "player": nickname,
        "rack": turn.rack,
        "move": _in_words(turn.board, turn.move),
        "action": action_to_json(turn.move),
        "words": list(turn.words),
        "score": turn.score,
        "total": turn.scores[turn.seat] + (0 if turn.withdrawn else turn.score),
        "withdrawn": turn.withdrawn,
    }
    if verdicts is None:
        return shown
    analysis = verdicts.by_line.get(turn.line)
    return shown | {
        "unlisted_words": [word for word in turn.words if word in verdicts.unlisted_words],
        "analysis": analysis
        and wire.to_json(analysis) | {"best": [_alternative(turn.board, m) for m in analysis.best]},
    }


def _alternative(board: Rows, rated: RatedMove) -> Json:
    move = wire.action_from_message(rated.action)
    assert isinstance(move, Play | Swap | Pass)
    return {"move": _in_words(board, move)} | wire.to_json(rated)


def _in_words(board: Rows, move: Play | Swap | Pass) -> str:
    if isinstance(move, Play):
        return move_text(board, move, spelled_out=True)
    return f"swap {move.letters}" if isinstance(move, Swap) else "pass"


def _summary(turns: Sequence[Json]) -> Json:
    analysed = {turn["line"]: turn["analysis"] for turn in turns if turn["analysis"]}
    misses = [line for line, analysis in analysed.items() if analysis["verdict"] in _COLOURS]
    lucks = [each["luck"] for each in analysed.values() if each["luck"] is not None]
    return {
        "luck": sum(lucks) if lucks else None,
        "accuracy": fmean(each["accuracy"] for each in analysed.values()) if analysed else None,
        "biggest_misses": sorted(misses, key=lambda n: analysed[n]["accuracy"])[:MISSES_SHOWN],
    }


def as_text(report: Json) -> Iterator[str]:
    turns = report["turns"]
    yield from _table([_row(turn) for turn in turns])
    if any(turn.get("unlisted_words") for turn in turns):
        yield "* Forms a word that is not in the list used here. Give another list with --words."
    yield ""
    yield "   " + " ".join(ascii_uppercase[: len(report["board"])])
    yield from (f"{number:2} {' '.join(row)}" for number, row in enumerate(report["board"], 1))
    yield ""
    if report["warnings"]:
        yield f"Scored by the {report['rules']} rules. The totals are the record's, slips and all."
    else:
        yield f"Every play scores as recorded, by the {report['rules']} rules."
    by_line = {turn["line"]: turn for turn in turns}
    for player in report["players"]:
        nickname, name, accuracy = player["nickname"], player["name"], player.get("accuracy")
        facts = [f"{report['final_scores'][nickname]} points"]
        facts += [f"left the game ({player['left']})"] if player["left"] else []
        facts += [] if accuracy is None else [f"accuracy {accuracy:.0f}%"]
        facts += [] if player.get("luck") is None else [f"luck {player['luck']:+.0f} points"]
        who = name if name == nickname else f"{name} ({nickname})"
        yield f"{click.style(printable(who), bold=True)}: {', '.join(facts)}"
        yield from (_miss(by_line[line]) for line in player.get("biggest_misses", ()))


def printable(text: str) -> str:
    """A record's own text, without anything that a terminal would act on."""
    return "".join(character if character.isprintable() else "\ufffd" for character in text)


def _row(turn: Json) -> dict[str, str]:
    row = {
        "Line": str(turn["line"]),
        "Player": printable(turn["player"])[:16],
        "Rack": turn["rack"],
        "Played": turn["move"] + "*" * bool(turn.get("unlisted_words")),
        "Score": "withdrawn" if turn["withdrawn"] else str(turn["score"]),
        "Total": str(turn["total"]),
    }
    if "analysis" not in turn:
        return row
    if not (analysis := turn["analysis"]):
        return row | {"Verdict": "tiles not recorded"}
    if (chance := analysis["played"]["win_chance"]) is not None:
        row["Win"] = f"{chance:.0%}"
    if analysis["verdict"] != "best":
        best = analysis["best"][0]
        row |= {"Better": f"{best['move']} {best['score']}", "Cost": f"{analysis['cost']:.1f}"}
    return row | {"Verdict": click.style(analysis["verdict"], fg=_COLOURS.get(analysis["verdict"]))}


def _table(rows: Sequence[dict[str, str]]) -> Iterator[str]:
    # The verdict is last, so its colour codes upset no other column.
    order = "Line Player Rack Played Score Total Win Better Cost Verdict".split()  # noqa: SIM905
    headings = {name: name for name in order if any(name in row for row in rows)}
    widths = {name: max(len(row.get(name, "")) for row in (headings, *rows)) for name in headings}
    for row in (headings, *rows):
        yield "  ".join(
            (str.rjust if name in _RIGHT_ALIGNED else str.ljust)(row.get(name, ""), width)
            for name, width in widths.items()
        ).rstrip()


def _miss(turn: Json) -> str:
    analysis = turn["analysis"]
    best = analysis["best"][0]
    kept = f", keeping {best['leave']}" if best["leave"] else ""
    loss = f"cost {analysis['cost']:.0f}"
    if analysis["threw_away"]:
        loss = f"threw away the {analysis['threw_away']}"
    elif (
        analysis["refined"]
        and (fall := best["win_chance"] - analysis["played"]["win_chance"]) >= 0.01
    ):
        loss += f", and {fall:.0%} in winning chance"
    return (
        f"  line {turn['line']}: {turn['move']} {loss}; {best['move']} scores {best['score']}{kept}"
    )
