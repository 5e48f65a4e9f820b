"""Browsers' Web Push subscriptions, and the hall's key."""

import hashlib
from dataclasses import asdict, dataclass, field

from sqlalchemy import Connection, bindparam, delete, select

from game_svc.storage.engines import upsert
from game_svc.storage.notices import queue_warnings, save_language
from game_svc.storage.schema import push_devices, push_key

MAX_DEVICES = 10

_OWN = select(push_devices).where(push_devices.c.player_id == bindparam("player"))


@dataclass(frozen=True, slots=True)
class Device:
    id: str
    player_id: str
    token_hash: str
    endpoint: str
    p256dh: str
    auth: str
    seen_at_ms: int = field(compare=False)


def device_id(endpoint: str) -> str:
    return hashlib.sha256(endpoint.encode()).hexdigest()[:32]


def list_devices(connection: Connection, player_id: str) -> list[Device]:
    return [Device(*row) for row in connection.execute(_OWN, {"player": player_id})]


def add_device(connection: Connection, device: Device, language: str) -> None:
    """It takes the place of anyone's with that endpoint, and of the player's longest unseen."""
    player_id = device.player_id
    save_language(connection, player_id, language)  # Its row also puts a player's adds in line.
    if not list_devices(connection, player_id):
        queue_warnings(connection, player_id, device.seen_at_ms)
    row = upsert(connection, push_devices).values(asdict(device))
    connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=asdict(device)))
    others = select(push_devices.c.id).filter_by(player_id=player_id)
    others = others.where(push_devices.c.id != device.id).order_by(push_devices.c.seen_at_ms.desc())
    surplus = push_devices.c.id.in_(others.offset(MAX_DEVICES - 1))
    connection.execute(delete(push_devices).where(surplus))


def drop_device(connection: Connection, player_id: str, device: str) -> None:
    connection.execute(delete(push_devices).filter_by(player_id=player_id, id=device))


def drop_devices_of_session(connection: Connection, token_hash: str) -> None:
    connection.execute(delete(push_devices).filter_by(token_hash=token_hash))


def find_key(connection: Connection) -> str | None:
    pem: str | None = connection.scalar(select(push_key.c.private_key))
    return pem


def offer_key(connection: Connection, pem: str) -> None:
    """The first that any replica offers stays."""
    row = upsert(connection, push_key).values(id=1, private_key=pem)
    connection.execute(row.on_conflict_do_nothing())
