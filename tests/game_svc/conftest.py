from contextlib import ExitStack

import pytest

from game_svc.clients import ai, lexicon, word_checks
from tests.game_svc.client import PATIENCE_SECONDS
from tests.game_svc.club import Club
from tests.support.deals import seed_of
from tests.support.processes import Service


@pytest.fixture(scope="session")
def open_club(lexicon_service, tmp_path_factory, with_ai_cache):
    """`open_club(url, **settings)`, with the real lexicon and AI services behind it."""
    settings = {"lexicon_address": lexicon_service.address, "ai_think_seconds": 0.05}
    with (
        Service("ai", with_ai_cache(tmp_path_factory.mktemp("ai")), **settings) as ai_service,
        pytest.MonkeyPatch.context() as patch,
    ):
        # On a loaded machine, a slow answer must not count as an outage.
        patch.setattr(ai, "TIMEOUT_SECONDS", PATIENCE_SECONDS)
        patch.setattr(ai, "JUDGE_SECONDS", PATIENCE_SECONDS)
        patch.setattr(ai, "PROBE_SECONDS", PATIENCE_SECONDS)
        patch.setattr(lexicon, "TIMEOUT_SECONDS", PATIENCE_SECONDS)
        patch.setattr(word_checks, "ANSWER_SECONDS", PATIENCE_SECONDS)
        patch.setattr(lexicon, "PROBE_SECONDS", PATIENCE_SECONDS)
        yield lambda url, **more: Club(url, lexicon_service.address, ai_service.address, **more)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def club(request, open_club, tmp_path_factory):
    """On each kind of database in turn. A module's tests share it."""
    with ExitStack() as stack:
        url = f"sqlite:///{tmp_path_factory.mktemp('club') / 'club.db'}"
        if request.param == "postgresql":
            postgres = request.getfixturevalue("postgres")
            url = postgres.create_database()
            stack.callback(postgres.drop_database, url)
        yield stack.enter_context(open_club(url))


@pytest.fixture(autouse=True)
def _seed_the_shared_club(request):
    if "club" in request.fixturenames:
        request.getfixturevalue("club").rng.seed(seed_of(request.node))


@pytest.fixture
def own_club(open_club, database_url):
    """As `club`, but empty and the test's alone."""
    with open_club(database_url) as opened:
        yield opened
