"""`letterhall review FILE.gcg`."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import click
from tqdm import tqdm

from ai_svc import crossword
from ai_svc.analysis.review import analyse_turn, seconds_for
from ai_svc.analysis.study import analyse, seconds_to_refine
from ai_svc.computer import Computer
from ai_svc.engine import BadPosition
from ai_svc.engine.budget import Budget
from letterhall.gcg import GcgError, Record, Turn, read_gcg
from letterhall.gcg.reader import MAX_FILE_BYTES
from letterhall.positions import leave_of
from letterhall.rules import BLANK, Pass
from letterhall.text_files import TextFileError, read_text
from letterhall.v1.review_pb2 import TurnAnalysis
from letterhall_cli import review_report
from letterhall_cli.review_report import Verdicts, printable
from letterhall_cli.solve import cache_dir_option, list_options, offline_computer
from lexicon_svc.bundled import summaries


@click.command()
@click.argument("file", type=Path, metavar="FILE.gcg")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the report.")
@click.option(
    "--scores-only", is_flag=True, help="Refuse a wrong score, and look for no better moves."
)
@click.option("--quick", is_flag=True, help="Judge by equity, without simulating the replies.")
@click.option("--words", type=Path, metavar="FILE", help="A word file to find better moves in.")
@list_options
@cache_dir_option
def review(
    file: Path,
    as_json: bool,
    scores_only: bool,
    words: Path | None,
    list_name: str | None,
    alphabet: str | None,
    cache_dir: Path | None,
    quick: bool = False,
) -> None:
    """Replay a recorded crossword game, check each play's score, and say what was missed."""
    record = _read(file, lenient=not scores_only)
    verdicts = None
    if not scores_only:
        if not words and not list_name and record.word_list in summaries():
            list_name = record.word_list
        computer = offline_computer(words, None, cache_dir, list_name, alphabet, is_polite=True)
        verdicts = _analyse(
            record, computer.in_alphabet(record.rules.alphabet.letters), quick=quick
        )
    for warning in record.warnings:
        click.echo(printable(f"Warning: {file}: {warning}"), err=True)
    report = review_report.as_json(record, verdicts)
    click.echo(json.dumps(report) if as_json else "\n".join(review_report.as_text(report)))


def _read(file: Path, *, lenient: bool) -> Record:
    try:
        return read_gcg(read_text(file, MAX_FILE_BYTES), lenient=lenient)
    except TextFileError as error:
        raise click.ClickException(str(error)) from error
    except GcgError as error:
        raise click.ClickException(printable(f"{file}: {error}")) from error


def _analyse(record: Record, computer: Computer, *, quick: bool) -> Verdicts:
    formed = {word for turn in record.turns for word in turn.words}
    verdicts = Verdicts({}, {word for word in formed if word not in computer.words})
    turns = list(_positions(record))
    for turn, position in tqdm(turns, unit="turn", leave=False, disable=None):
        try:
            verdicts.by_line[turn.line] = (
                _quick(computer, position, turn)
                if quick
                else _refined(computer, position, turn, _kept(record, turn))
            )
        except BadPosition as error:
            click.echo(f"Warning: line {turn.line} cannot be analysed: {error}", err=True)
    return verdicts


def _quick(computer: Computer, position: crossword.Position, turn: Turn) -> TurnAnalysis:
    budget = Budget(seconds_for(computer, position))
    return analyse_turn(computer, position, turn.move, budget, withdrawn=turn.withdrawn)


def _refined(
    computer: Computer, position: crossword.Position, turn: Turn, kept: str | None
) -> TurnAnalysis:
    budget = Budget(seconds_to_refine(computer, position))
    return analyse(
        computer, position, budget, played=turn.move, withdrawn=turn.withdrawn, kept=kept
    ).turn


def _kept(record: Record, turn: Turn) -> str | None:
    """The tiles held before the last draw, where the record's racks agree on them."""
    own = [each for each in record.turns if each.seat == turn.seat and each.line < turn.line]
    if own and not own[-1].is_fully_known:
        return None
    kept = BLANK if record.rules.random_tiles else ""
    if own:
        kept = leave_of(own[-1].rack, Pass() if own[-1].withdrawn else own[-1].move)
    return None if Counter(kept) - Counter(turn.rack) else kept


def _positions(record: Record) -> Iterator[tuple[Turn, crossword.Position]]:
    """Each turn whose rack is known, as its player saw it."""
    for index, turn in enumerate(record.turns):
        if not turn.is_fully_known:
            continue
        gone = dict(turn.departures)
        in_order = sorted(range(len(record.players)), key=lambda seat: seat < turn.seat)
        seats = [seat for seat in in_order if seat == turn.seat or seat not in gone]
        earlier = record.turns[:index][::-1]
        yield (
            turn,
            crossword.Position(
                record.rules,
                turn.board,
                turn.rack,
                scores=[turn.scores[seat] for seat in seats],
                bag=turn.bag,
                rack_sizes=[turn.tiles_held[seat] for seat in seats[1:]],
                passes=len(list(takewhile(lambda each: each.move == Pass(), earlier))),
                wordless=len(list(takewhile(lambda t: t.withdrawn or not t.words, earlier))),
                board_scoring=record.rules.scoring(record.layout),
            ),
        )
