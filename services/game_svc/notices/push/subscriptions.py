"""Takes a browser's subscription, and ends it."""

import asyncio
from collections.abc import Collection

from game_svc.model.clock import DAY, Clock
from game_svc.model.errors import bad_request, unauthenticated
from game_svc.model.player import Session
from game_svc.notices.push.endpoints import service_of
from game_svc.notices.push.keys import are_browser_keys
from game_svc.players.sessions import SESSION_ENDED
from game_svc.storage import push as stored
from game_svc.storage.database import Conflict, Database
from game_svc.storage.notices import load_choices
from game_svc.support import limits
from letterhall.sentences import say


class PushSubscriptions:
    def __init__(
        self, database: Database, own_hosts: Collection[str], limiter: limits.Limiter, clock: Clock
    ) -> None:
        self._database = database
        self._own_hosts = own_hosts
        self._limiter = limiter
        self._clock = clock

    async def add(
        self, session: Session, endpoint: str, p256dh: str, auth: str, language: str
    ) -> None:
        """Each page repeats it as it loads, so one that changes nothing writes nothing."""
        if service_of(endpoint, self._own_hosts) is None:
            raise bad_request(say("This hall does not send notices through that push service."))
        player_id, now = session.player.id, self._clock()
        device = stored.Device(
            stored.device_id(endpoint), player_id, session.token_hash, endpoint, p256dh, auth, now
        )
        known = await self._database.read(stored.list_devices, player_id)
        is_fresh = any(each == device and each.seen_at_ms > now - DAY for each in known)
        if is_fresh and (await self._database.read(load_choices, player_id)).language == language:
            return
        self._limiter.take((limits.EDITS, player_id))
        if not await asyncio.to_thread(are_browser_keys, p256dh, auth):
            raise bad_request(
                say("`keys` must hold a P-256 point as `p256dh` and 16 bytes as `auth`, in base64.")
            )
        try:
            await self._database.write(stored.add_device, device, language)
        except Conflict:
            raise unauthenticated(SESSION_ENDED) from None

    async def remove(self, session: Session, endpoint: str | None) -> None:
        """Without an endpoint, those that this session gave."""
        if endpoint is None:
            await self._database.write(stored.drop_devices_of_session, session.token_hash)
        else:
            device = stored.device_id(endpoint)
            await self._database.write(stored.drop_device, session.player.id, device)
