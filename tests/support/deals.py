"""Seeds every deal by the name of its test, or of the shared fixture that makes it."""

import json
import os
import tempfile
import uuid
from pathlib import Path

import pytest

from tests.support.startup import seeded_luck

# Another value deals every test another hand, to find those that hold only for their own.
SALT = os.environ.get("LETTERHALL_DEALS", "")


def pytest_configure(config):
    if config.getoption("numprocesses", None):
        return  # This process only starts workers, which must not be taken for services.
    folder = tempfile.TemporaryDirectory(prefix="letterhall-deals-")
    config.add_cleanup(folder.cleanup)
    os.environ[seeded_luck.ORDER_VARIABLE] = str(Path(folder.name, "order.json"))
    paths = [str(Path(seeded_luck.__file__).parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    order_deal("")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    order_deal(seed_of(item))


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef):
    if fixturedef.scope == "function":
        return (yield)
    interrupted = seeded_luck.read_order()
    order_deal(fixturedef.argname + SALT)
    try:
        return (yield)
    finally:
        _write(interrupted)


@pytest.fixture
def deal(request):
    """Chooses the test's next deals, in any hall.

    `deal(racks=["RETAINS", "QUIZ?ED"])` gives the first seats their tiles, and `bag="XYZ"` the bag.
    `deal(board=["ABCDE", ...])` lays out Letterpress. `deal(seed=2)` is another fair deal, and with
    `lots=False` the players move in the order in which they sit, the host first.
    """
    return lambda seed=None, **choices: order_deal(
        seed_of(request.node) if seed is None else seed, **choices
    )


def seed_of(test):
    return test.name + SALT


def order_deal(seed, *, lots=True, **tiles):
    if "bag" in tiles:
        tiles["bag"] = "".join(sorted(tiles["bag"]))
    _write({"seed": seed, "lots": lots, "tiles": tiles})


def _write(order):
    path = Path(os.environ[seeded_luck.ORDER_VARIABLE])
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(order | {"id": uuid.uuid4().hex}))
    draft.replace(path)
