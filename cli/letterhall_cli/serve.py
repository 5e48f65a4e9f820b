"""`letterhall serve`: the four services on one machine."""

import os
import signal
import socket
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import click

from letterhall.runtime import ports
from letterhall.runtime.errors import StartupError
from letterhall.runtime.ports import MAX_PORT
from letterhall.runtime.settings import (
    ANNOUNCED,
    DEFAULT_PORTS,
    LOOPBACK,
    STARTING,
    TRANSLATIONS_HELP,
    Access,
    LogFormat,
    data_directory,
    format_of_logs,
    list_alphabets,
    list_amendments,
    mail_sender,
    mail_server,
    mode_of_access,
    no_analysis,
    outside_search,
    port_of,
    public_address,
    push_hosts,
    setting,
    shared_token,
    variable,
)
from letterhall_cli.backups import setup
from letterhall_cli.backups.daily import DailyBackups
from letterhall_cli.options import options_of
from letterhall_cli.supervisor import Child, stop_all

SERVICES = tuple(DEFAULT_PORTS)
GRACE_SECONDS = 3
TICK_SECONDS = 0.1
# A hall that is not ready by then shows its logs, which may say why.
MAX_QUIET_SECONDS = 20
LOOPBACK_OF_WILDCARD = {"0.0.0.0": LOOPBACK, "": LOOPBACK, "::": "::1"}


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = setting(LOOPBACK, "Address of the web front end. The rest stays on loopback.")
    port: int = port_of("web")
    data_dir: Path = data_directory()
    database_url: str | None = setting(
        None,
        "A postgresql:// or sqlite:// URL, in place of SQLite in the data folder.",
        secret=True,
    )
    words: tuple[str, ...] = setting((), "Add a word list. Repeatable.", metavar="NAME=FILE")
    alphabet: tuple[str, ...] = list_alphabets()
    amend: tuple[str, ...] = list_amendments()
    access: Access = mode_of_access()
    translations: Path | None = setting(None, TRANSLATIONS_HELP, metavar="DIR")
    push_host: tuple[str, ...] = push_hosts()
    smtp_url: str | None = mail_server()
    public_url: str | None = public_address()
    mail_from: str | None = mail_sender()
    daily_backups: int = setting(
        0, "Take a backup each day, and keep this many; 0 takes none.", minimum=0, maximum=1000
    )
    backup_dir: Path | None = setting(
        None, "A folder for those. Without it, `backups` in the data folder.", metavar="DIR"
    )
    no_analysis: bool = no_analysis()
    no_rate_limits: bool = setting(False, "Turn off rate limits, for tests and benchmarks.")
    lexicon_port: int = setting(
        0, "Port of the lexicon service; 0 takes a free one.", minimum=0, maximum=MAX_PORT
    )
    lexicon_search: bool = outside_search()
    metrics_port: int = setting(
        0,
        "First of four ports for the metrics of lexicon, game, ai and web; 0 takes free ones.",
        minimum=0,
        maximum=MAX_PORT - 3,
    )
    log_level: Literal["auto", "debug", "info", "warning", "error"] = setting(
        "auto", "The least that is logged; auto is warning on a terminal, else info."
    )
    log_format: LogFormat = format_of_logs()
    service_token: str | None = shared_token()


@dataclass(frozen=True)
class Place:
    """Where one service listens."""

    host: str
    port: int
    metrics_port: int

    @property
    def reachable_host(self) -> str:
        return LOOPBACK_OF_WILDCARD.get(self.host, self.host)

    @property
    def address(self) -> str:
        return ports.join(self.reachable_host, self.port)


@click.command(params=options_of(Settings))
def serve(**values: Any) -> None:
    """Run the four services as child processes, and restart any that dies or freezes.

    Each also reads the LETTERHALL_* variables of `letterhall run`. Ctrl-C or SIGTERM stops all.
    """
    settings = Settings(**setup.with_restored(click.get_current_context(), values))
    make_folder(settings.data_dir, "data folder", "--data-dir")
    stop_signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, _frame: stop_signals.append(received))

    with ExitStack() as stack:
        places = choose_places(settings, stack)
        backups = daily_backups(settings, places, stack)
        children: dict[str, Child] = {}
        stack.callback(stop_all, children, GRACE_SECONDS + 1)
        for name in SERVICES:
            arguments = list_flags(settings) if name == "lexicon" else []
            children[name] = Child(name, arguments, environment_of(name, settings, places))

        announced, quiet_until = False, time.monotonic() + MAX_QUIET_SECONDS
        while not stop_signals:
            is_quiet = not announced and time.monotonic() < quiet_until
            for child in children.values():
                if not announced:
                    require_started(child)
                child.keep_running(STARTING if is_quiet else ANNOUNCED)
            if not announced and is_ready(places["web"]):
                record_setup(settings)
                announce(settings, places)
                announced = True
            if announced and backups:
                backups.tick(time.time())
            time.sleep(TICK_SECONDS)


def list_flags(settings: Settings) -> list[str]:
    """As flags, since a variable could not hold a path with a comma."""
    return [f"--{flag}={entry}" for flag in setup.BY_LIST for entry in getattr(settings, flag)]


