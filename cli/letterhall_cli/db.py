"""`letterhall db`."""

import shlex
from pathlib import Path
from typing import Any

import click
from sqlalchemy import URL

from game_svc.settings import DatabaseSettings
from game_svc.storage import transfer
from game_svc.storage.engines import SQLITE_FILE, database_url, describe, sqlite_url
from letterhall_cli.backups import restoring, saving
from letterhall_cli.options import options_of


@click.group()
def db() -> None:
    """Look after the database."""


@db.command(params=options_of(DatabaseSettings))
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path, **settings: Any) -> None:
    """Save the whole hall to FILE, even while games are played.

    FILE is a SQLite database, whichever kind the hall uses. It also holds the word lists and
    settings with which `serve` last started. `db restore` makes a hall of it.
    """
    hall = DatabaseSettings(**settings)
    games, is_whole = saving.save(hall, file)
    click.echo(f"Saved {_games(games)} to {file}.")
    if not is_whole:
        _warn(
            f"The word lists of some games in play are not in {hall.data_dir}, so the backup lacks "
            "them. Name the hall's own folder with --data-dir."
        )


@db.command(params=options_of(DatabaseSettings))
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Set aside a hall that is there already.")
def restore(file: Path, replace: bool, **settings: Any) -> None:
    """Make a hall from the backup FILE, with its word lists, keys and settings.

    Then `serve` needs only the same --data-dir, and the same --database-url if there is one.
    """
    hall = DatabaseSettings(**settings)
    done = restoring.restore(file, hall, replace=replace)
    if done.set_aside:
        click.echo(f"The hall that was there is now in {done.set_aside}.")
    command = f"letterhall serve --data-dir {shlex.quote(str(hall.data_dir))}"
    command += " --database-url URL" if hall.database_url else ""
    click.echo(f"Restored {_games(done.games)} to {describe(hall.url)}. Start the hall with:")
    click.echo(f"  {command}")
    if not done.has_settings:
        _warn("This backup has no settings. Give `serve` its flags again, such as --words.")


@db.command()
@click.argument("source")
@click.argument("target")
def copy(source: str, target: str) -> None:
    """Copy the database SOURCE into the empty database TARGET.

    Each is a database URL, a SQLite file or a data folder. Stop the hall first, or moves made
    during the copy stay behind. Word lists and settings are not copied: `db restore` does that.
    """
    games = transfer.copy(_database(source), _database(target))
    click.echo(f"Copied {_games(games)} to {describe(_database(target))}.")


def _database(given: str) -> URL:
    if "://" in given:
        return database_url(given, Path())
    path = Path(given).expanduser()
    return sqlite_url(path / SQLITE_FILE if path.is_dir() or given.endswith("/") else path)


def _warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
