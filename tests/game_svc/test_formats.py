"""A database of each format there has been opens whole, on both kinds of database."""

import gzip
import json
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from game_svc.storage import migrate, schema
from game_svc.storage.engines import database_url as parse_url
from game_svc.storage.engines import open_engine, sqlite_path, sqlite_url
from tests.game_svc.client import PASSWORD, Client, is_over, refused
from tests.game_svc.test_commands import contents, run
from tests.rules.table import across

FOLDER = Path(__file__).with_name("formats")
# Their rows mean nothing once the replicas that wrote them have stopped.
PASSING = ("replicas", "presence")


def restore(number, url, folder):
    """PostgreSQL gets the rows at the old format too, so that its migrations meet them."""
    file = sqlite_path(url) or folder / "old.db"
    file.write_bytes(gzip.decompress((FOLDER / f"{number}.db.gz").read_bytes()))
    if sqlite_path(url):
        return
    source, target, old = open_engine(sqlite_url(file)), open_engine(url), MetaData()
    with source.begin() as reading, target.begin() as writing:
        migrate.upgrade(writing, str(number))
        old.reflect(reading)
        for table in (each for each in old.sorted_tables if each.name not in PASSING):
            rows = reading.execute(select(table)).mappings().all()
            assert rows, f"the fixture has nothing in {table.name}"
            writing.execute(table.delete())
            writing.execute(table.insert(), rows)
    source.dispose()
    target.dispose()


def as_far_as(old, new):
    """`new` without the keys that a later release has added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("number", range(1, migrate.FORMAT + 1))
def test_an_old_database_gives_its_old_replies_and_play_goes_on(
    number, database_url, open_club, tmp_path
):
    restore(number, parse_url(database_url, Path()), tmp_path)
    recorded = json.loads(gzip.decompress((FOLDER / f"{number}.json.gz").read_bytes()))
    with open_club(database_url, now_ms=recorded["now_ms"]) as club:
        seated = {}
        for old in recorded["replies"]:
            client = Client(club, old["token"])
            reply = getattr(client, old["call"])(**old["fields"])
            if number == 1 and old["call"] == "GetGame" and old["token"] is None:
                old["reply"]["rematch_id"] = None  # It let a watcher into a private rematch.
            assert as_far_as(old["reply"], reply) == old["reply"]
            if number == 1 and old["call"] == "ListMyGames":
                assert not any(game["unread_chat"] for game in reply["games"])
            if old["call"] == "GetGame" and reply["you"] is not None:
                seated.setdefault(reply["id"], []).append(client)

        assert club.anyone.SignIn(name="Ada", password=PASSWORD)["player"]["registered"]
        with refused("forbidden", "banned"):
            club.anyone.SignIn(name="Banned", password=PASSWORD)
        ada, sent = Client(club, recorded["repeat"]["token"]), recorded["repeat"]["fields"]
        game = sent.pop("game_id")
        assert ada.act(game, across("H8", "CAT"), **sent) == ada.view(game)

        (computers,) = club.rows(schema.jobs, kind="computer_turn")
        assert len(club.rows(schema.jobs, kind="review")) == 1
        unbegun = {row.id for row in club.rows(schema.games, standing=None)}
        assert {row.key for row in club.rows(schema.jobs, kind="expiry")} == unbegun
        club.wait(6)
        club.wait_for_stored(computers.key, lambda table: table.game.turn == 2)
        club.wait_for_no_row(schema.review_queue)
        club.wait_for_no_row(schema.jobs, kind="review")
        for row in club.rows(schema.games, status="playing"):
            for player in seated[row.id]:
                while not is_over(view := player.view(row.id)) and can_resign(view):
                    player.act(row.id, "resign")
        for row in club.rows(schema.games):
            assert row.standing is None or club.anyone.ExportGame(game_id=row.id)["content"]


def test_the_commands_read_a_database_of_format_1(database_url, tmp_path):
    def format_of(url):
        engine = open_engine(url)
        with engine.begin() as connection:
            found = migrate.stored_format(connection)
        engine.dispose()
        return found

    restore(1, url := parse_url(database_url, Path()), tmp_path)
    backup, copy = tmp_path / "backup.db", tmp_path / "copy.db"
    run("db", "backup", backup, "--database-url", database_url)
    run("db", "copy", backup, copy)
    assert [format_of(each) for each in (url, sqlite_url(backup))] == [1, 1]

    with pytest.raises(AssertionError, match="No account is named"):
        run("accounts", "unban", "Nobody", "--database-url", database_url)
    assert format_of(url) == 1
    run("accounts", "unban", "Ada", "--database-url", database_url)
    assert contents(database_url) == contents(f"sqlite:///{copy}")
    assert run("accounts", "ban", "Ada", "--database-url", database_url) == "Ada is banned."


def can_resign(view):
    return not view["seats"][view["you"]]["left"]
