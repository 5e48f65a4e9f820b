import contextlib
import json
import os
import re
import subprocess
from urllib.parse import urlencode

import pytest
import yaml

from tests.deploy.api_server import TOKEN
from tests.deploy.manifests import DEPLOY, SERVICES
from tests.support.api import Player, Refused
from tests.support.games import play_the_computer
from tests.support.processes import Process, fetch, free_port
from tests.support.tools import require_program

pytestmark = pytest.mark.heavy

MONITORING = DEPLOY / "monitoring"
(ALERTS,) = (g["rules"] for g in yaml.safe_load((MONITORING / "alerts.yml").read_text())["groups"])
PANELS = json.loads((MONITORING / "grafana" / "dashboard.json").read_text())["panels"]
SELECTOR = re.compile(r"\b(?:letterhall_\w+|process_\w+|up)\b(?:\{[^}]*\})?")


def grouped_by(query):
    return set(re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", query))))


@pytest.mark.parametrize(
    "arguments",
    ["test rules alerts_test.yml", "check config prometheus.yml"],
)
def test_promtool_agrees(arguments):
    command = [require_program("promtool"), *arguments.split()]
    result = subprocess.run(command, cwd=MONITORING, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_each_legend_names_the_labels_that_its_query_keeps():
    for target in (target for panel in PANELS for target in panel.get("targets", ())):
        named = set(re.findall(r"{{(\w+)}}", target["legendFormat"]))
        assert named == grouped_by(target["expr"]) - {"le"}


def test_every_alert_has_a_test_and_a_line_of_runbook():
    tests = yaml.safe_load((MONITORING / "alerts_test.yml").read_text())["tests"]
    assert [alert["alert"] for alert in ALERTS] == [test["name"] for test in tests]
    assert all(alert["annotations"]["runbook"] for alert in ALERTS)


def scraping_the_cluster(api_server, pods):
    """Our settings for Kubernetes, where Prometheus asks the API server for the pods."""
    for name, pod in pods.items():
        api_server.record(f"{name}-1", pod)
    config = yaml.safe_load((MONITORING / "prometheus-kubernetes.yml").read_text())
    config["scrape_configs"][0]["kubernetes_sd_configs"][0] |= {
        "api_server": api_server.url,
        "authorization": {"credentials": TOKEN},
        "tls_config": {"ca_file": str(api_server.cert)},
    }
    return config


def scraping_compose(pods):
    """Our settings for the compose file, with these pods in place of what DNS would find."""
    config = yaml.safe_load((MONITORING / "prometheus.yml").read_text())
    (job,) = config["scrape_configs"]
    (dns,) = job.pop("dns_sd_configs")
    job["static_configs"] = [
        {"targets": [f"{pods[name].host}:{dns['port']}"], "labels": {"__meta_dns_name": name}}
        for name in dns["names"]
    ]
    return config


class Prometheus(Process):
    def __init__(self, config, folder):
        config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
        config["rule_files"] = [str(MONITORING / name) for name in config["rule_files"]]
        folder.mkdir()
        (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
        self._address = f"127.0.0.1:{free_port()}"
        command = [
            *(require_program("prometheus"), f"--web.listen-address={self._address}"),
            f"--config.file={folder / 'prometheus.yml'}",
            f"--storage.tsdb.path={folder / 'series'}",
        ]
        super().__init__(command, os.environ, folder / "prometheus.log")

    def query(self, expression):
        parameters = urlencode({"query": expression.replace("$__rate_interval", "1m")})
        reply = fetch(f"http://{self._address}/api/v1/query?{parameters}")
        return json.loads(reply)["data"]["result"] if reply else None

    def wait_for_every_service(self):
        def services_up():
            return [found["metric"]["service"] for found in self.query("up == 1") or ()]

        self.wait_until(lambda: sorted(services_up()) == sorted(SERVICES))


def test_a_real_prometheus_finds_the_series_of_every_query(start_cluster, api_server, tmp_path):
    cluster = start_cluster("small")
    panel_queries = {target["expr"] for panel in PANELS for target in panel.get("targets", ())}
    alert_queries = {alert["expr"] for alert in ALERTS}
    # A quiet alert gives no result, so it is each selector in it that must.
    missing = panel_queries | set(SELECTOR.findall("\n".join(panel_queries | alert_queries)))

    def all_found():
        missing.difference_update([query for query in missing if prometheus.query(query)])
        return not missing

    def wrongly_grouped():
        """Grouping by a label that does not exist still gives a result, with no name on it."""
        queries = panel_queries | alert_queries
        return [query for query in queries if not grouped_by(query) <= labels_of(query)]

    def labels_of(query):
        series = prometheus.query(SELECTOR.findall(query)[0])
        return {label for found in series for label in found["metric"]}

    with (
        Prometheus(scraping_the_cluster(api_server, cluster.pods), tmp_path / "one") as prometheus,
        Prometheus(scraping_compose(cluster.pods), tmp_path / "other") as as_in_compose,
    ):
        play_the_computer(cluster.url)
        as_in_compose.wait_for_every_service()
        prometheus.wait_for_every_service()
        assert [query for query in alert_queries if prometheus.query(query) is None] == []

        # Only a failure makes the series of failed requests.
        game = cluster.pods["game"]
        game.kill()
        with pytest.raises(Refused, match="503"):
            Player.guest(cluster.url)
        prometheus.wait_until(lambda: prometheus.query('ALERTS{service="game"}'))
        game.start()

        with contextlib.suppress(TimeoutError):
            prometheus.wait_until(all_found)
        assert missing == set()

        # The restarted service's series come back with its next scrape.
        with contextlib.suppress(TimeoutError):
            prometheus.wait_until(lambda: not wrongly_grouped())
        assert wrongly_grouped() == []
        prometheus.wait_for_every_service()
        assert len(prometheus.query("process_resident_memory_bytes")) == len(cluster.pods)
