import random
from contextlib import ExitStack

import pytest

from tests.deploy.api_server import start_api_server
from tests.deploy.manifests import SERVICES, Manifests
from tests.deploy.pods import Pod
from tests.support.processes import fetch


class Cluster:
    """The four pods of an overlay, started and ready to play."""

    def __init__(self, overlay, database_url, folder, stack):
        network = f"127.{random.randint(1, 254)}.{random.randint(1, 254)}"
        addresses = {name: f"{network}.{n}" for n, name in enumerate(SERVICES, 1)}
        names = ",".join(f"IP:{address}" for address in addresses.values())
        manifests = Manifests(overlay, DATABASE_URL=database_url, TLS_NAMES=names)
        self.pods = {}
        for name in SERVICES:
            self.pods[name] = Pod(name, manifests, addresses, folder / name)
            stack.callback(self.pods[name].kill)
        for pod in self.pods.values():
            pod.wait_until(lambda pod=pod: pod.passes("startupProbe"))
            pod.wait_until(lambda pod=pod: pod.passes("readinessProbe"))
        web = self.pods["web"]
        self.url = f"http://{web.host}:{web.ports['http']}"
        web.wait_until(lambda: fetch(f"{self.url}/readyz") is not None)


@pytest.fixture
def start_cluster(postgres_url, tmp_path):
    with ExitStack() as stack:
        yield lambda overlay: Cluster(overlay, postgres_url, tmp_path, stack)


@pytest.fixture(scope="module")
def api_server(tmp_path_factory):
    with start_api_server(tmp_path_factory.mktemp("kubernetes")) as server:
        yield server
