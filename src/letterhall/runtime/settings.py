"""Settings as frozen dataclasses. Each field is a flag and a `LETTERHALL_*` variable.

`serve` hands one environment to all four services, so a name must mean the same in each.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

from platformdirs import user_data_path

from letterhall.runtime import ports
from letterhall.runtime.ports import MAX_PORT

T = TypeVar("T")
LogFormat = Literal["auto", "json", "text"]
Access = Literal["open", "accounts", "members"]

LOOPBACK = "127.0.0.1"
# In the order in which `serve --metrics-port` numbers them.
DEFAULT_PORTS = {"lexicon": 50051, "game": 50052, "ai": 50053, "web": 8000}
TRANSLATIONS_HELP = "A folder of translations such as `nl.po`, for browsers that ask."
# What `serve` pings its services with, before and after it has said where the hall is.
STARTING, ANNOUNCED = b"?", b"!"


def variable(name: str) -> str:
    """The environment variable of a setting."""
    return f"LETTERHALL_{name.upper()}"


def setting(
    default: T,
    help: str,
    *,
    metavar: str | None = None,
    minimum: float | None = None,
    maximum: float | None = None,
    secret: bool = False,
    parse: Callable[[str], object] | None = None,
) -> T:
    """A field of type str, int, float, bool, Path, Literal or tuple[str, ...], or one `| None`.

    `parse` reads the operator's text in place of the type's own way, or raises `ValueError`.
    """
    metadata = {"help": help, "metavar": metavar, "minimum": minimum, "maximum": maximum}
    return field(default=default, repr=not secret, metadata=metadata | {"parse": parse})


def port_of(service: str) -> int:
    """The `port` field of a service."""
    return setting(DEFAULT_PORTS[service], "Port to listen on.", minimum=0, maximum=MAX_PORT)


def list_alphabets() -> tuple[str, ...]:
    return setting(
        (),
        "The alphabet of a list from --words: en, nl, de, fr, es or its letters. Repeatable.",
        metavar="NAME=LETTERS",
    )


def list_amendments() -> tuple[str, ...]:
    return setting(
        (), "Change a list by a file of +word and -word lines. Repeatable.", metavar="NAME=FILE"
    )


def outside_search() -> bool:
    return setting(False, "Let the lexicon's outside callers search, and so list every word.")


def address_of(service: str) -> str:
    """The field that says where another service is."""
    return setting(
        f"{LOOPBACK}:{DEFAULT_PORTS[service]}",
        f"Where the {service} service is: a name with a record for each replica, "
        "or IPv4 addresses with commas between.",
        metavar="HOST:PORT",
        parse=ports.service_address,
    )


def data_directory() -> Path:
    """The `data_dir` field."""
    return setting(
        user_data_path("letterhall"),
        "Folder for the SQLite database, stored word lists and the AI's caches.",
    )


def clean_token(text: str) -> str:
    token = text.strip()  # A secret made from a file often ends in a line break.
    if not re.fullmatch(r"[!-~]{1,1024}", token):
        raise ValueError("A token must be up to 1,024 printable ASCII characters, no spaces.")
    return token


def shared_token() -> str | None:
    """The `service_token` field."""
    meaning = "The secret that the services ask of each other."
    return setting(None, meaning, metavar="TOKEN", secret=True, parse=clean_token)


def push_hosts() -> tuple[str, ...]:
    """The `push_host` field."""
    meaning = "Allow a further push service. On loopback it may be plain HTTP. Repeatable."
    return setting((), meaning, metavar="HOST:PORT", parse=ports.push_host)


def no_analysis() -> bool:
    """The `no_analysis` field."""
    return setting(False, "Analyse only the hall's own finished games: no setups and no GCG files.")


def mode_of_access() -> Access:
    """The `access` field."""
    meaning = "Who may come in: anyone; no guests; or only members, who join by invitation."
    return setting("open", meaning)


def mail_server() -> str | None:
    """The `smtp_url` field."""
    meaning = "Send mail through smtp://USER:PASSWORD@HOST:PORT, with STARTTLS, or smtps://."
    return setting(None, meaning, metavar="URL", secret=True)


def public_address() -> str | None:
    """The `public_url` field."""
    return setting(None, "Where players open the hall, for links in mail.", metavar="URL")


def mail_sender() -> str | None:
    """The `mail_from` field."""
    meaning = (
        "The sender of mail. Without it, the SMTP user if that is an address, "
        "or else letterhall@ the public host."
    )
    return setting(None, meaning, metavar="ADDRESS")


def format_of_logs() -> LogFormat:
    """The `log_format` field."""
    meaning = "How logs are written to standard error; auto is text on a terminal, else JSON."
    return setting("auto", meaning)


@dataclass(frozen=True, kw_only=True)
class ClientSettings:
    """What a caller of our gRPC services needs."""

    service_token: str | None = shared_token()
    tls_ca: Path | None = setting(
        None, "Call other services over TLS, trusting the certificates in this PEM file."
    )


@dataclass(frozen=True, kw_only=True)
class ProcessSettings(ClientSettings):
    """What all four services take."""

    host: str = setting(LOOPBACK, "Address to listen on.")
    port: int = 0
    metrics_host: str = setting(LOOPBACK, "Address to serve /metrics on.")
    metrics_port: int = setting(
        0, "Port to serve /metrics on; 0 takes a free one and logs it.", minimum=0, maximum=MAX_PORT
    )
    log_level: Literal["debug", "info", "warning", "error"] = setting(
        "info", "The least that is logged."
    )
    log_format: LogFormat = format_of_logs()
    drain_seconds: float = setting(
        0.0,
        "On SIGTERM, how long to go on serving while reporting not ready.",
        minimum=0,
        maximum=3600,
    )
    grace_seconds: float = setting(
        10.0, "After that, how long requests under way may take to finish.", minimum=0, maximum=3600
    )


@dataclass(frozen=True, kw_only=True)
class GrpcSettings(ProcessSettings):
    """What the three gRPC services take."""

    tls_cert: Path | None = setting(None, "Serve over TLS with this PEM certificate chain.")
    tls_key: Path | None = setting(None, "The PEM private key of that certificate.")
    connection_age_seconds: float = setting(
        60.0,
        "How soon callers are asked to reconnect, which is when they find new replicas.",
        minimum=1,
        maximum=86_400,
    )
