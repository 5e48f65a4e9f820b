"""Replays a record's events on a board, and checks every play's score."""

import re
from dataclasses import dataclass, replace

from letterhall.gcg.blanks import readings
from letterhall.gcg.lines import Event, Kind
from letterhall.gcg.notation import new_tiles
from letterhall.gcg.record import GcgError, Turn
from letterhall.rules import BadPlacement, Pass, Play, Rows, Swap
from letterhall.rules.crossword import EMPTY_BOARD, RACK_SIZE, CrosswordRules, lay

# Two blanks give at most 49 boards.
_MAX_READINGS = 64


@dataclass(frozen=True, slots=True)
class Reading:
    """One account of the game so far.

    A file saved in one letter case no longer marks its blanks. A play's score may leave open which
    of two Es was the blank, and only a later play through one of them tell. Until then there is a
    reading for each.
    """

    board: Rows = EMPTY_BOARD
    turns: tuple[Turn, ...] = ()


class Replay:
    def __init__(self, rules: CrosswordRules, layout: str, seats: int, *, trust_case: bool) -> None:
        self.readings = [Reading()]
        self.totals = [0] * seats
        self.departures: dict[int, str] = {}
        self.warnings: list[str] = []
        self._scoring = rules.scoring(layout)
        letters = rules.alphabet.letters
        self._foreign_letter = rf"[^\d_?.(){letters}{letters.lower()}-]"
        self._trust_case = trust_case
        self._held = [RACK_SIZE] * seats
        self._bag = (rules.random_tiles or sum(rules.tiles.values())) - sum(self._held)

    def apply(self, seat: int, event: Event) -> None:
        named = "" if event.kind is Kind.ADJUSTMENT else event.what.split()[-1]
        if foreign := re.search(self._foreign_letter, event.rack + named):
            raise GcgError(
                event.line,
                f"the tiles have no {foreign[0]}; they are A to Z unless the record names "
                "another set, as in '#tile-distribution german'",
            )
        event = event._replace(rack=event.rack.upper())
        expected = self.totals[seat] + event.points
        match event.kind:
            case Kind.PLAY:
                self._play(seat, event)
            case Kind.SWAP | Kind.PASS:
                self._swap_or_pass(seat, event)
            case Kind.WITHDRAWAL:
                # Some records write the points of a withdrawal as +0.
                expected = self.totals[seat] - self._withdraw(seat, event)
        if event.total != expected:
            problem = f"the total should be {expected}, but the record has {event.total}"
            if event.kind is Kind.PLAY:
                raise GcgError(event.line, problem)
            self._warn(event, problem)
        self.totals[seat] = event.total

    def forget_pass(self) -> None:
        """The last pass only stood in for a turn that its player did not have."""
        turns = self.readings[0].turns
        if turns and isinstance(turns[-1].move, Pass):
            self.readings = [replace(each, turns=each.turns[:-1]) for each in self.readings]

    def _play(self, seat: int, event: Event) -> None:
        try:
            tried = self._every_reading_of(seat, event)
        except BadPlacement as error:
            raise GcgError(event.line, f"{event.what[:40]} does not fit. {error.message}") from None
        right = [reading for reading in tried if reading.turns[-1].score == event.points]
        if not right:
            score = tried[0].turns[-1].score
            raise GcgError(
                event.line, f"{event.what} scores {score}, but the record has {event.points}"
            )
        self.readings = right[:_MAX_READINGS]
        laid = right[0].turns[-1].move
        assert isinstance(laid, Play)
        drawn = min(len(laid.tiles), self._bag)
        self._bag -= drawn
        self._held[seat] = max(0, self._held[seat] + drawn - len(laid.tiles))

    def _every_reading_of(self, seat: int, event: Event) -> list[Reading]:
        coordinates, word = event.what.split()
        written = new_tiles(self.readings[0].board, coordinates, word)
        if len(written) > RACK_SIZE:
            raise BadPlacement(f"It lays {len(written)} tiles, and a rack holds {RACK_SIZE}.")
        rack = "" if "_" in event.rack else event.rack
        plays = readings(written, rack, trust_case=self._trust_case)
        if not plays:
            self._warn(event, f"the rack {rack} lacks tiles of {word}")
            rack, plays = "", readings(written, "", trust_case=self._trust_case)
        tried = []
        for reading in self.readings:
            for tiles in plays:
                outcome = self._scoring.judge(reading.board, tiles)
                turn = self._turn(reading, seat, event, Play(tiles), rack)
                turn = replace(turn, words=outcome.words, score=outcome.score)
                tried.append(Reading(lay(reading.board, tiles), (*reading.turns, turn)))
        return tried

    def _swap_or_pass(self, seat: int, event: Event) -> None:
        letters, rack = event.what[1:].upper(), event.rack.replace("_", "")
        if letters.isdigit():
            letters = "_" * int(letters)
        elif rack and any(letters.count(tile) > rack.count(tile) for tile in set(letters) - {"_"}):
            self._warn(event, f"the rack {rack} lacks tiles of the swap {letters}")
            rack = ""
        move = Swap(letters) if letters else Pass()
        self.readings = [
            replace(reading, turns=(*reading.turns, self._turn(reading, seat, event, move, rack)))
            for reading in self.readings
        ]

    def _withdraw(self, seat: int, event: Event) -> int:
        """Take back the last play, and return its score."""
        turns = self.readings[0].turns
        # Some records put the challenger's pass between a play and its withdrawal.
        index = next((i for i in reversed(range(len(turns))) if turns[i].words), None)
        if index is None or turns[index].withdrawn or turns[index].seat != seat:
            raise GcgError(event.line, f"{event.nickname[:40]} has no play to withdraw")
        by_board = {}
        for reading in reversed(self.readings):
            changed = list(reading.turns)
            changed[index] = play = replace(changed[index], withdrawn=True)
            by_board[play.board] = Reading(play.board, tuple(changed))
        self.readings = list(reversed(by_board.values()))
        self._bag, self._held = turns[index].bag, list(turns[index].tiles_held)
        return turns[index].score

    def _turn(
        self, reading: Reading, seat: int, event: Event, move: Play | Swap | Pass, rack: str
    ) -> Turn:
        return Turn(
            line=event.line,
            seat=seat,
            move=move,
            rack=rack,
            board=reading.board,
            scores=tuple(self.totals),
            tiles_held=tuple(self._held),
            bag=self._bag,
            departures=tuple(self.departures.items()),
        )

    def _warn(self, event: Event, problem: str) -> None:
        self.warnings.append(f"line {event.line}: {problem}")
