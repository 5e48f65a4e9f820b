"""Addresses to listen on."""

import errno
import ipaddress
import re
import socket

from letterhall.runtime.errors import StartupError

MAX_PORT = 65535


def service_address(text: str) -> str:
    """Where a service is, checked: gRPC takes any text, and then only says that nobody answers."""
    addresses = [address.strip() for address in text.split(",")]
    host = r"(\d{1,3}\.){3}\d{1,3}" if len(addresses) > 1 else r"[\w.-]+|\[[\w:.%]+\]"
    for address in addresses:
        found = re.fullmatch(rf"(?:{host}):(?P<port>\d{{1,5}})", address, re.ASCII)
        if not found or not 0 < int(found["port"]) <= MAX_PORT:
            raise ValueError(
                f"{text!r} is not HOST:PORT, or several IPV4:PORT with commas between."
            )
    return ",".join(addresses)


def push_host(text: str) -> str:
    """One HOST:PORT, spelt as a URL's authority is."""
    found = re.fullmatch(r"([a-z\d.-]+|\[[a-f\d:]+\]):(\d{1,5})", text.strip().lower(), re.ASCII)
    if not found or not 0 < int(found[2]) <= MAX_PORT:
        raise ValueError(f"{text!r} is not HOST:PORT.")
    return f"{found[1]}:{int(found[2])}"


def is_numeric(address: str) -> bool:
    """Whether a service's address needs no name looked up."""
    return re.fullmatch(r"[\d.:,]+|\[.*", address) is not None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def bind(host: str, port: int) -> socket.socket:
    """A socket bound there but not listening, or a `StartupError` that says why not."""
    held = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        held.bind((host, port))
    except (OSError, OverflowError, TypeError) as error:
        held.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartupError(f"Port {port} on {host} is in use. Choose another.") from None
        cause = getattr(error, "strerror", error)
        raise StartupError(f"Cannot listen on {join(host, port)}: {cause}.") from None
    return held


def require_free(host: str, port: int) -> None:
    bind(host, port).close()
