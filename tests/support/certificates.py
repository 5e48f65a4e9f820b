"""A throwaway TLS certificate."""

import subprocess

from tests.support.tools import require_program


def self_signed(folder, names="IP:127.0.0.1,DNS:localhost"):
    """The paths of a new certificate, which is its own authority, and of its key."""
    folder.mkdir(exist_ok=True)
    cert, key = folder / "tls.crt", folder / "tls.key"
    command = [
        *(require_program("openssl"), "req", "-x509", "-nodes", "-days", "2"),
        *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
        *("-subj", "/CN=letterhall", "-addext", f"subjectAltName={names}"),
        *("-out", cert, "-keyout", key),
    ]
    subprocess.run(command, check=True, capture_output=True)
    return cert, key
