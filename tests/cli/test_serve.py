import os
import random
import re
import signal
import stat
from importlib.metadata import version
from types import SimpleNamespace

import httpx
import psutil
import pytest
from babel.messages.pofile import read_po, write_po
from prometheus_client.parser import text_string_to_metric_families

from letterhall.runtime.languages import CATALOGUE
from letterhall_cli.serve import SERVICES
from tests.support.amateur import choose_move
from tests.support.api import Player, start_game
from tests.support.games import play_on, play_the_computer
from tests.support.processes import (
    fetch,
    free_port,
    free_ports_in_a_row,
    needs_many_loopback_addresses,
)
from tests.support.tools import ROOT
from tests.support.waiting import wait_until
from tests.web.scripted import metric


def family_of(hall):
    return psutil.Process(hall.pid).children(recursive=True)


def restarts(hall, name):
    service = SimpleNamespace(metrics_url=hall.metrics_urls[name])
    return metric(service, "letterhall_restarts_total", process="service")


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def test_every_service_has_metrics_and_none_are_on_the_public_port(hall):
    play_the_computer(hall.url, turns=2)
    for name in SERVICES:
        assert "\nletterhall_" in fetch(hall.metrics_urls[name])
    assert fetch(f"{hall.url}/metrics") is None


def test_the_monitoring_page_lists_every_metric_and_its_labels(hall):
    play_the_computer(hall.url, turns=2)
    page = (ROOT / "docs" / "monitoring.md").read_text()
    rows = re.findall(r"^\| `(letterhall_\w+)` \| (\w+) \|(.*?)\|", page, re.MULTILINE)
    listed = {name: (kind, set(re.findall(r"`(\w+)`", labels))) for name, kind, labels in rows}
    served = {}
    for url in hall.metrics_urls.values():
        for family in text_string_to_metric_families(fetch(url)):
            name = family.name + "_total" * (family.type == "counter")
            labels = {label for sample in family.samples for label in sample.labels} - {"le"}
            if name.startswith("letterhall_"):
                # A metric shows its labels only once it has a series.
                known = labels if family.samples else listed.get(name, ("", labels))[1]
                served[name] = (family.type, known)
    assert served == listed


def test_every_service_gives_its_version(hall):
    for url in hall.metrics_urls.values():
        assert f'letterhall_build_info{{version="{version("letterhall")}"}} 1' in fetch(url)


def test_piped_output_gives_the_address_first_and_loses_no_log_line(hall):
    assert hall.output().startswith(f"Letterhall is ready at {hall.url}\n")

    def listening():
        return {line["service"] for line in hall.logs() if line["event"] == "listening"}

    wait_until(lambda: listening() == set(SERVICES))


def test_only_the_owner_may_read_the_data_folder(hall):
    assert stat.S_IMODE(hall.data_dir.stat().st_mode) == 0o700


def test_one_request_id_follows_a_move_through_all_four_logs(hall):
    # On a Letterpress board there is always a word to play, so the lexicon is always asked.
    player = Player.guest(hall.url)
    game = start_game(player, rules="letterpress", computers=["normal"])
    with player.watching(f"/games/{game}") as live:
        view = live.until(lambda view: view["to_move"] == view["you"])
    action = choose_move(view, random.Random(0)) | {"turn": view["turn"], "request_id": "1"}
    headers = {"X-Request-Id": "follow-me"}
    player.send("POST", f"/games/{game}/actions", json=action, headers=headers)

    def services():
        return {line["service"] for line in hall.logs() if line.get("request_id") == "follow-me"}

    wait_until(lambda: services() == set(SERVICES))


@needs_many_loopback_addresses
def test_ports_can_be_fixed_and_host_moves_only_the_front_end(start_hall):
    lexicon, metrics = free_port(), free_ports_in_a_row(4)
    hall = start_hall("--host=127.0.0.2", f"--lexicon-port={lexicon}", f"--metrics-port={metrics}")
    listening = {
        (link.laddr.ip.removeprefix("::ffff:"), link.laddr.port)
        for process in family_of(hall)
        for link in process.net_connections()
        if link.status == psutil.CONN_LISTEN
    }
    assert [f"{ip}:{port}" for ip, port in listening if ip != "127.0.0.1"] == [
        hall.addresses["web"]
    ]
    assert hall.addresses["lexicon"] == f"127.0.0.1:{lexicon}"
    assert list(hall.metrics_urls.values()) == [
        f"http://127.0.0.1:{metrics + offset}/metrics" for offset in range(4)
    ]

    family = family_of(hall)
    assert hall.stop() == 0
    assert have_ended(family)
    assert [line for line in hall.logs() if line["level"] != "info"] == []


def test_a_game_goes_on_after_each_service_is_killed_and_all_end_with_a_killed_parent(start_hall):
    hall = start_hall("--no-rate-limits", service_token="secret")
    player = Player.guest(hall.url)
    game = start_game(player, computers=["relaxed"])
    for name in SERVICES:
        victim = psutil.Process(hall.pids()[name])
        doomed = [victim, *victim.children()]
        victim.kill()
        wait_until(lambda doomed=doomed: have_ended(doomed))
        wait_until(lambda name=name: name in hall.pids())
        wait_until(lambda name=name: fetch(hall.metrics_urls[name]))
        play_on(player, game, turns=2)
        assert f"The {name} service was ended by signal 9. Restarting it." in hall.output()
        assert restarts(hall, name) == 1
    assert player.view(game)["turn"] >= 2 * len(SERVICES)

    family = family_of(hall)
    os.kill(hall.pid, signal.SIGKILL)
    wait_until(lambda: have_ended(family))


@pytest.mark.heavy
def test_frozen_services_are_named_and_then_restarted(start_hall):
    hall = start_hall()
    before = hall.pids()

    def down():
        reply = httpx.get(f"{hall.url}/readyz", trust_env=False, timeout=60)
        return reply.json().get("error", {}).get("down")

    os.kill(before["ai"], signal.SIGSTOP)
    wait_until(lambda: down() == ["ai"])
    os.kill(before["game"], signal.SIGSTOP)
    wait_until(lambda: down() == ["game"])
    os.kill(before["web"], signal.SIGSTOP)

    for name in ("ai", "game", "web"):
        wait_until(lambda name=name: f"The {name} service froze. Restarting it." in hall.output())
    hall.wait_ready()
    play_the_computer(hall.url, turns=2)
    counts = {name: restarts(hall, name) for name in SERVICES}
    assert counts == {"lexicon": 0, "game": 1, "ai": 1, "web": 1}


def test_a_refusal_from_the_game_service_reaches_the_reader_translated(start_hall, tmp_path):
    with (CATALOGUE / "letterhall.pot").open("rb") as template:
        catalog = read_po(template, locale="nl")
    for message in catalog:
        if message.id and not message.pluralizable:
            message.string = f"«{message.id}»"
    with (tmp_path / "nl.po").open("wb") as file:
        write_po(file, catalog, omit_header=True)
    hall = start_hall(f"--translations={tmp_path}")

    def refusal(language):
        url, headers = f"{hall.url}/api/v1/games/nothing", {"Accept-Language": language}
        return httpx.get(url, headers=headers, trust_env=False, timeout=60).json()["error"]

    english = refusal("fi")
    assert refusal("nl-BE, en;q=0.5") == english | {"message": f"«{english['message']}»"}
