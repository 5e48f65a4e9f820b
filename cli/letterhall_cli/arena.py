"""`letterhall arena`."""

import json
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from ai_svc.arena import report, runner
from ai_svc.arena.journal import Journal
from ai_svc.arena.match import ArenaError, Contestant, Match, Scoresheet
from ai_svc.computer import Computer
from ai_svc.engine.budget import usable_cores
from ai_svc.solve.solver import MAX_MS
from letterhall.rules import Json, Refusal, check_seats, parse_options
from letterhall.rules.crossword import RACK_SIZE, CrosswordRules
from letterhall_cli.solve import computer_options, offline_computer

MAX_GAMES = 1_000_000
MAX_JOBS = 256


@click.command(context_settings={"show_default": True})
@click.argument("players", metavar="PLAYER PLAYER...", nargs=-1, required=True)
@click.option(
    "--game", default="letterio", help="letterio, literati, letterpress, classic or one of --rules."
)
@click.option("--games", type=click.IntRange(1, MAX_GAMES), default=100, help="How many to play.")
@click.option("--ms", type=click.IntRange(0, MAX_MS), default=200, help="CPU time for a move.")
@click.option("--seed", type=click.IntRange(0, 2**53), default=1, help="Chooses the deals.")
@click.option("--board", help="A layout or a shape, or a drawn one as rows such as ...,.#.,...")
@click.option("--letters", help="Letterpress: wooden, pairs or tricky.")
@click.option("--repeats", help="Letterpress: subsequence or prefix.")
@click.option("--rounds", type=int, help="Letterpress: play this many rounds.")
@click.option(
    "--fair-start",
    flag_value=True,
    default=None,
    help="Letterpress: the first word may be taken over.",
)
@computer_options
@click.option("--jobs", type=click.IntRange(1, MAX_JOBS), help="The default is one for each core.")
@click.option("--out", type=Path, metavar="FILE", help="Keep the games here, and resume from here.")
@click.option(
    "--show", type=click.IntRange(0), default=0, metavar="N", help="Print N of the games."
)
@click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
def arena(
    players: Sequence[str],
    game: str,
    games: int,
    ms: int,
    seed: int,
    words: Path | None,
    rules: Path | None,
    cache_dir: Path | None,
    list_name: str | None,
    alphabet: str | None,
    jobs: int | None,
    out: Path | None,
    show: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Play a match, with each deal played from every seat, and report with 95% intervals.

    A PLAYER is a step from level-1 to level-10; relaxed, normal, expert or master, which are steps
    2, 5, 9 and 10; greedy; or "cmd:COMMAND", a program that answers as `letterhall solve` does. It
    is asked for master, or for LEVEL with "LEVEL:cmd:COMMAND".
    """
    records: dict[int, Scoresheet] = {}
    try:
        seated = tuple(map(Contestant.parse, players))
        computer = offline_computer(words, rules, cache_dir, list_name, alphabet)
        match = _match(computer, seated, game, options, ms, seed)
        try:
            _play(match, computer, match.whole_sets(games), jobs, out, show, records)
        except KeyboardInterrupt:
            _report(match, computer, records, show, as_json)
            raise
    except (ArenaError, Refusal) as error:
        raise click.ClickException(str(error)) from error
    _report(match, computer, records, show, as_json)


def _match(
    computer: Computer,
    players: tuple[Contestant, ...],
    game: str,
    options: Json,
    ms: int,
    seed: int,
) -> Match:
    if game not in computer.rule_sets:
        raise ArenaError(f"--game must be one of {', '.join(computer.rule_sets)}.")
    rules = computer.rule_sets[game]
    if isinstance(rules, CrosswordRules) and sum(rules.tiles.values()) < RACK_SIZE * len(players):
        raise ArenaError(f"The rule set {game} needs enough `tiles` to fill every rack.")
    if options["board"] and options["board"][0] in ".#":
        options["board"] = options["board"].split(",")
    checked = parse_options(rules, options)
    check_seats(rules, len(players), checked)
    return Match(players, rules, checked, ms, seed)


def _play(
    match: Match,
    computer: Computer,
    games: int,
    jobs: int | None,
    out: Path | None,
    show: int,
    records: dict[int, Scoresheet],
) -> None:
    """Fills `records` as it goes, so that an interrupted match can be reported."""

    def keep(record: Scoresheet) -> None:
        if record.number in range(games):
            records[record.number] = record if record.number < show else replace(record, text="")

    with ExitStack() as stack:
        journal = None
        if out:
            journal = stack.enter_context(closing(Journal(out, match.to_json(computer.words.hash))))
            for record in journal.resume():
                keep(record)
        numbers = [number for number in range(games) if number not in records]
        played = stack.enter_context(
            closing(runner.play(match, computer, numbers, jobs or usable_cores()))
        )
        for record in tqdm(played, total=games, initial=len(records), unit="game", disable=None):
            if journal:
                journal.add(record)
            keep(record)


def _report(
    match: Match, computer: Computer, records: dict[int, Scoresheet], show: int, as_json: bool
) -> None:
    summary = report.summarise(match, records.values())
    shown = [f"Game {n + 1}\n{records[n].text}\n" for n in sorted(records) if n < show]
    if as_json:
        data = {"match": match.to_json(computer.words.hash), **summary, "shown": shown}
        click.echo(json.dumps(data, indent=2))
    else:
        click.echo("\n".join([*shown, report.as_text(match, summary)]))
