"""Real `letterhall` processes on free loopback ports. Benchmarks use these too."""

import contextlib
import functools
import json
import os
import random
import re
import subprocess
import sys
import urllib.request

import grpc
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from letterhall.runtime import ports
from letterhall.runtime.errors import StartupError
from letterhall.runtime.settings import LOOPBACK, variable
from tests.support.waiting import wait_until

LETTERHALL = [sys.executable, "-P", "-m", "letterhall"]
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_held_ports = []

needs_many_loopback_addresses = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux answers on 127.0.0.2"
)


def free_port(wanted=0):
    """On Linux the port stays bound here, so that nothing takes it before its server listens."""
    held = ports.bind(LOOPBACK, wanted)
    port = held.getsockname()[1]
    _held_ports.append(held if sys.platform == "linux" else held.close())
    return port


@functools.cache
def _nobody():
    return f"{LOOPBACK}:{free_port()}"


def free_ports_in_a_row(count):
    """The first of them. They lie below the range from which the system picks free ports."""
    while True:
        first = random.randrange(20_000, 30_000)
        with contextlib.suppress(StartupError):
            return min(free_port(first + offset) for offset in range(count))


def environment(**settings):
    """This process's environment, with these as its only Letterhall settings."""
    outer = {key: value for key, value in os.environ.items() if not key.startswith("LETTERHALL_")}
    outer.pop("PYTHONDONTWRITEBYTECODE", None)  # It would double the cost of each start.
    outer.pop("GRPC_ENABLE_FORK_SUPPORT", None)  # Only the tests' own process goes without.
    return outer | {variable(name): str(value) for name, value in settings.items()}


def letterhall(*arguments, input=None, **settings):
    """Run the command to its end. The result has `returncode`, `stdout` and `stderr`."""
    command = [*LETTERHALL, *map(str, arguments)]
    env = environment(**settings)
    return subprocess.run(command, input=input, env=env, capture_output=True, text=True)


def fetch(url):
    """The text at a URL, or None unless it answers with success."""
    try:
        with _direct.open(url, timeout=10) as reply:
            return reply.read().decode(errors="replace")
    except OSError:
        return None


def is_serving(address, name="", credentials=None):
    """Whether a gRPC health check passes."""
    options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
    if credentials:
        channel = grpc.secure_channel(address, credentials, options)
    else:
        channel = grpc.insecure_channel(address, options)
    with channel, contextlib.suppress(grpc.RpcError):
        request = health_pb2.HealthCheckRequest(service=name)
        reply = health_pb2_grpc.HealthStub(channel).Check(request, timeout=10)
        return reply.status == health_pb2.HealthCheckResponse.SERVING
    return False


class Process:
    """A command whose output goes to `log_path`. Leaving a `with` block stops it."""

    def __init__(self, command, env, log_path):
        self._command, self._env, self.log_path = [str(word) for word in command], env, log_path
        log_path.parent.mkdir(parents=True, exist_ok=True)
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        """Start it, or start it again, without waiting."""
        with self.log_path.open("ab") as log:
            self._log_start = log.tell()
            self.popen = subprocess.Popen(
                self._command,
                env=self._env,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        self.pid = self.popen.pid

    def wait_until(self, condition):
        """As `waiting.wait_until`, but fail at once, with the log, if the process dies."""

        def holds():
            if self.popen.poll() is not None:
                raise RuntimeError(f"{self._command} exited:\n{self.output()}")
            return condition()

        try:
            return wait_until(holds, seconds=120)
        except TimeoutError:
            self.kill()
            raise TimeoutError(f"{self._command} never came up:\n{self.output()}") from None

    def stop(self):
        """SIGTERM, as an operator would. Returns the exit status."""
        self.popen.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.popen.wait(30)
        self.kill()
        return self.popen.returncode

    def kill(self):
        """kill -9 of the process and all that it started."""
        if self.popen.poll() is None:
            for child in psutil.Process(self.pid).children(recursive=True):
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()
            self.popen.kill()
        self.popen.wait()
        self.popen.stdin.close()

    def output(self):
        """All that it has written since it was last started."""
        return self.log_path.read_bytes()[self._log_start :].decode(errors="replace")

    def logs(self):
        """The structured lines of that, as dicts."""
        whole_lines = self.output().split("\n")[:-1]
        return [json.loads(line) for line in whole_lines if line.startswith("{")]


class Service(Process):
    """`letterhall run NAME`, with keyword arguments as its settings. It dies with this process."""

    def __init__(self, name, folder, *, wait=True, command=LETTERHALL, **settings):
        # Not the default addresses, where a developer's own services may be listening.
        nobody = {f"{other}_address": _nobody() for other in ("lexicon", "game", "ai")}
        own = {"port": free_port(), "metrics_port": free_port(), "data_dir": folder}
        settings = nobody | own | settings
        self.name, self.port = name, settings["port"]
        self.address = f"{LOOPBACK}:{self.port}"
        self.url = f"http://{self.address}"
        self.metrics_url = f"http://{LOOPBACK}:{settings['metrics_port']}/metrics"
        self._tls_ca = settings.get("tls_ca")
        command = [*command, "run", name, "--supervised"]
        super().__init__(command, environment(**settings), folder / f"{name}-{self.port}.log")
        if wait:
            self.wait_ready()

    def start_as(self, command):
        """Start it again from another installation."""
        self._command = [*map(str, command), *self._command[self._command.index("run") :]]
        self.start()

    def is_ready(self):
        if self.name == "web":
            return fetch(f"{self.url}/readyz/web") is not None
        credentials = self._tls_ca and grpc.ssl_channel_credentials(self._tls_ca.read_bytes())
        return is_serving(self.address, credentials=credentials)

    def wait_ready(self):
        self.wait_until(self.is_ready)


class Hall(Process):
    """`letterhall serve FLAGS`, ready to play, with keyword arguments as further settings.

    `url` is the front end's; `addresses` and `metrics_urls` are by service name.
    """

    def __init__(self, folder, *flags, command=LETTERHALL, **settings):
        self.data_dir = folder / "data"
        env = environment(**{"port": free_port(), "data_dir": self.data_dir} | settings)
        super().__init__([*command, "serve", *flags], env, folder / "serve.log")
        self.wait_ready()

    def wait_ready(self):
        self.wait_until(lambda: "Ctrl-C stops" in self.output())
        printed = re.findall(r"^  (\w+) +(\S+) +metrics on (\S+)$", self.output(), re.MULTILINE)
        self.addresses = {name: address for name, address, _ in printed}
        self.metrics_urls = {name: f"http://{metrics}/metrics" for name, _, metrics in printed}
        self.url = f"http://{self.addresses['web']}"
        self.wait_until(lambda: fetch(f"{self.url}/readyz") is not None)

    def pids(self):
        """The process id of each running service, by name."""
        found = {}
        for child in psutil.Process(self.pid).children():
            with contextlib.suppress(psutil.Error, ValueError):
                words = child.cmdline()
                found[words[words.index("run") + 1]] = child.pid
        return found
