"""Reads PEM files. gRPC reports a bad one late and obscurely, so `ssl` tries each first."""

import ssl
from pathlib import Path

from letterhall.runtime.errors import StartupError


def read_key_and_chain(key: Path, cert: Path) -> tuple[bytes, bytes]:
    pair = _read(key), _read(cert)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except ssl.SSLError:
        raise StartupError(f"{cert} and {key} are not a PEM certificate and its key.") from None
    return pair


def read_authorities(file: Path) -> bytes:
    roots = _read(file)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(file)
    except ssl.SSLError:
        raise StartupError(f"{file} holds no PEM certificate.") from None
    return roots


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None