def make_folder(folder: Path, what: str, flag: str) -> None:
    """Checked here, or each service would complain of it in its own words."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StartupError(f"Cannot make the {what} {folder}: {cause}.") from None
    if not os.access(folder, os.W_OK | os.X_OK):
        raise StartupError(f"Cannot write in the {what} {folder}. Name another: {flag}.")


def daily_backups(
    settings: Settings, places: dict[str, Place], stack: ExitStack
) -> DailyBackups | None:
    if not settings.daily_backups:
        if settings.backup_dir:
            raise StartupError("--backup-dir needs --daily-backups, the number to keep.")
        return None
    folder = settings.backup_dir or settings.data_dir / "backups"
    make_folder(folder, "backup folder", "--backup-dir")
    backups = DailyBackups(folder, settings.daily_backups, environment_of("game", settings, places))
    stack.callback(backups.stop)
    return backups


def record_setup(settings: Settings) -> None:
    """Only once the hall is up, so that a start with a slip in its flags changes no backup."""
    try:
        setup.record(settings)
    except OSError as error:
        click.echo(f"Backups will lack this start's word lists and settings: {error}", err=True)


def choose_places(settings: Settings, stack: ExitStack) -> dict[str, Place]:
    wanted = {(name, "rpc"): 0 for name in SERVICES}
    wanted |= {("web", "rpc"): settings.port, ("lexicon", "rpc"): settings.lexicon_port}
    for offset, name in enumerate(SERVICES):
        wanted[name, "metrics"] = settings.metrics_port and settings.metrics_port + offset
    fixed = [port for port in wanted.values() if port]
    if twice := [port for port in fixed if fixed.count(port) > 1]:
        raise StartupError(f"Port {twice[0]} is asked for twice; the metrics take four in a row.")

    hosts = {name: settings.host if name == "web" else LOOPBACK for name in SERVICES}
    held: dict[tuple[str, str], socket.socket] = {}
    # Fixed ports first, lest a free choice take one.
    for (name, use), port in sorted(wanted.items(), key=lambda item: not item[1]):
        host = hosts[name] if use == "rpc" else LOOPBACK
        held[name, use] = stack.enter_context(ports.bind(host, port))
    chosen = {key: bound.getsockname()[1] for key, bound in held.items()}
    # Linux lets a child listen on a port that we hold, which keeps it free across a restart.
    if sys.platform != "linux":
        stack.close()
    return {n: Place(hosts[n], chosen[n, "rpc"], chosen[n, "metrics"]) for n in SERVICES}


def environment_of(name: str, settings: Settings, places: dict[str, Place]) -> dict[str, str]:
    """A child's settings. As variables, unlike flags, they keep passwords out of `ps`."""
    automatic_level = "warning" if sys.stderr.isatty() else "info"
    values = {
        "host": places[name].host,
        "port": places[name].port,
        "metrics_host": LOOPBACK,
        "metrics_port": places[name].metrics_port,
        "data_dir": settings.data_dir,
        "database_url": settings.database_url or "",
        "access": settings.access,
        "translations": settings.translations or "",
        "push_host": ",".join(settings.push_host),
        "smtp_url": settings.smtp_url or "",
        "public_url": settings.public_url or own_public_url(settings),
        "mail_from": settings.mail_from or "",
        "lexicon_search": settings.lexicon_search,
        "no_analysis": settings.no_analysis,
        "no_rate_limits": settings.no_rate_limits,
        "log_level": automatic_level if settings.log_level == "auto" else settings.log_level,
        "log_format": settings.log_format,
        "service_token": settings.service_token or "",
        "drain_seconds": 0,
        "grace_seconds": GRACE_SECONDS,
        **{f"{other}_address": place.address for other, place in places.items()},
    }
    return {**os.environ, **{variable(key): str(value) for key, value in values.items()}}


def own_public_url(settings: Settings) -> str:
    """Known only for one fixed address that others can reach. Loopback may be behind a proxy."""
    if settings.host in LOOPBACK_OF_WILDCARD or ports.is_loopback(settings.host):
        return ""
    return f"http://{ports.join(settings.host, settings.port)}" if settings.port else ""


def require_started(child: Child) -> None:
    """A service that gives up before the first game is wrongly set up: a restart cannot help."""
    if child.exit_code in (os.EX_CONFIG, click.UsageError.exit_code):
        sys.exit(child.exit_code)  # It has said why.
    if child.exit_code is not None and child.exit_code > 0:
        raise StartupError(f"The {child.name} service could not start: it {child.fate}.")


def is_ready(web: Place) -> bool:
    """By hand, because `http.client` would keep TLS and mail parsing in memory for good."""
    try:
        with socket.create_connection((web.reachable_host, web.port), timeout=1) as link:
            link.sendall(b"GET /readyz HTTP/1.0\r\n\r\n")
            return link.recv(4096).startswith(b"HTTP/1.1 200")
    except OSError:
        return False


def announce(settings: Settings, places: dict[str, Place]) -> None:
    everywhere = " and on every address of this machine" * (settings.host in LOOPBACK_OF_WILDCARD)
    lines = [f"Letterhall is ready at http://{places['web'].address}{everywhere}"]
    for name, place in places.items():
        metrics = ports.join(LOOPBACK, place.metrics_port)
        lines.append(f"  {name:<8} {place.address:<16} metrics on {metrics}")
    if (restored := setup.restored_file(settings.data_dir)).exists():
        lines.append(f"The settings that came with its backup are in {restored}.")
    kept = "Word lists and caches are" if settings.database_url else "Data is"
    lines.append(f"{kept} in {settings.data_dir}. Ctrl-C stops the hall.")
    click.echo("\n".join(lines))
