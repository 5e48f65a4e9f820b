"""Reads a record: who played, on which board, and then what happened."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from letterhall.gcg import notes
from letterhall.gcg.lines import Event, Kind, Pragma, nickname_key, parse_lines
from letterhall.gcg.record import GcgError, Player, Record
from letterhall.gcg.replay import Misfit, Replay
from letterhall.gcg.rule_sets import CLASSIC, OUR_BOARDS
from letterhall.gcg.slips import Slips
from letterhall.gcg.tiles import read_tiles
from letterhall.rules import RULE_SETS
from letterhall.rules.crossword import CrosswordRules
from letterhall.sentences import say

MAX_FILE_BYTES = 2**20
MAX_EVENTS = 2000
MAX_PLAYERS = 8


def read_gcg(text: str, *, lenient: bool = False) -> Record:
    """Replay a record, or raise `GcgError`. Whether its words exist is not checked.

    To a `lenient` reader, any slip that leaves the board readable is only a warning.
    """
    slips = Slips(lenient=lenient)
    lines = list(parse_lines(text, slips))
    pragmas = [line for line in lines if isinstance(line, Pragma)]
    events = [line for line in lines if isinstance(line, Event)]
    if len(events) > MAX_EVENTS:
        raise GcgError(events[MAX_EVENTS].line, f"a record may have up to {MAX_EVENTS:,} events")
    players = _players(pragmas, events, slips)
    seats = {nickname_key(player.nickname): seat for seat, player in enumerate(players)}
    rules, layout = _board(pragmas)
    rules, word_list = read_tiles(rules, pragmas)
    replay = Replay(rules, layout, len(players), slips, trust_case=_case_marks_blanks(text, events))
    following = dict(pairwise(events))
    left_out = _repeated_plays(events, slips)
    for line in lines:
        if isinstance(line, Pragma):
            _heed_note(line, seats, replay)
        elif line not in left_out:
            try:
                replay.apply(_seat_of(line, seats, replay, slips), line)
            except Misfit:
                after = following.get(line)
                if not (lenient and after and after.kind is Kind.WITHDRAWAL):
                    raise
                slips.warn(line.line, say("a withdrawn play does not fit, and is left out"))
                left_out.add(after)
    return Record(
        rules=rules,
        layout=layout,
        players=players,
        turns=replay.readings[0].turns,
        board=replay.readings[0].board,
        final_scores=tuple(replay.totals),
        departures=tuple(replay.departures.items()),
        warnings=slips.warnings(),
        word_list=word_list,
    )


def _seat_of(event: Event, seats: dict[str, int], replay: Replay, slips: Slips) -> int:
    if (seat := seats.get(nickname_key(event.nickname))) is not None:
        return seat
    slips.object(event.line, _unnamed(event))
    return replay.likeliest_seat(event)


def _unnamed(event: Event) -> str:
    return say("no #player line names {name}", name=repr(event.nickname[:40]))


def _repeated_plays(events: Sequence[Event], slips: Slips) -> set[Event]:
    repeats = {
        event
        for before, event in pairwise(events)
        if event.kind is Kind.PLAY and event._replace(line=before.line) == before
    }
    for event in sorted(repeats):
        slips.object(event.line, say("it repeats an earlier line"))
    return repeats


def _players(
    pragmas: Sequence[Pragma], events: Sequence[Event], slips: Slips
) -> tuple[Player, ...]:
    """Those that `#player` lines name, or else those who move."""
    declared: dict[str, Player] = {}
    for line, name, text in pragmas:
        if re.fullmatch(f"player[1-{MAX_PLAYERS}]", name):
            nickname, _, full_name = text.partition(" ")
            taken = {nickname_key(player.nickname) for player in declared.values()}
            is_heading = not events or line < events[0].line
            if (
                slips.lenient
                and is_heading
                and declared.get(name) == Player(nickname, full_name or nickname)
            ):
                slips.warn(line, say("it repeats an earlier line"))
                continue
            if name in declared:
                raise GcgError(line, f"a second #{name} line; a file holds one game")
            if not nickname or nickname_key(nickname) in taken:
                raise GcgError(line, f"#{name} needs a nickname of its own")
            declared[name] = Player(nickname, full_name or nickname)
    movers = {nickname_key(event.nickname): event.nickname for event in events}
    if len(declared) == 1 and slips.lenient:
        ((name, known),) = declared.items()
        if other := next(
            (e for e in events if nickname_key(e.nickname) != nickname_key(known.nickname)), None
        ):
            slips.warn(other.line, _unnamed(other))
            seat = "player2" if name == "player1" else "player1"
            declared[seat] = Player(other.nickname, other.nickname)
    if declared:
        return tuple(declared[name] for name in sorted(declared))
    if not movers:
        raise GcgError(None, "not a GCG record: it has no players and no moves")
    return tuple(Player(nickname, nickname) for nickname in islice(movers.values(), MAX_PLAYERS))


def _board(pragmas: Sequence[Pragma]) -> tuple[CrosswordRules, str]:
    for line, name, text in pragmas:
        game = text.lower().partition("-")[0]
        if name == "board-layout" and game in RULE_SETS and game != CLASSIC.name:
            if text.lower() not in OUR_BOARDS:
                raise GcgError(line, f"the board must be one of {', '.join(OUR_BOARDS)}")
            return OUR_BOARDS[text.lower()]
    return CLASSIC, "standard"


def _case_marks_blanks(text: str, events: Sequence[Event]) -> bool:
    """False if the file, or its plays, were saved in one letter case or the opposite one."""
    words = "".join(event.what.split()[1] for event in events if event.kind is Kind.PLAY)
    mostly_lower = sum(map(str.islower, words)) > sum(map(str.isupper, words))
    return not (mostly_lower or text.isupper())


def _heed_note(pragma: Pragma, seats: dict[str, int], replay: Replay) -> None:
    if pragma.name not in ("note", "description"):
        return
    if pragma.text.lower() in (notes.NO_TURN.lower(), notes.NO_TURN_LEFT.lower()):
        replay.forget_pass()
    nickname, _, rest = pragma.text.partition(" ")
    if (seat := seats.get(nickname_key(nickname))) is None:
        return
    for reason, wording in notes.DEPARTURES.items():
        if rest.lower() == wording:
            replay.departures[seat] = reason
    if lost := re.fullmatch(notes.OVERTIME.format("([0-9]{1,4})"), rest.lower()):
        replay.totals[seat] -= int(lost[1])
