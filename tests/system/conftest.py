import pytest

from tests.support.api import Player


@pytest.fixture(scope="session")
def ada(hall):
    return Player.guest(hall.url, "Ada")


@pytest.fixture(scope="session")
def bob(hall):
    return Player.guest(hall.url, "Bob")


@pytest.fixture(scope="session")
def cy(hall):
    return Player.guest(hall.url, "Cy")


@pytest.fixture(scope="session")
def watcher(hall):
    return Player(hall.url)
