"""Making a hall from a backup. All is checked and made ready aside, before anything is changed."""

import os
import re
import shutil
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from game_svc.settings import DatabaseSettings
from game_svc.storage import occupancy, transfer
from game_svc.storage.engines import SQLITE_FILE, describe, sqlite_path, sqlite_url
from letterhall.runtime.errors import StartupError
from letterhall_cli.backups import archive, setup
from letterhall_cli.backups.saving import VERSION_FILE, VERSIONS

# A backup can write these files and no others.
ALLOWED_PATH = re.compile(rf"{re.escape(setup.RECORD)}|{VERSIONS}/{VERSION_FILE}")


@dataclass(frozen=True)
class Restored:
    games: int
    has_settings: bool
    set_aside: Path | None
    """The data folder of the hall that was replaced."""


def restore(backup: Path, hall: DatabaseSettings, *, replace: bool) -> Restored:
    taken_at_ms = archive.verify(backup)
    _require_room(backup, hall, replace)
    hall.data_dir.mkdir(0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=hall.data_dir, prefix=".restore-") as scratch:
        staged = Path(scratch)
        if taken_at_ms is not None:
            _unpack(backup, staged)
        has_settings = (staged / setup.RECORD).exists()
        games = transfer.copy(sqlite_url(backup), sqlite_url(staged / SQLITE_FILE))
        _flush_files(staged)
        set_aside = _set_aside(hall) if replace else None
        # The database comes last: until it is there, the same command can simply be run again.
        _move_files(staged, hall.data_dir)
        if (file := sqlite_path(hall.url)) and file.parent == hall.data_dir:
            for left_over in _files_of(file):
                left_over.unlink()
            (staged / SQLITE_FILE).replace(file)
        else:
            transfer.copy(sqlite_url(staged / SQLITE_FILE), hall.url, replace=replace)
    transfer.flush_names(hall.data_dir)
    return Restored(games, has_settings, set_aside)


def _require_room(backup: Path, hall: DatabaseSettings, replace: bool) -> None:
    name, file = describe(hall.url), sqlite_path(hall.url)
    if file and file.exists() and file.samefile(backup):
        raise StartupError(f"{backup} is the hall's own database. Name another --data-dir.")
    if occupancy.is_open_elsewhere(hall.url):
        raise StartupError(f"A hall is running on {name}. Stop it, or restore somewhere else.")
    if not replace and occupancy.may_hold_a_hall(hall.url):
        raise StartupError(
            f"There is a hall in {name} already. Restore somewhere else, "
            "or add --replace, which sets that hall aside."
        )


def _unpack(backup: Path, folder: Path) -> None:
    (folder / VERSIONS).mkdir()
    for path, content in archive.files_in(backup):
        if not ALLOWED_PATH.fullmatch(path):
            raise StartupError(f"{backup} has a file that this release does not know: {path!r}.")
        (folder / path).touch(0o600)
        (folder / path).write_bytes(content)
    if (folder / setup.RECORD).exists():
        try:
            setup.unpack(folder)
        except (zipfile.BadZipFile, KeyError, ValueError):
            raise archive.damaged(backup) from None


def _flush_files(folder: Path) -> None:
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("rb") as file:
            os.fsync(file.fileno())


def _set_aside(hall: DatabaseSettings) -> Path | None:
    """A SQLite file is moved and not read, since it may be replaced for being damaged."""
    if not occupancy.may_hold_a_hall(hall.url):
        return None
    prefix = time.strftime("replaced-%Y-%m-%d-")
    folder = Path(tempfile.mkdtemp(dir=hall.data_dir, prefix=prefix))
    if file := sqlite_path(hall.url):
        for part in _files_of(file):
            shutil.move(part, folder / (SQLITE_FILE + part.name.removeprefix(file.name)))
    else:
        transfer.backup(hall.url, folder / SQLITE_FILE)
    if (hall.data_dir / VERSIONS).is_dir():
        shutil.copytree(hall.data_dir / VERSIONS, folder / VERSIONS)
    for name in (setup.RECORD, setup.RESTORED):
        if (hall.data_dir / name).exists():
            (hall.data_dir / name).rename(folder / name)
    return folder


def _move_files(staged: Path, data_dir: Path) -> None:
    (data_dir / VERSIONS).mkdir(exist_ok=True)
    for version in (staged / VERSIONS).glob("*"):
        shutil.move(version, data_dir / VERSIONS / version.name)
    for name in (setup.RECORD, setup.RESTORED):
        if (data_dir / name).exists():  # From a restore that was cut short.
            (data_dir / name).rename(staged / f"old-{name}")
        if (staged / name).exists():
            (staged / name).rename(data_dir / name)


def _files_of(database: Path) -> list[Path]:
    parts = (Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm"))
    return [part for part in parts if part.exists()]
