"""A player's results alone against the computer, read from the seats of their latest games."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from game_svc.model.results import Verdict
from game_svc.storage.schema import games, seats
from letterhall.levels import Level

# Of any kind, against anyone. It keeps the cost from growing with the games stored.
LATEST_GAMES = 500


class Duel(NamedTuple):
    game_id: str
    ended_at_ms: int
    step: int
    matched: bool
    verdict: Verdict


_OWN = (
    select(*seats.c["game_id", "seat", "ended_at_ms"])
    .where(seats.c.player_id == bindparam("player"), seats.c.ended_at_ms.is_not(None))
    .order_by(seats.c.ended_at_ms.desc(), seats.c.game_id.desc())
    .limit(LATEST_GAMES)
    .subquery()
)
_AGAINST_COMPUTERS = (
    select(_OWN, *seats.c["level", "matched"], *games.c["rules", "standing"])
    .join_from(_OWN, seats, (seats.c.game_id == _OWN.c.game_id) & seats.c.level.is_not(None))
    .join(games, games.c.id == _OWN.c.game_id)
    .order_by(_OWN.c.ended_at_ms, _OWN.c.game_id)
)


def list_duels(connection: Connection, player_id: str) -> dict[str, list[Duel]]:
    """By the name of their rules, oldest first. An abandoned or voided game has no places."""
    duels = defaultdict(list)
    for row in connection.execute(_AGAINST_COMPUTERS, {"player": player_id}):
        places = row.standing and row.standing["places"]
        if places and len(places) == 2 and (step := Level(row.level).step):
            verdict = Verdict.of(places[row.seat], places[1 - row.seat])
            duel = Duel(row.game_id, row.ended_at_ms, step, bool(row.matched), verdict)
            duels[row.rules].append(duel)
    return dict(duels)
