"""A whole hall through `db backup` and `db restore`, and the backups that `serve` takes."""

import gzip
import os
import random
import sqlite3
import time
from contextlib import closing

import click
import pytest

from letterhall.runtime.errors import StartupError
from letterhall_cli.backups import archive, setup
from letterhall_cli.backups.daily import DAY_SECONDS, RETRY_SECONDS, DailyBackups
from letterhall_cli.serve import serve
from tests.game_svc.test_commands import contents, run
from tests.support.processes import environment
from tests.support.tools import ROOT
from tests.support.waiting import wait_until

FORMATS = ROOT / "tests" / "game_svc" / "formats"


def folder_of_format(number, folder):
    folder.mkdir()
    (folder / "letterhall.db").write_bytes(
        gzip.decompress((FORMATS / f"{number}.db.gz").read_bytes())
    )
    return folder


def rows_in(folder):
    return contents(f"sqlite:///{folder}/letterhall.db")


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of a hall with games of every kind, whose list is stored beside one that no game uses."""
    data = folder_of_format(1, tmp_path_factory.mktemp("backup") / "data")
    run("accounts", "unban", "Ada", "--data-dir", data)  # Which upgrades it.
    with closing(sqlite3.connect(data / "letterhall.db")) as database:
        versions = [version for (version,) in database.execute("SELECT words_hash FROM games")]
    (data / "word-lists").mkdir()
    for version in (*filter(None, versions), "0" * 64):
        (data / "word-lists" / f"{version}.txt.gz").write_bytes(gzip.compress(b"CAT\n"))
    run("db", "backup", data.parent / "friday.db", "--data-dir", data)
    return data.parent / "friday.db"


def test_a_restore_brings_every_row_and_the_versions_that_games_use(backup, database_url, tmp_path):
    run("db", "restore", backup, "--data-dir", tmp_path / "new", "--database-url", database_url)
    assert without_note(contents(database_url)) == without_note(rows_in(backup.parent / "data"))
    versions = {path.name for path in (backup.parent / "data" / "word-lists").iterdir()}
    restored = {path.name for path in (tmp_path / "new" / "word-lists").iterdir()}
    assert restored == versions - {f"{'0' * 64}.txt.gz"} != set()
    assert (tmp_path / "new").stat().st_mode & 0o077 == 0


def without_note(rows):
    """The time of the last backup is written in a hall once the backup is whole."""
    return {table: [r for r in each if "last_backup" not in r] for table, each in rows.items()}


def test_a_hall_is_replaced_only_on_request_and_is_kept(backup, database_url, tmp_path):
    where = ("--data-dir", tmp_path, "--database-url", database_url)
    run("db", "restore", backup, *where)
    fresh = contents(database_url)
    run("accounts", "reset-password", "Ada", *where)
    changed = contents(database_url)
    with pytest.raises(StartupError, match=r"already.*--replace"):
        run("db", "restore", backup, *where)
    assert contents(database_url) == changed != fresh

    said = run("db", "restore", backup, "--replace", *where)
    (aside,) = tmp_path.glob("replaced-*")
    assert str(aside) in said
    assert (contents(database_url), rows_in(aside)) == (fresh, changed)
    assert list((aside / "word-lists").iterdir())


def test_a_ruined_database_is_set_aside_unread(backup, tmp_path):
    (tmp_path / "letterhall.db").write_bytes(b"ruined" * 1000)
    with pytest.raises(StartupError, match="--replace"):
        run("db", "restore", backup, "--data-dir", tmp_path)
    run("db", "restore", backup, "--data-dir", tmp_path, "--replace")
    assert next(tmp_path.glob("replaced-*/letterhall.db")).read_bytes() == b"ruined" * 1000
    assert rows_in(tmp_path)["games"]


def test_a_bad_file_is_named_for_what_it_is_and_changes_nothing(backup, tmp_path):
    good, data = backup.read_bytes(), folder_of_format(1, tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = everything_in(data)
    for content, saying in [
        (b"", "is empty"),
        (good[:50], "cut short"),
        (good[:-1], "cut short"),
        (good[: len(good) // 2], "cut short"),
        (good.replace(b"Ada", b"Adb"), "is damaged"),
        (good.replace(b"backup_seal", b"backup_seam"), "is damaged"),
        (good[:8192] + bytes(len(good) - 8192), "is damaged"),
        (gzip.compress(good, 1), "not a Letterhall backup.*compressed"),
        ((tmp_path / "other.db").read_bytes(), "SQLite database, but not"),
    ]:
        (tmp_path / "bad.db").write_bytes(content)
        with pytest.raises(StartupError, match=saying):
            run("db", "restore", tmp_path / "bad.db", "--data-dir", data, "--replace")
    with pytest.raises(StartupError, match="There is no file"):
        run("db", "restore", tmp_path, "--data-dir", data, "--replace")
    assert everything_in(data) == before


def test_a_flipped_bit_is_noticed_unless_it_is_in_unused_space(backup, tmp_path):
    good, rng, noticed = backup.read_bytes(), random.Random(1), 0
    rows, files = contents(f"sqlite:///{backup}"), list(archive.files_in(backup))
    used = [place for place in range(0, len(good), 7) if good[place]]
    for place in rng.sample(used, 40):
        (file := tmp_path / "flipped.db").write_bytes(good)
        with file.open("r+b") as opened:
            opened.seek(place)
            opened.write(bytes([good[place] ^ 1 << rng.randrange(8)]))
        try:
            archive.verify(file)
        except StartupError:
            noticed += 1
        else:
            assert (contents(f"sqlite:///{file}"), list(archive.files_in(file))) == (rows, files)
    assert noticed > 20


def test_a_backup_writes_only_its_own_kinds_of_file(tmp_path):
    file = folder_of_format(1, tmp_path / "old") / "letterhall.db"
    archive.seal(file, [("../beside", b"text")], 1)
    with pytest.raises(StartupError, match="does not know"):
        run("db", "restore", file, "--data-dir", tmp_path / "new")
    assert not list((tmp_path / "new").iterdir())


def test_a_backup_of_the_first_release_restores(tmp_path):
    """Its `db backup` wrote the fixture of format 1."""
    file = folder_of_format(1, tmp_path / "old") / "letterhall.db"
    before = file.read_bytes()
    run("db", "restore", file, "--data-dir", tmp_path / "restored")
    run("db", "copy", file, f"{tmp_path}/copied/")
    assert rows_in(tmp_path / "restored") == rows_in(tmp_path / "copied")
    assert rows_in(tmp_path / "restored")["games"]
    assert file.read_bytes() == before


def test_a_backup_leaves_an_older_database_as_it_is(tmp_path):
    data = folder_of_format(1, tmp_path / "data")
    before = rows_of_file(data / "letterhall.db")
    run("db", "backup", tmp_path / "before-upgrade.db", "--data-dir", data)
    assert rows_of_file(data / "letterhall.db") == before


def rows_of_file(file):
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


@pytest.mark.parametrize(
    ("edited", "saying"),
    [
        ('{"access": null}', "'access' is null"),
        ('{"access": "member"}', "--access"),
        ('{"daily_backups": Infinity}', "infinity"),
        ('{"port": 80}', "'port' is none of"),
        ('{"access": "members",}', "line 1"),
    ],
)
def test_a_slip_in_the_restored_settings_is_named(tmp_path, edited, saying):
    (file := setup.restored_file(tmp_path)).parent.mkdir()
    file.write_text(edited)
    with pytest.raises(StartupError, match=f"settings.json.*{saying}"):
        setup.with_restored(click.Context(serve), {"data_dir": tmp_path})


def test_each_day_adds_a_backup_and_the_oldest_goes_only_after_a_success(tmp_path, capfd):
    data, folder, now = tmp_path / "data", tmp_path / "backups", time.time()
    folder.mkdir()
    old = [folder / f"daily-2020-01-0{day}-120000.db" for day in (1, 2, 3)]
    for file in (*old, folder / "mine.db"):
        file.touch()
        os.utime(file, (now - 60, now - 60))
    (folder / ".daily-2020-01-04-120000.db-cut-short").mkdir()
    backups = DailyBackups(folder, 3, environment(data_dir=data))

    def is_tried_at(moment):
        backups.tick(moment)
        was_started = backups.is_running
        wait_until(lambda: backups.tick(moment) or not backups.is_running)
        return was_started

    assert not is_tried_at(now)
    now += DAY_SECONDS
    assert is_tried_at(now)
    said = capfd.readouterr().err
    assert "There is no database" in said
    assert "daily backup failed" in said
    assert sorted(folder.iterdir()) == [*old, folder / "mine.db"]

    folder_of_format(1, data)
    assert not is_tried_at(now + 60)
    assert is_tried_at(now + RETRY_SECONDS)
    *kept, newest, mine = sorted(folder.iterdir())
    assert (kept, mine.name) == (old[1:], "mine.db")
    assert archive.verify(newest)
    assert not is_tried_at(now + DAY_SECONDS - 60)
