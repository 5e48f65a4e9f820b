"""When the hall was last backed up. It is among its settings, which every replica sees."""

import math

from sqlalchemy import Connection

from game_svc.model.clock import SECOND, Clock
from game_svc.storage.hall_settings import HallSettings, write_settings

LAST_BACKUP = "last_backup_ms"


def note_backup(connection: Connection, taken_at_ms: int) -> None:
    write_settings(connection, {LAST_BACKUP: taken_at_ms})


def backup_age_seconds(settings: HallSettings, clock: Clock) -> float:
    taken_at_ms = settings.get(LAST_BACKUP)
    return math.inf if taken_at_ms is None else max(clock() - taken_at_ms, 0) / SECOND
