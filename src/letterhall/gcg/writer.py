"""Writes a finished crossword game."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from letterhall.gcg import notes
from letterhall.gcg.notation import move_text
from letterhall.gcg.rule_sets import board_name
from letterhall.gcg.tiles import pragmas_for
from letterhall.rules import (
    CLASSIC,
    Challenged,
    Departed,
    Game,
    Moved,
    Result,
    Stop,
    TakeOver,
    Word,
    before_each_turn,
)
from letterhall.rules.crossword import CrosswordPosition

# Other programs score the racks of a game that nobody finished only after this many turns.
_SCORELESS_ELSEWHERE = 6


def write_gcg(game: Game, names: Sequence[str]) -> str:
    """The record of a crossword game that is over. It shows every rack. Save it as UTF-8."""
    if game.result is None:
        raise ValueError("a game's racks are secret until it is over")
    writer = _Writer(game, names)
    for before, entry in zip(before_each_turn(game), game.history, strict=True):
        match entry:
            case Moved():
                writer.move(before, entry, withdrawn=before.turn in game.withdrawn)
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
            # Other programs take the classic board for granted, and have no common name for it.
            *[f"#board-layout {board_name(rules, game.options.board)}"]
            * (rules.name != CLASSIC.name),
            *pragmas_for(rules, _position(game).scoring.values),
        ]
        self._totals = [0] * len(names)
        self._last: tuple[Moved, str] | None = None
        self._next_seat = 0
        self._scoreless = 0

    def move(self, before: Game, moved: Moved, *, withdrawn: bool) -> None:
        assert not isinstance(moved.move, Word | TakeOver)
        position, seats = _position(before), len(self._totals)
        # Other programs insist that turns alternate.
        while self._last and self._next_seat != moved.seat:
            if self._next_seat in before.active:
                self._stand_in(position.racks, notes.NO_TURN)
            else:
                self._next_seat = (self._next_seat + 1) % seats
        seat, rack = moved.seat, position.racks[moved.seat]
        self._event(seat, rack, move_text(position.board, moved.move), moved.outcome.score)
        self._last, self._next_seat = (moved, rack), (seat + 1) % seats
        self._scoreless = 0 if moved.outcome.words and not withdrawn else self._scoreless + 1

    def challenge(self, before: Game, challenged: Challenged) -> None:
        assert self._last
        moved, rack = self._last
        if challenged.invalid:
            self._event(moved.seat, rack, "--", -moved.outcome.score, sign="-")
        else:
            self._event(
                moved.seat, _position(before).racks[moved.seat], "(challenge)", challenged.bonus
            )
        self.note(f"Challenged by {self.nicknames[challenged.seat]}.")

    def note(self, text: str) -> None:
        # A note belongs to the event before it.
        self.lines.append(f"#note {text}" if self._last else f"#description {text}")

    def ending(self, game: Game, result: Result) -> None:
        racks = _position(game).racks
        penalties = [(seat, points) for seat, points in enumerate(result.penalties) if points]
        if len(game.active) == 1 or result.ending in tuple(Stop):
            # Notes, because MAGPIE refuses both #rack1 and #rack2, and (time) in such a game.
            self.note(f"Racks, unscored: {', '.join(_sorted(rack) or '-' for rack in racks)}.")
            for seat, points in penalties:
                self.note(f"{self.nicknames[seat]} {notes.OVERTIME.format(points)}")
            return
        out = next((seat for seat in game.active if not racks[seat]), None)
        if out is not None and len(racks) == 2:
            self._go_out_of_two(racks, out, result.adjustments)
        else:
            self._settle_racks(racks, game.active, out, result.adjustments)
        for seat, points in penalties:
            self._event(seat, racks[seat], "(time)", -points)

    def _go_out_of_two(self, racks: Sequence[str], out: int, changes: Sequence[int]) -> None:
        other = 1 - out
        left = f"({_sorted(racks[other])})"
        # Two-player programs accept only the tournament form, with the value counted twice.
        self._event(out, "", left, changes[out] - changes[other])
        if changes[other]:
            self.note(
                "Each player loses the value of their rack, and one who went out gains it, once."
            )
            # Without a rack, MAGPIE takes these lines for more of the note. With one, it stops.
            for seat in range(2):
                self._event(seat, "", left, changes[other])

    def _settle_racks(
        self, racks: Sequence[str], active: Sequence[int], out: int | None, changes: Sequence[int]
    ) -> None:
        if out is not None:
            left = "".join(racks[seat] for seat in active)
            self._event(out, "", f"({_sorted(left)})", changes[out])
        while len(racks) == 2 and self._scoreless < _SCORELESS_ELSEWHERE:
            self._stand_in(racks, notes.NO_TURN_LEFT)
        for seat in sorted(active, key=lambda seat: seat < self._next_seat):
            if rack := racks[seat]:
                self._event(seat, rack, f"({_sorted(rack)})", changes[seat], sign="-")

    def _stand_in(self, racks: Sequence[str], why: str) -> None:
        self._event(self._next_seat, racks[self._next_seat], "-", 0)
        self.note(why)
        self._scoreless += 1
        self._next_seat = (self._next_seat + 1) % len(racks)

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
