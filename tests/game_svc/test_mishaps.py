"""A database that is removed, read-only or lax, and which part the service says is down."""

import shutil
from pathlib import Path

import pytest
from sqlalchemy import text

from game_svc.storage.engines import database_url as parse_url
from game_svc.storage.engines import open_engine, sqlite_path
from game_svc.storage.migrate import migrate
from tests.game_svc.client import refused
from tests.support.processes import free_port, is_serving, letterhall
from tests.support.waiting import wait_until

RACKS = "CATSERN", "DOGSERN"
PARTS = "database", "lexicon", "ai"
# A SQLite file whose header asks for a later writer is read-only, even to root.
WRITE_VERSION_OFFSET = 18


def wait_until_down(club, *down):
    def is_so():
        names = {f"letterhall.play.{part}": part not in down for part in PARTS}
        names["letterhall.play"] = not down
        return all(is_serving(club.address, name) == up for name, up in names.items())

    wait_until(is_so, f"the health of a hall without {down}")


def set_default(url, setting):
    engine = open_engine(url)
    with engine.begin() as connection:
        connection.execute(text(f"ALTER DATABASE {url.database} SET {setting}"))
    engine.dispose()


def test_health_says_which_part_is_down(open_club, tmp_path):
    with open_club(f"sqlite:///{tmp_path}/hall.db") as club:
        wait_until_down(club)
        with club.ai.down():
            wait_until_down(club, "ai")
        with club.lexicon.down():
            wait_until_down(club, "lexicon")
        club.execute(text("ALTER TABLE heartbeat RENAME TO elsewhere"))
        wait_until_down(club, "database")
        club.execute(text("ALTER TABLE elsewhere RENAME TO heartbeat"))
        wait_until_down(club)


@pytest.mark.parametrize("is_replaced", [False, True])
def test_no_move_is_confirmed_into_a_removed_file(open_club, tmp_path, capsys, is_replaced):
    folder = tmp_path / "data"
    with open_club(f"sqlite:///{folder}/hall.db") as club:
        game, ada, bob = club.crossword(*RACKS)
        ada.act(game, "pass")
        shutil.copytree(folder, tmp_path / "copy")
        shutil.rmtree(folder)
        if is_replaced:
            (tmp_path / "copy").rename(folder)
        for _ in range(2):
            with refused("unavailable", "cannot use its storage"):
                bob.act(game, "pass", turn=1, request_id="again")
        wait_until_down(club, "database")
    assert f"{folder}/hall.db" in capsys.readouterr().err


def test_the_service_refuses_to_start_on_a_read_only_database(database_url, tmp_path):
    migrate(url := parse_url(database_url, Path()))
    if path := sqlite_path(url):
        with path.open("r+b") as file:
            file.seek(WRITE_VERSION_OFFSET)
            file.write(b"\x03")
    else:
        set_default(url, "default_transaction_read_only = on")
    ports = {"port": free_port(), "metrics_port": free_port()}
    result = letterhall("run", "game", database_url=database_url, data_dir=tmp_path, **ports)
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    assert "Cannot" in line
    assert "readonly" in line.replace("-", "")


@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_a_commit_waits_for_the_disk_whatever_the_servers_default(postgres_url, default, used):
    set_default(url := parse_url(postgres_url, Path()), f"synchronous_commit = {default}")
    engine = open_engine(url)
    with engine.connect() as connection:
        assert connection.scalar(text("SHOW synchronous_commit")) == used
    engine.dispose()
