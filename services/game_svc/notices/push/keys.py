"""The hall's VAPID key pair, and the check of a browser's keys. Their library loads late."""

import base64
import re

from sqlalchemy import Connection

from game_svc.storage import push as stored
from game_svc.storage.database import Database

POINT_BYTES, AUTH_BYTES = 65, 16


class HallKey:
    """A browser's subscription is bound to it, so every replica has the same one, for good."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pair: tuple[str, str] | None = None

    async def pair(self) -> tuple[str, str]:
        """The private key as PEM, and the public one as browsers take it."""
        if self._pair is None:
            self._pair = await self._database.read(_find_pair)
        if self._pair is None:
            self._pair = await self._database.write(_make_pair)
        return self._pair


def are_browser_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point = _decode(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return (len(point), len(_decode(auth))) == (POINT_BYTES, AUTH_BYTES)
    except ValueError:
        return False


def encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decode(text: str) -> bytes:
    if not re.fullmatch(r"[\w+/-]{1,100}={0,2}", text, re.ASCII):
        raise ValueError("not base64")
    return base64.urlsafe_b64decode(text + "==")


def _find_pair(connection: Connection) -> tuple[str, str] | None:
    from cryptography.hazmat.primitives import serialization as formats

    if (pem := stored.find_key(connection)) is None:
        return None
    public = formats.load_pem_private_key(pem.encode(), None).public_key()
    point = public.public_bytes(formats.Encoding.X962, formats.PublicFormat.UncompressedPoint)
    return pem, encode(point)


def _make_pair(connection: Connection) -> tuple[str, str]:
    from cryptography.hazmat.primitives import serialization as formats
    from cryptography.hazmat.primitives.asymmetric import ec

    pem = ec.generate_private_key(ec.SECP256R1()).private_bytes(
        formats.Encoding.PEM, formats.PrivateFormat.PKCS8, formats.NoEncryption()
    )
    stored.offer_key(connection, pem.decode())
    pair = _find_pair(connection)
    assert pair is not None
    return pair
