"""A GCG file that someone has sent, as a setup for each of its turns."""

from base64 import b64decode
from collections import Counter

from game_svc.model.errors import bad_request
from letterhall import wire
from letterhall.gcg import GcgError, Record, Turn, read_gcg
from letterhall.rules import Play, Swap, TileSet, check_seats, rule_set
from letterhall.rules.crossword import RACK_SIZE, CrosswordRules
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import Sentence, say
from letterhall.text_files import TextFileError, decode_text
from letterhall.v1.analysis_board_pb2 import ReadRecordResponse, RecordedTurn, Setup

# In base 64 it still fits in a request's body.
MAX_FILE_KIB = 45
MAX_NAME_LENGTH = 40


def read_record(file: str) -> Record:
    if len(file) > MAX_FILE_KIB * 1024 * 4 // 3:
        raise ServiceError(
            "too_large",
            say("This file is too large. A game record may take {size} KiB.", size=MAX_FILE_KIB),
        )
    try:
        data = b64decode(file, validate=True)
    except ValueError:
        raise bad_request(say("`file` must be in base 64.")) from None
    not_gcg = bad_request(say("This is not a GCG file, or it has no moves."))
    try:
        text = decode_text(data)
        if not any(line.lstrip().startswith(">") for line in text.splitlines()):
            raise not_gcg
        record = read_gcg(text, lenient=True)
    except TextFileError:
        raise not_gcg from None
    except GcgError as error:
        problem = say("This cannot be read as a GCG file: {problem}.", problem=str(error))
        raise bad_request(problem) from None
    if not record.turns:
        raise not_gcg
    check_seats(rule_set(record.rules.name), len(record.players))
    return record


def positions_of(record: Record, words: str, tiles: TileSet) -> ReadRecordResponse:
    """`tiles` are those of the word list named `words`."""
    rules = rule_set(record.rules.name).with_tiles(tiles)
    assert isinstance(rules, CrosswordRules)
    used = "".join((*record.board, *(turn.rack for turn in record.turns))).upper()
    if foreign := used.strip(f"{rules.alphabet.letters}.?_"):
        raise bad_request(say("This game's alphabet has no {letter}.", letter=foreign[0]))
    warnings = [warning for warning in record.warnings if isinstance(warning, Sentence)]
    if (rules.values, rules.tiles) != (record.rules.values, record.rules.tiles):
        warnings.insert(0, say("The record has other tiles than this word list, so scores differ."))
    return ReadRecordResponse(
        players=[player.name[:MAX_NAME_LENGTH] for player in record.players],
        # Some programs record a pass after a player has gone out.
        turns=[
            _recorded(record, index, words)
            for index, turn in enumerate(record.turns)
            if all(turn.tiles_held)
        ],
        final_scores=record.final_scores,
        warnings=map(wire.sentence_message, warnings),
    )


def _recorded(record: Record, index: int, words: str) -> RecordedTurn:
    turn = record.turns[index]
    setup = Setup(
        rules=record.rules.name,
        words=words,
        layout=record.layout,
        board=turn.board,
        racks=[_rack(record.turns[index:], seat) for seat in range(len(record.players))],
        scores=turn.scores,
        seat=turn.seat,
        left=[seat for seat, _ in turn.departures if seat != turn.seat],
    )
    is_unknown = isinstance(turn.move, Swap) and "_" in turn.move.letters
    return RecordedTurn(setup=setup, played=None if is_unknown else wire.action_message(turn.move))


def _rack(later: tuple[Turn, ...], seat: int) -> str:
    """What the seat has at its next turn, or at least the tiles that it then lays."""
    turn = next((turn for turn in later if turn.seat == seat), None)
    if turn is None:
        return ""
    laid = "".join(tile.on_rack for tile in turn.move.tiles) if isinstance(turn.move, Play) else ""
    rack = turn.rack.replace("_", "")
    return (rack if Counter(laid) <= Counter(rack) else laid)[:RACK_SIZE]
