"""Writes a finished crossword game."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from letterhall.gcg import notes
from letterhall.gcg.notation import move_text
from letterhall.gcg.rule_sets import board_name
from letterhall.gcg.tiles import pragmas_for
from letterhall.rules import Challenged, Departed, Game, Moved, Result, Stop, Word, before_each_turn
from letterhall.rules.crossword import CrosswordPosition


def write_gcg(game: Game, names: Sequence[str]) -> str:
    """The record of a crossword game that is over. It shows every rack. Save it as UTF-8."""
    if game.result is None:
        raise ValueError("a game's racks are secret until it is over")
    writer = _Writer(game, names)
    for before, entry in zip(before_each_turn(game), game.history, strict=True):
        match entry:
            case Moved():
                writer.move(before, entry)
            case Challenged():
                writer.challenge(before, entry)
            case Departed(seat, reason):
                writer.note(f"{writer.nicknames[seat]} {notes.DEPARTURES[reason]}")
    writer.ending(game, game.result)
    return "\n".join(writer.lines) + "\n"


class _Writer:
    def __init__(self, game: Game, names: Sequence[str]) -> None:
        rules = _position(game).rules
        names = _distinct((_one_line(name) or "Player" for name in names), " ")
        self.nicknames = _distinct((_nickname(name) for name in names), "_")
        self.lines = [
            "#character-encoding UTF-8",
            *(
                f"#player{seat + 1} {self.nicknames[seat]} {name}"
                for seat, name in enumerate(names)
            ),
            f"#title {rules.title} at Letterhall",
            f"#description Bingo {rules.bingo}, word list {_nickname(game.options.words)}.",
            f"#board-layout {board_name(rules, game.options.board)}",
            *pragmas_for(rules, _position(game).scoring.values),
        ]
        self._totals = [0] * len(names)
        self._last: tuple[Moved, str] | None = None

    def move(self, before: Game, moved: Moved) -> None:
        assert not isinstance(moved.move, Word)
        position, seats = _position(before), len(self._totals)
        # Other programs insist that turns alternate.
        seat = (self._last[0].seat + 1) % seats if self._last else moved.seat
        while seat != moved.seat:
            if seat in before.active:
                self._event(seat, position.racks[seat], "-", 0)
                self.note(notes.NO_TURN)
            seat = (seat + 1) % seats
        rack = position.racks[seat]
        self._event(seat, rack, move_text(position.board, moved.move), moved.outcome.score)
        self._last = moved, rack

    def challenge(self, before: Game, challenged: Challenged) -> None:
        assert self._last
        moved, rack = self._last
        if challenged.invalid:
            self._event(moved.seat, rack, "--", -moved.outcome.score, sign="-")
        else:
            self._event(moved.seat, _position(before).racks[moved.seat], "(challenge)", 0)
        self.note(f"Challenged by {self.nicknames[challenged.seat]}.")

    def note(self, text: str) -> None:
        # A note belongs to the event before it.
        self.lines.append(f"#note {text}" if self._last else f"#description {text}")

    def ending(self, game: Game, result: Result) -> None:
        racks = _position(game).racks
        if len(game.active) == 1 or result.ending in tuple(Stop):
            # A note, because MAGPIE refuses a record with both #rack1 and #rack2.
            self.note(f"Racks, unscored: {', '.join(_sorted(rack) or '-' for rack in racks)}.")
            return
        left = f"({_sorted(''.join(racks[seat] for seat in game.active))})"
        out = next((seat for seat in game.active if not racks[seat]), None)
        if out is not None:
            # Two-player programs accept only the tournament form, with the value counted twice.
            self._event(out, "", left, result.adjustments[out] * (2 if len(racks) == 2 else 1))
        self.note("Each player loses the value of their rack, and one who went out gains it, once.")
        for seat in game.active:
            if owed := result.scores[seat] - self._totals[seat]:
                self._event(seat, "", f"({_sorted(racks[seat])})" if racks[seat] else left, owed)

    def _event(self, seat: int, rack: str, what: str, points: int, sign: str = "+") -> None:
        self._totals[seat] += points
        change = f"{points:+}" if points else f"{sign}0"
        self.lines.append(
            f">{self.nicknames[seat]}: {_sorted(rack)} {what} {change} {self._totals[seat]}"
        )


def _position(game: Game) -> CrosswordPosition:
    if not isinstance(game.position, CrosswordPosition):
        raise ValueError("GCG records only crossword games")
    return game.position


def _sorted(tiles: str) -> str:
    return "".join(sorted(tiles))


def _one_line(name: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))
    return " ".join(printable.split())


def _nickname(name: str) -> str:
    return re.sub(r"\W+", "_", name).strip("_") or "Player"


def _distinct(names: Iterable[str], separator: str) -> list[str]:
    chosen: dict[str, str] = {}
    for name in names:
        candidate, number = name, 1
        while candidate.casefold() in chosen:
            number += 1
            candidate = f"{name}{separator}{number}"
        chosen[candidate.casefold()] = candidate
    return list(chosen.values())
