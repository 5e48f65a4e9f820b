"""`letterhall db`."""

from pathlib import Path
from typing import Any

import click
from sqlalchemy import URL

from game_svc.settings import DatabaseSettings
from game_svc.storage import transfer
from game_svc.storage.engines import SQLITE_FILE, database_url, describe, sqlite_url
from letterhall_cli.options import options_of


@click.group()
def db() -> None:
    """Look after the database."""


@db.command(params=options_of(DatabaseSettings))
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path, **settings: Any) -> None:
    """Save the database to FILE, even while games are played.

    FILE is a SQLite database, whichever kind the hall uses. `db copy` restores it.
    """
    games = transfer.backup(DatabaseSettings(**settings).url, file)
    click.echo(f"Saved {_games(games)} to {file}.")


@db.command()
@click.argument("source")
@click.argument("target")
def copy(source: str, target: str) -> None:
    """Copy the database SOURCE into the empty database TARGET.

    Each is a database URL, a SQLite file or a data folder. Stop the hall first, or moves made
    during the copy stay behind.
    """
    games = transfer.copy(_database(source), _database(target))
    click.echo(f"Copied {_games(games)} to {describe(_database(target))}.")


def _database(given: str) -> URL:
    if "://" in given:
        return database_url(given, Path())
    path = Path(given).expanduser()
    return sqlite_url(path / SQLITE_FILE if path.is_dir() or given.endswith("/") else path)


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
