"""Reads a record: who played, on which board, and then what happened."""

import re
from collections.abc import Sequence
from itertools import islice

from letterhall.gcg import notes
from letterhall.gcg.lines import Event, Kind, Pragma, nickname_key, parse_lines
from letterhall.gcg.record import GcgError, Player, Record
from letterhall.gcg.replay import Replay
from letterhall.gcg.rule_sets import CLASSIC, OUR_BOARDS
from letterhall.gcg.tiles import read_tiles
from letterhall.rules import RULE_SETS
from letterhall.rules.crossword import CrosswordRules

MAX_FILE_BYTES = 2**20
MAX_EVENTS = 2000
MAX_PLAYERS = 8


def read_gcg(text: str) -> Record:
    """Replay a record, or raise `GcgError`. Whether its words exist is not checked."""
    lines = list(parse_lines(text))
    pragmas = [line for line in lines if isinstance(line, Pragma)]
    events = [line for line in lines if isinstance(line, Event)]
    if len(events) > MAX_EVENTS:
        raise GcgError(events[MAX_EVENTS].line, f"a record may have up to {MAX_EVENTS:,} events")
    players = _players(pragmas, events)
    seats = {nickname_key(player.nickname): seat for seat, player in enumerate(players)}
    rules, layout = _board(pragmas)
    rules, word_list = read_tiles(rules, pragmas)
    replay = Replay(rules, layout, len(players), trust_case=_case_marks_blanks(text, events))
    for line in lines:
        if isinstance(line, Pragma):
            _heed_note(line, seats, replay)
        elif (seat := seats.get(nickname_key(line.nickname))) is not None:
            replay.apply(seat, line)
        else:
            raise GcgError(line.line, f"no #player line names {line.nickname[:40]!r}")
    return Record(
        rules=rules,
        layout=layout,
        players=players,
        turns=replay.readings[0].turns,
        board=replay.readings[0].board,
        final_scores=tuple(replay.totals),
        departures=tuple(replay.departures.items()),
        warnings=tuple(replay.warnings),
        word_list=word_list,
    )


def _players(pragmas: Sequence[Pragma], events: Sequence[Event]) -> tuple[Player, ...]:
    """Those that `#player` lines name, or else those who move."""
    declared: dict[str, Player] = {}
    for line, name, text in pragmas:
        if re.fullmatch(f"player[1-{MAX_PLAYERS}]", name):
            nickname, _, full_name = text.partition(" ")
            taken = {nickname_key(player.nickname) for player in declared.values()}
            if name in declared:
                raise GcgError(line, f"a second #{name} line; a file holds one game")
            if not nickname or nickname_key(nickname) in taken:
                raise GcgError(line, f"#{name} needs a nickname of its own")
            declared[name] = Player(nickname, full_name or nickname)
    if declared:
        return tuple(declared[name] for name in sorted(declared))
    movers = {nickname_key(event.nickname): event.nickname for event in events}
    if not movers:
        raise GcgError(None, "not a GCG record: it has no players and no moves")
    return tuple(Player(nickname, nickname) for nickname in islice(movers.values(), MAX_PLAYERS))


def _board(pragmas: Sequence[Pragma]) -> tuple[CrosswordRules, str]:
    for line, name, text in pragmas:
        if name == "board-layout" and text.lower().partition("-")[0] in RULE_SETS:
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
    if pragma.text.lower() == notes.NO_TURN.lower():
        replay.forget_pass()
    nickname, _, rest = pragma.text.partition(" ")
    for reason, wording in notes.DEPARTURES.items():
        if rest.lower() == wording and nickname_key(nickname) in seats:
            replay.departures[seats[nickname_key(nickname)]] = reason
