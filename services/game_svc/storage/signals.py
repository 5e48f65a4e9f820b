"""Tells the other replicas what a transaction changed, if and when it commits."""

from sqlalchemy import Connection, bindparam, func, select

from game_svc.storage.engines import is_postgresql

# The payload is a game's id and version, with a space between.
GAME_CHANNEL = "letterhall_game"
# The payload is the id of a player whose name, sessions or relations changed.
PLAYER_CHANNEL = "letterhall_player"
# The payload is the id of a player who has been given a seat or an invitation.
SEATED_CHANNEL = "letterhall_seated"
# A setting of the hall has changed. There is no payload.
SETTINGS_CHANNEL = "letterhall_settings"
# The payload is the id of a tournament that has changed.
TOURNAMENT_CHANNEL = "letterhall_tournament"

_NOTIFY = select(func.pg_notify(bindparam("channel"), bindparam("payload")))


def signal_player(connection: Connection, player_id: str, channel: str = PLAYER_CHANNEL) -> None:
    signal(connection, channel, player_id)


def signal(connection: Connection, channel: str, payload: str = "") -> None:
    if is_postgresql(connection):
        connection.execute(_NOTIFY, {"channel": channel, "payload": payload})
