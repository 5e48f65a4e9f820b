"""The front end as a process: overload, proxies, metrics, probes and stopping."""

import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import psutil
import pytest

from letterhall_web.server.lanes import WAITING_PER_THREAD
from letterhall_web.server.worker import Worker
from tests.support.certificates import self_signed
from tests.support.processes import fetch, letterhall
from tests.support.waiting import wait_until
from tests.web.scripted import metric

client = httpx.Client(timeout=60, trust_env=False)
FORWARDED = {"X-Forwarded-For": "203.0.113.9, 198.51.100.7", "X-Forwarded-Proto": "https"}


def test_forwarded_headers_are_ignored_by_default(web, game_service):
    client.get(f"{web.url}/api/v1/lobby", headers=FORWARDED)
    assert game_service.calls[0][1]["client-address"] == "127.0.0.1"


def test_a_trusted_proxy_is_believed_only_about_its_own_client(start_web, game_service):
    web = start_web(trusted_proxies="127.0.0.0/8")
    headers = FORWARDED | {"Cookie": "__Host-letterhall_csrf=a", "X-CSRF-Token": "a"}
    reply = client.post(f"{web.url}/api/v1/guests", headers=headers)
    assert game_service.calls[0][1]["client-address"] == "198.51.100.7"
    assert reply.headers["set-cookie"].startswith("__Host-letterhall_session=guest;")
    assert "Secure" in reply.headers["set-cookie"]


def test_a_proxy_that_is_no_address_is_refused_in_one_line():
    result = letterhall("run", "web", port=0, trusted_proxies="*")
    assert result.returncode
    assert result.stderr.count("\n") == 1
    assert "'*' is not an address" in result.stderr


@pytest.mark.parametrize(("given", "is_kept"), [("move-17", True), ("two words", False)])
def test_a_request_id_reaches_the_game_service_the_log_and_the_reply(
    web, game_service, given, is_kept
):
    reply = client.get(f"{web.url}/api/v1/lobby", headers={"X-Request-Id": given})
    request_id = reply.headers["x-request-id"]
    assert (request_id == given) is is_kept
    assert game_service.calls[0][1]["x-request-id"] == request_id
    wait_until(lambda: any(line.get("request_id") == request_id for line in web.logs()))


def test_metrics_sum_the_workers_by_route_and_are_not_public(start_web):
    web = start_web(web_workers=2)
    for number in range(10):
        headers = {"Authorization": "Bearer guest", "Connection": "close"}
        client.post(f"{web.url}/api/v1/games/secret{number}/hint", headers=headers)
    route = "/api/v1/games/<game_id>/hint"
    wait_until(
        lambda: metric(web, "letterhall_http_requests_total", route=route, status="200") == 10
    )
    assert "secret" not in fetch(web.metrics_url) + web.output()
    assert client.get(f"{web.url}/metrics").status_code == 404


def test_beyond_the_queue_requests_are_turned_away_while_probes_pass(start_web, game_service):
    web = start_web(web_threads=1)
    game_service.gate.clear()
    count = WAITING_PER_THREAD + 10
    with ThreadPoolExecutor(count) as pool:
        replies = [pool.submit(client.get, f"{web.url}/api/v1/lobby") for _ in range(count)]
        first = next(as_completed(replies)).result()
        assert client.get(f"{web.url}/healthz").status_code == 200
        game_service.gate.set()
    assert (first.status_code, first.headers["retry-after"]) == (503, "1")
    assert "busy" in first.json()["error"]["message"]
    assert 200 in [reply.result().status_code for reply in replies]
    assert metric(web, "letterhall_http_requests_shed_total") >= 1


def test_slow_hints_and_slow_senders_leave_threads_for_everything_else(web, game_service):
    game_service.gate.clear()
    senders = [socket.create_connection(("127.0.0.1", web.port)) for _ in range(20)]
    for sender in senders:
        sender.sendall(b"POST /api/v1/guests HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
    with ThreadPoolExecutor(20) as pool:
        url, headers = f"{web.url}/api/v1/games/g/hint", {"Authorization": "Bearer guest"}
        hints = [pool.submit(client.post, url, headers=headers) for _ in range(20)]
        wait_until(lambda: metric(web, "letterhall_http_requests_in_flight") > 20)
        assert client.get(f"{web.url}/api/v1/word-lists").status_code == 200
        assert not all(hint.done() for hint in hints)
        game_service.gate.set()
    for sender in senders:
        sender.close()


def test_on_sigterm_it_reports_not_ready_serves_on_and_finishes_its_requests(
    start_web, game_service
):
    web = start_web(drain_seconds=3)
    game_service.gate.clear()
    with ThreadPoolExecutor() as pool:
        under_way = pool.submit(client.get, f"{web.url}/api/v1/lobby")
        wait_until(lambda: game_service.calls)
        os.kill(web.pid, signal.SIGTERM)
        wait_until(lambda: not web.is_ready())
        meanwhile = client.get(f"{web.url}/api/v1/word-lists")
        assert (meanwhile.status_code, meanwhile.headers["connection"]) == (200, "close")
        wait_until(lambda: fetch(f"{web.url}/healthz") is None)
        game_service.gate.set()
        assert under_way.result().status_code == 200
    assert web.popen.wait(60) == 0


def test_a_proxy_may_name_the_default_port_but_not_drop_another(web):
    def sign_in(host, origin):
        ours = {"Cookie": "letterhall_csrf=a", "X-CSRF-Token": "a"}
        headers = ours | {"Host": host, "Origin": origin}
        return client.post(f"{web.url}/api/v1/guests", headers=headers)

    assert (
        "letterhall_session" in sign_in("hall.test:443", "https://hall.test").headers["set-cookie"]
    )
    refused = sign_in("hall.test", "https://hall.test:8443")
    assert "Host header, with its port" in refused.json()["error"]["message"]
    assert "https://hall.test:8443" in [line.get("origin") for line in web.logs()]


def test_an_idle_connection_is_kept_longer_than_traefik_keeps_it():
    assert Worker.CONFIG_KWARGS["timeout_keep_alive"] > 90


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists a process's libraries")
def test_grpc_is_loaded_only_after_the_fork(start_web, tmp_path):
    def has_grpc(process):
        return any("cygrpc" in region.path for region in process.memory_maps())

    master = psutil.Process(start_web(tls_ca=self_signed(tmp_path / "tls")[0]).pid)
    assert [has_grpc(process) for process in (master, *master.children())] == [False, True]


def test_a_killed_worker_is_replaced_and_an_orphaned_one_leaves(start_web):
    web = start_web()
    master = psutil.Process(web.pid)
    master.children()[0].kill()
    web.wait_ready()
    assert metric(web, "letterhall_restarts_total", process="worker") == 1
    (worker,) = master.children()
    master.kill()
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
