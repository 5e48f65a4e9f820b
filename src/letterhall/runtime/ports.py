"""Addresses to listen on."""

import errno
import ipaddress
import socket

from letterhall.runtime.errors import StartupError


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
