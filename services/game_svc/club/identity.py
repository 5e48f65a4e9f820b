"""The hall's name, its welcome text and its announcement."""

from collections.abc import Mapping

from game_svc.model import text
from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import Clock
from game_svc.model.player import Player
from game_svc.storage.hall_settings import HallSettings
from game_svc.support import limits
from letterhall.sentences import say

# By setting: how it is read, and what the log says when it is set and when it is removed.
TEXTS = {
    "name": (text.name, say("Named the hall."), say("Removed the hall's name.")),
    "welcome": (text.welcome, say("Changed the welcome text."), say("Removed the welcome text.")),
    "announcement": (text.chat, say("Made an announcement."), say("Removed the announcement.")),
}


class Identity:
    def __init__(self, settings: HallSettings, limiter: limits.Limiter, clock: Clock) -> None:
        self._settings = settings
        self._limiter = limiter
        self._clock = clock

    def get(self, key: str) -> str:
        return str(self._settings.get(key, ""))

    async def change(self, admin: Player, texts: Mapping[str, str]) -> None:
        values, acts = {}, []
        await self._settings.refresh()  # Another replica may just have changed one.
        for key, given in texts.items():
            read, was_set, was_removed = TEXTS[key]
            if (value := read(given) if given.strip() else "") != self.get(key):
                values[key] = value
                what = was_set if value else was_removed
                acts.append(AdminAct(admin.id, self._clock(), what, note=value))
        if values:
            self._limiter.take((limits.EDITS, admin.id))
            await self._settings.put(values, *acts)
