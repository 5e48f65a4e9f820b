"""The settings of `serve` that make a hall what it is, as against where it runs.

Each start records them, with copies of the files that they name, for backups to take. A restore
unpacks that record into a folder, from which `serve` takes whatever it is not told otherwise.
"""

import dataclasses
import json
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from letterhall.runtime.errors import StartupError
from letterhall_cli.options import path

# In the data folder.
RECORD = "last-start.zip"
RESTORED = "from-backup"
# In each of those.
SETTINGS = "settings.json"

NAMED_FILES = ("words", "amend")
BY_LIST = (*NAMED_FILES, "alphabet")
CARRIED = (
    *BY_LIST,
    "access",
    "translations",
    "push_host",
    "smtp_url",
    "public_url",
    "mail_from",
    "daily_backups",
)


def record(settings: Any) -> None:
    """The files are copied now, because an edit does not reach the hall before its next start."""
    chosen = {
        field.name: value
        for field in dataclasses.fields(settings)
        if field.name in CARRIED and (value := getattr(settings, field.name)) != field.default
    }
    files: dict[str, Path] = {}
    for setting in chosen.keys() & NAMED_FILES:
        entries, chosen[setting] = chosen[setting], []
        for number, entry in enumerate(entries, start=1):
            name, _, file = entry.partition("=")
            files[copy := f"{setting}/{number}/{Path(file).name}"] = path(file)
            chosen[setting].append(f"{name}={copy}")
    if folder := chosen.get("translations"):
        chosen["translations"] = "translations"
        files |= {"translations": folder}
        files |= {f"translations/{file.name}": file for file in folder.glob("*.po")}

    with tempfile.TemporaryDirectory(dir=settings.data_dir, prefix=".start-") as scratch:
        (draft := Path(scratch, RECORD)).touch(0o600)  # It may hold the mail server's password.
        with zipfile.ZipFile(draft, "w", strict_timestamps=False) as packed:
            packed.writestr(SETTINGS, json.dumps(chosen, indent=2, ensure_ascii=False) + "\n")
            for copy, original in files.items():
                packed.write(original, copy)
        draft.replace(settings.data_dir / RECORD)


def unpack(data_dir: Path) -> None:
    """Raises `BadZipFile` if the folder's record is damaged."""
    with zipfile.ZipFile(data_dir / RECORD) as packed:
        if json.loads(packed.read(SETTINGS)):
            (data_dir / RESTORED).mkdir(0o700)
            packed.extractall(data_dir / RESTORED)
            (data_dir / RESTORED / SETTINGS).chmod(0o600)


def restored_file(data_dir: Path) -> Path:
    return data_dir / RESTORED / SETTINGS


def with_restored(context: click.Context, given: dict[str, Any]) -> dict[str, Any]:
    """A flag or a variable wins. Among word lists, it replaces only the one of the same name."""
    file, merged = restored_file(given["data_dir"]), dict(given)
    if not file.is_file():
        return merged
    for setting, value in _read(context, file).items():
        if setting in BY_LIST:
            named = {entry.partition("=")[0] for entry in given[setting]}
            kept = (entry for entry in value if entry.partition("=")[0] not in named)
            merged[setting] = (*kept, *given[setting])
        elif context.get_parameter_source(setting) is ParameterSource.DEFAULT:
            merged[setting] = value
    return merged


def _read(context: click.Context, file: Path) -> dict[str, Any]:
    """An operator may have edited it. Its paths are relative, so that the folder can be moved."""
    flags = {flag.name: flag for flag in context.command.params if flag.name in CARRIED}
    values, folder = {}, file.parent.absolute()
    try:
        for setting, value in dict(json.loads(file.read_bytes())).items():
            if setting not in flags:
                raise ValueError(f"{setting!r} is none of {', '.join(CARRIED)}.")
            if value is None:  # Or a slip in `access` would open a members' hall.
                raise ValueError(f"{setting!r} is null. Give it a value, or leave it out.")
            values[setting] = flags[setting].type_cast_value(context, value)
    except click.BadParameter as error:
        raise StartupError(f"Cannot use {file}: {error.format_message()}") from None
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise StartupError(f"Cannot use {file}: {error}") from None
    values = {setting: value for setting, value in values.items() if value}
    for setting in values.keys() & NAMED_FILES:
        entries = (entry.partition("=") for entry in values[setting])
        values[setting] = tuple(f"{name}={folder / path(copy)}" for name, _, copy in entries)
    if "translations" in values:
        values["translations"] = folder / values["translations"]
    return values
