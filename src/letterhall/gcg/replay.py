"""Replays a record's events on a board, and checks every play's score."""

import re
from dataclasses import dataclass, replace

from letterhall.gcg.blanks import readings
from letterhall.gcg.lines import Event, Kind
from letterhall.gcg.notation import new_tiles
from letterhall.gcg.record import GcgError, Turn
from letterhall.gcg.slips import Slips
from letterhall.rules import BadPlacement, Pass, Play, Rows, Swap
from letterhall.rules.crossword import EMPTY_BOARD, RACK_SIZE, CrosswordRules, lay
from letterhall.sentences import say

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


class Misfit(GcgError):
    """A play that cannot be laid on the board."""


class Replay:
    def __init__(
        self, rules: CrosswordRules, layout: str, seats: int, slips: Slips, *, trust_case: bool
    ) -> None:
        self.readings = [Reading()]
        self.totals = [0] * seats
        self.departures: dict[int, str] = {}
        self._slips = slips
        self._scoring = rules.scoring(layout)
        letters = rules.alphabet.letters
        self._foreign_letter = rf"[^\d_?.(){letters}{letters.lower()}-]"
        self._possible_rack = rf"[_?{letters}{letters.lower()}]{{,{RACK_SIZE}}}"
        self._trust_case = trust_case
        self._held = [RACK_SIZE] * seats
        self._bag = (rules.random_tiles or sum(rules.tiles.values())) - sum(self._held)

    def apply(self, seat: int, event: Event) -> None:
        event = event._replace(rack=self._rack(event))
        points = event.points or 0
        match event.kind:
            case Kind.PLAY:
                points = self._play(seat, event)
            case Kind.SWAP | Kind.PASS:
                self._swap_or_pass(seat, event)
            case Kind.WITHDRAWAL:
                if (withdrawn := self._withdraw(seat, event)) is None:
                    return
                # Some records write the points of a withdrawal as +0.
                seat, points = withdrawn.seat, -withdrawn.score
        expected = self.totals[seat] + points
        self.totals[seat] = expected if event.total is None else event.total
        if self.totals[seat] != expected:
            report = self._slips.object if event.kind is Kind.PLAY else self._slips.warn
            problem = say(
                "the total should be {right}, but the record has {wrong}",
                right=expected,
                wrong=self.totals[seat],
            )
            report(event.line, problem)

    def likeliest_seat(self, event: Event) -> int:
        """Whose event this is, going by its total, or else by whose turn it is."""
        seats, turns = range(len(self.totals)), self.readings[0].turns
        last = turns[-1].seat if turns else -1
        first = last + (event.kind not in (Kind.WITHDRAWAL, Kind.ADJUSTMENT))
        in_order = [(first + step) % len(seats) for step in seats]
        return max(
            in_order, key=lambda seat: self.totals[seat] + (event.points or 0) == event.total
        )

    def _rack(self, event: Event) -> str:
        """The rack, or none if it cannot be one. The move's own tiles must be of this set."""
        named = "" if event.kind is Kind.ADJUSTMENT else event.what.split()[-1]
        checked = named if self._slips.lenient and event.kind is Kind.PLAY else event.rack + named
        if (foreign := re.search(self._foreign_letter, checked)) and (
            event.kind is Kind.PLAY or not self._slips.lenient
        ):
            raise GcgError(
                event.line,
                f"the tiles have no {foreign[0]}; they are A to Z unless the record names "
                "another set, as in '#tile-distribution german'",
            )
        if re.fullmatch(self._possible_rack, event.rack):
            return event.rack.upper()
        self._slips.warn(event.line, say("{rack} cannot be a rack", rack=event.rack[:40]))
        return ""

    def forget_pass(self) -> None:
        """The last pass only stood in for a turn that its player did not have."""
        turns = self.readings[0].turns
        if turns and isinstance(turns[-1].move, Pass):
            self.readings = [replace(each, turns=each.turns[:-1]) for each in self.readings]

    def _play(self, seat: int, event: Event) -> int:
        """Lay the tiles, and return the points that they were given at the table."""
        try:
            tried = self._every_reading_of(seat, event)
        except BadPlacement as error:
            raise Misfit(event.line, f"{event.what[:40]} does not fit. {error.message}") from None
        right = [reading for reading in tried if reading.turns[-1].score == event.points]
        right = right or self._misscored(seat, event, tried)
        self.readings = right[:_MAX_READINGS]
        laid = right[0].turns[-1].move
        assert isinstance(laid, Play)
        drawn = min(len(laid.tiles), self._bag)
        self._bag -= drawn
        self._held[seat] = max(0, self._held[seat] + drawn - len(laid.tiles))
        return right[0].turns[-1].score

    def _misscored(self, seat: int, event: Event, tried: list[Reading]) -> list[Reading]:
        """The readings of a play whose score is wrong or missing."""
        gained = None if event.total is None else event.total - self.totals[seat]
        borne_out = [reading for reading in tried if reading.turns[-1].score == gained]
        score = (borne_out or tried)[0].turns[-1].score
        if event.points is not None:
            problem = say(
                "{play} scores {right}, but the record has {wrong}",
                play=event.what[:40],
                right=score,
                wrong=event.points,
            )
            self._slips.object(event.line, problem)
        # Unless the total shows it to be a slip of the pen, the wrong score stood.
        stood = score if event.points is None else event.points
        return borne_out or [
            replace(each, turns=(*each.turns[:-1], replace(each.turns[-1], score=stood)))
            for each in tried
        ]

    def _every_reading_of(self, seat: int, event: Event) -> list[Reading]:
        coordinates, word = event.what.split()
        written = new_tiles(self.readings[0].board, coordinates, word)
        if len(written) > RACK_SIZE:
            raise BadPlacement(f"It lays {len(written)} tiles, and a rack holds {RACK_SIZE}.")
        rack = "" if "_" in event.rack else event.rack
        plays = readings(written, rack, trust_case=self._trust_case)
        if not plays:
            self._warn_of_rack(event, rack, word)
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
        elif not re.fullmatch(self._possible_rack, letters):
            self._slips.warn(event.line, say("{rack} cannot be a rack", rack=letters))
            letters = "_" * len(event.what[1:])
        elif rack and any(letters.count(tile) > rack.count(tile) for tile in set(letters) - {"_"}):
            self._warn_of_rack(event, rack, event.what)
            rack = ""
        move = Swap(letters) if letters else Pass()
        self.readings = [
            replace(reading, turns=(*reading.turns, self._turn(reading, seat, event, move, rack)))
            for reading in self.readings
        ]

    def _withdraw(self, seat: int, event: Event) -> Turn | None:
        """Take back the last play, and return it."""
        turns = self.readings[0].turns
        # Some records put the challenger's pass between a play and its withdrawal.
        index = next((i for i in reversed(range(len(turns))) if turns[i].words), None)
        if index is None or turns[index].withdrawn or turns[index].seat != seat:
            problem = say("{name} has no play to withdraw", name=event.nickname[:40])
            self._slips.object(event.line, problem)
            # The right points under the challenger's name still say which play came off.
            if index is None or turns[index].withdrawn or event.points != -turns[index].score:
                return None
        by_board = {}
        for reading in reversed(self.readings):
            changed = list(reading.turns)
            changed[index] = play = replace(changed[index], withdrawn=True)
            by_board[play.board] = Reading(play.board, tuple(changed))
        self.readings = list(reversed(by_board.values()))
        self._bag, self._held = turns[index].bag, list(turns[index].tiles_held)
        return turns[index]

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

    def _warn_of_rack(self, event: Event, rack: str, move: str) -> None:
        problem = say("the rack {rack} lacks tiles of {move}", rack=rack, move=move[:40])
        self._slips.warn(event.line, problem)
