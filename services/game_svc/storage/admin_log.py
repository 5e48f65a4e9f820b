"""The log of what administrators have done."""

from typing import Any

from sqlalchemy import Connection, insert, select, tuple_

from game_svc.model.admin_act import AdminAct
from game_svc.model.ids import new_id
from game_svc.storage.schema import admin_log
from letterhall.sentences import Sentence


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


def list_acts(
    connection: Connection, before: tuple[int, str], most: int
) -> list[tuple[str, AdminAct]]:
    """Each with its id, newest first."""
    key = admin_log.c.at_ms, admin_log.c.id
    query = select(admin_log).where(tuple_(*key) < before).limit(most)
    acts = []
    for row in connection.execute(query.order_by(*(column.desc() for column in key))).mappings():
        fields: dict[str, Any] = dict(row, what=Sentence.from_json(row["what"]))
        acts.append((fields.pop("id"), AdminAct(**fields)))
    return acts
