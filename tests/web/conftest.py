import pytest

from tests.support.processes import Service
from tests.web.scripted import ScriptedGameService


@pytest.fixture(scope="session")
def _scripted_service():
    with ScriptedGameService() as service:
        yield service


@pytest.fixture
def game_service(_scripted_service):
    _scripted_service.reset()
    yield _scripted_service
    _scripted_service.gate.set()


@pytest.fixture(scope="session")
def _web(_scripted_service, tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    with Service("web", folder, game_address=_scripted_service.address) as service:
        yield service


@pytest.fixture
def web(_web, game_service):
    """A real front end, shared, before the scripted game service."""
    return _web


@pytest.fixture
def start_web(start_service, game_service):
    return lambda **settings: start_service("web", game_address=game_service.address, **settings)
