import os
import random
import re
import signal
import stat

import psutil
from prometheus_client.parser import text_string_to_metric_families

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


def family_of(hall):
    return psutil.Process(hall.pid).children(recursive=True)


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
    assert player.view(game)["turn"] >= 2 * len(SERVICES)

    family = family_of(hall)
    os.kill(hall.pid, signal.SIGKILL)
    wait_until(lambda: have_ended(family))
