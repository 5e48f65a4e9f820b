"""Fixtures for real databases and real processes. In CI, a skipped test is a failed one."""

import gc
import itertools
import os
from contextlib import ExitStack

import pytest

from tests.support.api import Player
from tests.support.cases import ABSENT
from tests.support.postgres import LocalPostgres, NoPostgres
from tests.support.processes import Hall, Service, letterhall

pytest_plugins = ["tests.support.deals"]


def fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("LETTERHALL_STRICT") and not hasattr(report, "wasxfail"):
        reason = report.longrepr[-1]
        # The outside test data is not ours to publish, so a hosted runner has to do without it.
        if not (os.environ.get("LETTERHALL_CASES") == "none" and ABSENT in reason):
            report.outcome, report.longrepr = "failed", f"CI may skip no test. {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a worker often waits for a server."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """The collected tests never become garbage, so the collector need not walk them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def with_ai_cache(tmp_path_factory):
    """Gives a data folder the run's one AI cache, so that only the first AI has to fill it."""
    own = tmp_path_factory.getbasetemp()
    cache = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "ai-cache"
    cache.mkdir(exist_ok=True)

    def with_ai_cache(data_dir):
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        (data_dir / "ai-cache").symlink_to(cache)
        return data_dir

    return with_ai_cache


@pytest.fixture(scope="session")
def postgres():
    """The session's one server. A test that stops it must start it again."""
    try:
        server = LocalPostgres()
    except NoPostgres as reason:
        pytest.skip(str(reason))
    with server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """A new, empty PostgreSQL database."""
    url = postgres.create_database()
    yield url
    postgres.drop_database(url)


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """A new, empty database of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'test.db'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture(scope="session")
def hall(tmp_path_factory, with_ai_cache):
    """One `letterhall serve` without rate limits, for every test that leaves it running."""
    folder = with_ai_cache(tmp_path_factory.mktemp("hall") / "data").parent
    with Hall(folder, "--no-rate-limits") as running:
        yield running


@pytest.fixture(scope="session")
def hall_admin(hall):
    account = Player.account(hall.url)
    letterhall("accounts", "promote", account.name, data_dir=hall.data_dir).check_returncode()
    return account


@pytest.fixture
def start_hall(tmp_path, with_ai_cache):
    """Starts a hall of the test's own: `start_hall(*flags, **settings)`."""
    folders = (with_ai_cache(tmp_path / f"hall-{n}" / "data").parent for n in itertools.count())
    with ExitStack() as stack:
        yield lambda *flags, **settings: stack.enter_context(
            Hall(next(folders), *flags, **settings)
        )


@pytest.fixture
def start_service(tmp_path):
    """Starts one service of the test's own: `start_service("ai", **settings)`."""
    with ExitStack() as stack:
        yield lambda name, **settings: stack.enter_context(Service(name, tmp_path, **settings))


@pytest.fixture(scope="session")
def lexicon_service(tmp_path_factory):
    """One lexicon service with the standard list, for every test that leaves it running."""
    with Service("lexicon", tmp_path_factory.mktemp("lexicon")) as running:
        yield running
