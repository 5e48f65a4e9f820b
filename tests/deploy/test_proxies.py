"""The settings in docs/proxies.md, in the real nginx and Traefik, before a real hall."""

import json
import os
import re
import socket
import ssl
from contextlib import contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.certificates import self_signed
from tests.support.processes import Hall, Process, free_port, needs_many_loopback_addresses
from tests.support.tools import ROOT, require_program
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.heavy, needs_many_loopback_addresses]

PAGE = (ROOT / "docs" / "proxies.md").read_text()
NGINX = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
  access_log off;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  {site}
}}
"""


@pytest.fixture(scope="module")
def proxied_hall(tmp_path_factory):
    (trusted,) = re.findall(r"^LETTERHALL_TRUSTED_PROXIES=(\S+)", PAGE, re.MULTILINE)
    with Hall(tmp_path_factory.mktemp("proxied"), trusted_proxies=trusted) as running:
        yield running


class Proxy:
    """Only the example's name, ports and paths are changed."""

    def __init__(self, hall, folder):
        self._folder, self.port = folder, free_port()
        self.url = f"https://localhost:{self.port}"
        cert, key = self_signed(folder)
        self.tls = ssl.create_default_context(cafile=cert)
        self._ours = {
            "hall.example.org": "localhost",
            "127.0.0.1:8000": hall.addresses["web"],
            "listen 443": f"listen 127.0.0.1:{self.port}",
            '":443"': f'"127.0.0.1:{self.port}"',
            "/etc/ssl/hall.crt": cert,
            "/etc/ssl/hall.key": key,
            "/etc/traefik": folder,
        }

    def _shown(self, language):
        blocks = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
        for example, ours in self._ours.items():
            blocks = [block.replace(example, str(ours)) for block in blocks]
        return blocks

    def nginx(self, change=lambda site: site):
        (site,) = self._shown("nginx")
        config = self._folder / "nginx.conf"
        config.write_text(NGINX.format(folder=self._folder, site=change(site)))
        return self._running([require_program("nginx"), "-e", "stderr", "-c", config])

    def traefik(self):
        for name, text in zip(("traefik.yml", "hall.yml"), self._shown("yaml"), strict=True):
            (self._folder / name).write_text(text)
        config = self._folder / "traefik.yml"
        return self._running([require_program("traefik"), f"--configFile={config}"])

    @contextmanager
    def _running(self, command):
        with Process(command, os.environ, self._folder / "proxy.log") as process:
            process.wait_until(self._answers)
            yield

    def _answers(self):
        try:
            with self.client() as client:
                return client.get("/readyz").is_success
        except httpx.TransportError:
            return False

    def client(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=60)

    @contextmanager
    def page(self):
        with self.client() as client:
            token = client.get("/").cookies["__Host-letterhall_csrf"]
            client.headers.update({"X-CSRF-Token": token, "Origin": self.url})
            yield client

    def socket(self, path, page):
        cookies = "; ".join(f"{name}={value}" for name, value in page.cookies.items())
        return connect(
            f"wss://localhost:{self.port}/api/v1{path}",
            sock=socket.create_connection(("127.0.0.1", self.port)),
            ssl=self.tls,
            origin=self.url,
            additional_headers={"Cookie": cookies},
        )


@pytest.fixture
def proxy(proxied_hall, tmp_path):
    return Proxy(proxied_hall, tmp_path)


@pytest.mark.parametrize("program", ["nginx", "traefik"])
def test_a_page_gets_a_secure_cookie_and_a_live_socket(proxy, program):
    with getattr(proxy, program)(), proxy.page() as page:
        cookie = page.post("/api/v1/guests", json={"name": "Ada"}).headers["set-cookie"]
        assert cookie.startswith("__Host-letterhall_session=")
        assert "Secure" in cookie
        game = page.post("/api/v1/games", json={"rules": "letterio", "opponents": ["open"]}).json()
        with proxy.socket(f"/games/{game['id']}/live", page) as live:
            live.send("{}")
            assert json.loads(live.recv(30))["game"]["you"] == 0
            page.post(f"/api/v1/games/{game['id']}/chat", json={"text": "Anyone?"})
            wait_until(lambda: "Anyone?" in live.recv(30))


@pytest.mark.parametrize(
    ("program", "flooder", "neighbour"),
    [("nginx", "127.0.0.2", "127.0.0.3"), ("traefik", "127.0.0.4", "127.0.0.5")],
)
def test_an_address_has_its_own_limit_whatever_it_claims(proxy, program, flooder, neighbour):
    with getattr(proxy, program)(), proxy.client(flooder) as one, proxy.client(neighbour) as other:
        claims = ({"X-Forwarded-For": f"10.0.{n // 256}.{n % 256}"} for n in range(600))
        statuses = (one.post("/api/v1/guests", headers=claim).status_code for claim in claims)
        assert 429 in statuses
        assert all(other.post("/api/v1/guests").is_success for _ in range(5))


def test_debians_proxy_params_on_another_port_is_refused_with_the_reason(proxy, proxied_hall):
    def with_debians_headers(site):
        without_ours = re.sub(r"proxy_set_header (Host|X-Forwarded-\w+) .*", "", site)
        return without_ours.replace("proxy_pass", "include /etc/nginx/proxy_params; proxy_pass")

    with proxy.nginx(with_debians_headers), proxy.page() as page:
        reply = page.post("/api/v1/guests", json={})
    assert reply.status_code == 403
    assert "Host header, with its port" in reply.json()["error"]["message"]
    (line,) = (line for line in proxied_hall.logs() if line.get("origin") == proxy.url)
    assert (line["level"], line["host"]) == ("warning", "localhost")
