"""How tables use the queue: what a move writes, other features' jobs, and the last release's."""

from contextlib import contextmanager

from sqlalchemy import Engine, event, text

from game_svc.jobs.kind import JobKind
from game_svc.model.job import LEASE_MS, Job
from game_svc.storage import schema
from tests.game_svc.client import refused
from tests.rules.table import across
from tests.support.waiting import wait_until

RACKS = "CATSERN", "DOGSERN"
DAY = 86_400


@contextmanager
def statements_about(game):
    seen = []

    def note(connection, cursor, statement, parameters, *others):
        if game in str(parameters):
            seen.append(" ".join(statement.split()[:3]))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        event.remove(Engine, "before_cursor_execute", note)


def test_a_timed_move_between_people_who_are_looking_writes_no_job(club):
    game, ada, bob = club.crossword(*RACKS, clock={"bank_seconds": 600})
    with ada.watching(game), bob.watching(game):
        wait_until(lambda: len(club.rows(schema.presence, game_id=game)) == 2)
        ada.act(game, "pass")
        with statements_about(game) as seen:
            bob.act(game, across("H8", "DOG"), turn=1)
    assert [s for s in seen if "SELECT" not in s] == ["UPDATE games SET", "INSERT INTO journal"]


def test_a_tables_job_goes_when_it_is_no_longer_needed(club):
    ada = club.guest()
    game = ada.create(opponents=["normal", "open"])
    assert [row.kind for row in club.rows(schema.jobs, key=game)] == ["expiry"]
    bob = club.guest()
    bob.JoinGame(game_id=game)
    for player in (ada, bob):
        player.StartGame(game_id=game)
    club.wait_for_no_row(schema.jobs, key=game)
    assert club.stored(game).due is None


def test_a_feature_adds_jobs_to_the_transaction_that_stores_a_table(own_club):
    club, hall, told = own_club, own_club.replica.hall, []

    def at_the_end(before, after):
        if after.is_over and not before.is_over:
            yield Job("result", after.id, after.updated_at_ms)

    async def tell(job):
        told.append(club.stored(job.key).status)

    hall.jobs.add(JobKind("result", tell, room=1))
    hall.store.consequences.append(at_the_end)
    game, ada, bob = club.crossword(*RACKS, rated=True)
    ada.act(game, "pass")
    bob.act(game, across("H8", "DOG"))
    club.execute(text("ALTER TABLE rating_history RENAME TO elsewhere"))
    with refused("unavailable"):
        ada.act(game, "resign")
    assert (club.rows(schema.jobs, key=game), told) == ([], [])

    club.execute(text("ALTER TABLE elsewhere RENAME TO rating_history"))
    ada.act(game, "resign")
    club.wait_for_no_row(schema.jobs, key=game)
    assert told == ["finished"]


def test_work_that_a_replica_of_format_1_left_is_done_once_its_lease_is_out(own_club):
    club = own_club
    ended, ada, _ = club.crossword(*RACKS)
    ada.act(ended, across("H8", "CAT"))
    ada.act(ended, "resign")
    waiting = ada.create()
    with club.ai.down():
        thinking, _ = club.crossword(*RACKS, players=[ada, "normal"])
        ada.act(thinking, across("H8", "CAT"))
        club.replica.stop()
    # What such a replica writes, and nothing more.
    leased = {"leased_until_ms": club.now_ms + LEASE_MS}
    club.execute(schema.jobs.delete())
    club.execute(schema.review_queue.insert().values(game_id=ended, asked_at_ms=0, **leased))
    club.replica = club.add_replica()
    wait_until(lambda: club.rows(schema.jobs, kind="upkeep"))
    assert not [job for job in club.rows(schema.jobs) if job.key]  # Only the standing ones.

    club.wait(LEASE_MS / 1000)
    club.wait_for_stored(thinking, lambda table: table.game.turn == 2)
    club.wait_for_no_row(schema.review_queue)
    assert len(club.rows(schema.analyses, game_id=ended)) == 1
    club.wait(7 * DAY)
    club.wait_for_stored(waiting, lambda table: table.closed)


def test_a_replica_of_format_1_can_find_the_work_that_this_one_makes_due(club):
    game, ada = club.crossword(*RACKS, players=[None, "normal"])
    with club.ai.holding("ChooseMove"):
        ada.act(game, across("H8", "CAT"))
        (row,) = club.rows(schema.games, id=game)
    assert (row.due_work, row.due_at_ms) == ("computer_turn", club.now_ms)
    assert club.rows(schema.games, id=ada.create())[0].due_work == "expiry"
