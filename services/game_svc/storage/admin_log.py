"""The log of what administrators have done."""

from sqlalchemy import Connection, insert

from game_svc.model.admin_act import AdminAct
from game_svc.model.ids import new_id
from game_svc.storage.schema import admin_log


def log_act(connection: Connection, act: AdminAct) -> None:
    """Call it in the transaction of the act itself, so that neither is stored alone."""
    row = {
        "id": new_id(),
        "at_ms": act.at_ms,
        "admin_id": act.admin_id,
        "what": act.what.to_json(),
        "player_id": act.player_id,
        "game_id": act.game_id,
        "until_ms": act.until_ms,
        "note": act.note,
    }
    connection.execute(insert(admin_log), row)
