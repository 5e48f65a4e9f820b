"""`letterhall db` and `letterhall accounts`, run beside a live hall."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import Engine, event, select

from game_svc.storage import schema
from game_svc.storage.engines import database_url, open_snapshot_engine
from letterhall.runtime.errors import StartupError
from letterhall_cli.main import letterhall as command
from tests.game_svc.client import PASSWORD, column, refused
from tests.rules.table import across
from tests.support.processes import letterhall

RACKS = "CATSERN", "DOGSERN"


def run(*arguments, input=None):
    arguments = [str(argument) for argument in arguments]
    result = CliRunner().invoke(command, arguments, input=input, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout.strip()


def contents(url):
    engine = open_snapshot_engine(database_url(url, Path()))
    with engine.connect() as connection:
        tables = schema.metadata.sorted_tables
        rows = {t.name: sorted(map(repr, connection.execute(select(t)))) for t in tables}
    engine.dispose()
    return rows


def test_a_backup_is_of_one_moment_and_play_goes_on_from_it(club, open_club, tmp_path):
    game, ada, bob = club.crossword(*RACKS, clock={"bank_seconds": 60})
    ada.act(game, across("H8", "CAT"))
    before, rows = bob.view(game), contents(club.url)
    file, moved = tmp_path / "friday 100%?.db", []

    def move_during_the_backup(connection, cursor, statement, *others):
        if statement.startswith("INSERT INTO games") and not moved:
            moved.append(bob.act(game, "pass"))

    event.listen(Engine, "before_cursor_execute", move_during_the_backup)
    try:
        said = run("db", "backup", file, "--database-url", club.url)
    finally:
        event.remove(Engine, "before_cursor_execute", move_during_the_backup)
    assert said == f"Saved 1 game to {file}."
    assert moved[0]["turn"] == 2
    assert list(tmp_path.iterdir()) == [file]
    assert file.stat().st_mode & 0o077 == 0

    run("db", "copy", file, f"{tmp_path}/restored/")
    url = f"sqlite:///{tmp_path}/restored/letterhall.db"
    assert contents(url) == rows
    with open_club(url, now_ms=club.now_ms + 10**8) as restored:
        view = bob.on(restored).view(game)
        assert (view["rack"], view["seats"]) == (before["rack"], before["seats"])
        assert bob.on(restored).act(game, across("K8", "S"))["turn"] == 2


def test_a_copy_refuses_to_overwrite_or_to_read_what_is_no_hall(club, tmp_path):
    club.guest()
    run("db", "backup", tmp_path / "good.db", "--database-url", club.url)
    (tmp_path / "notes.txt").write_text("Not a database, though long enough to be taken for one.")
    (tmp_path / "empty.db").touch()
    rows, target = contents(club.url), tmp_path / "target.db"
    for arguments, saying in [
        (("copy", tmp_path / "good.db", club.url), "is in use"),
        (("copy", tmp_path / "good.db", tmp_path / "notes.txt"), "not a database"),
        (("copy", tmp_path / "notes.txt", target), "not a database"),
        (("copy", tmp_path / "empty.db", target), "not a Letterhall database"),
        (("copy", tmp_path / "absent.db", target), "There is no database"),
        (("backup", tmp_path / "good.db", "--database-url", club.url), "exists"),
        (("backup", tmp_path / "no" / "b.db", "--database-url", club.url), "no folder"),
    ]:
        with pytest.raises(StartupError, match=saying):
            run("db", *arguments)
    assert contents(club.url) == rows
    assert {path.name for path in tmp_path.iterdir()} == {"good.db", "notes.txt", "empty.db"}


def test_a_reset_password_signs_the_account_out_at_once(club):
    ada = club.account()
    with ada.watching(my_games={}) as live:
        live.next()
        password = run("accounts", "reset-password", ada.name, "--database-url", club.url)
        with refused("unauthenticated"):
            live.next()
    with refused("unauthenticated"):
        club.anyone.SignIn(name=ada.name, password=PASSWORD)
    club.anyone.SignIn(name=ada.name, password=password)

    chosen = ("accounts", "reset-password", ada.name, "--password-stdin")
    assert "chosen" not in run(*chosen, "--database-url", club.url, input="a chosen one\r\n")
    club.anyone.SignIn(name=ada.name, password="a chosen one")


def test_a_ban_ends_sessions_frees_seats_and_hides_the_rating_until_it_is_lifted(club):
    game, ada, bob = club.crossword(*RACKS, rated=True)
    ada.act(game, across("H8", "CAT"))
    bob.act(game, "pass")
    bob.act(game, "resign")
    table = ada.create(listed=True)

    def leaders():
        return column(club.anyone.GetLeaderboard(rules="letterio")["leaders"], "player")

    assert run("accounts", "ban", ada.name, "--database-url", club.url) == f"{ada.name} is banned."
    with refused("unauthenticated"):
        ada.GetMe()
    with refused("forbidden", "banned"):
        club.anyone.SignIn(name=ada.name, password=PASSWORD)
    assert (leaders(), bob.view(table)["status"]) == ([bob.player], "abandoned")

    run("accounts", "unban", ada.name, "--database-url", club.url)
    club.anyone.SignIn(name=ada.name, password=PASSWORD)
    assert leaders() == [ada.player, bob.player]


def test_an_operators_mistake_is_one_line(tmp_path):
    result = letterhall("accounts", "ban", "Ada", data_dir=tmp_path)
    assert result.returncode != 0
    assert result.stderr == f"Error: There is no database at {tmp_path}/letterhall.db.\n"
