"""Migrations, database URLs and transactions."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import select, text

from game_svc.storage import migrate as migrations
from game_svc.storage import schema
from game_svc.storage.engines import database_url as parse_url
from game_svc.storage.engines import open_engine
from letterhall.runtime.errors import StartupError
from tests.game_svc.client import refused
from tests.rules.table import across
from tests.support.processes import Service, free_port


@pytest.fixture
def url(database_url):
    return parse_url(database_url, Path())


@pytest.fixture
def engine(url):
    yield (opened := open_engine(url))
    opened.dispose()


def test_the_migrations_make_just_the_schema_that_the_code_expects(url, engine):
    assert ScriptDirectory(migrations.MIGRATIONS).get_heads() == [str(migrations.FORMAT)]
    migrations.migrate(url)
    with engine.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_replicas_that_start_together_migrate_once(database_url, engine, tmp_path):
    with ExitStack() as stack:
        replicas = [
            stack.enter_context(Service("game", tmp_path, wait=False, database_url=database_url))
            for _ in range(2)
        ]
        for replica in replicas:
            replica.wait_ready()
    with engine.begin() as connection:
        assert len(connection.execute(select(schema.heartbeat)).all()) == 1


def test_a_migration_waits_for_one_under_way_and_a_failed_one_leaves_nothing(
    url, engine, monkeypatch
):
    upgrade, second, steps = migrations.upgrade, [], []

    def upgrade_and_fail_once(connection):
        is_first = not steps
        steps.append("began")
        if is_first:
            second.append(pool.submit(migrations.migrate, url, patience_seconds=60))
        upgrade(connection)
        steps.append("upgraded")
        if is_first:
            raise KeyboardInterrupt

    monkeypatch.setattr(migrations, "upgrade", upgrade_and_fail_once)
    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
        migrations.migrate(url)
    second[0].result()
    assert steps == ["began", "upgraded"] * 2


def test_a_later_releases_database_is_refused_untouched(url, engine):
    migrations.migrate(url)
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '99'"))
    with pytest.raises(StartupError, match="has format 99, and this release"):
        migrations.migrate(url)


def test_a_new_sqlite_file_is_private_and_its_commits_are_durable(tmp_path):
    url = parse_url(None, tmp_path / "new folder")
    migrations.migrate(url)
    assert Path(url.database).stat().st_mode & 0o077 == 0
    with open_engine(url).connect() as connection:
        assert connection.scalar(text("PRAGMA synchronous")) == 2  # FULL
        assert connection.scalar(text("PRAGMA fullfsync")) == 1


@pytest.mark.parametrize("given", ["mysql://h/db", "sqlite://", "sqlite:///:memory:", "hall.db"])
def test_a_url_that_cannot_keep_games_is_refused(given):
    with pytest.raises(StartupError, match="A database URL is"):
        parse_url(given, Path())


def test_an_unreachable_database_is_named_without_its_password():
    url = parse_url(f"postgres://hall:hunter2@127.0.0.1:{free_port()}/hall", Path())
    with pytest.raises(StartupError, match=r"Cannot use postgresql://hall:\*\*\*@") as error:
        migrations.migrate(url)
    assert "hunter2" not in str(error.value)


def test_a_move_that_cannot_be_stored_whole_is_not_stored_at_all(own_club):
    club = own_club
    game, ada, bob = club.crossword("CATSERN", "DOGSERN", rated=True)
    ada.act(game, across("H8", "CAT"))
    bob.act(game, "pass")
    before = ada.view(game)
    # The ratings come last in the transaction, after the game and its journal.
    club.execute(text("ALTER TABLE rating_history RENAME TO elsewhere"))
    with refused("unavailable", "cannot use its storage"):
        ada.act(game, "resign", request_id="again")
    assert ada.view(game) == before
    assert club.rows(schema.ratings) == []

    club.execute(text("ALTER TABLE elsewhere RENAME TO rating_history"))
    assert ada.act(game, "resign", request_id="again")["status"] == "finished"


def test_a_replica_follows_a_database_that_was_put_back(own_club):
    club = own_club
    game, ada, _ = club.crossword("CATSERN", "DOGSERN")
    before, (row,) = ada.view(game), club.rows(schema.games)
    ada.act(game, "pass")
    club.execute(schema.journal.delete().where(schema.journal.c.version > row.version))
    club.execute(schema.games.update().values(row._asdict()))
    assert ada.view(game) == before
    assert ada.act(game, across("H8", "CAT"))["history"][0]["words"] == ["CAT"]
