"""The push channel. Each device has its own job, and each push service its own kind of job.

So a retry repeats nothing to the devices that took the notice, and a service that hangs fills only
its own room.
"""

import asyncio
import hashlib
import importlib
from collections.abc import Collection
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING

import orjson
from sqlalchemy import Connection

from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.clock import DAY, SECOND, Clock
from game_svc.model.job import Job
from game_svc.model.notices import PUSH, NoticeKind, Occasion
from game_svc.notices.channel import Later, PlayerNotice
from game_svc.notices.judge import Judge
from game_svc.notices.push.endpoints import KNOWN_SERVICES, service_of
from game_svc.notices.push.keys import HallKey, encode
from game_svc.storage.database import Database
from game_svc.storage.lists import list_own_games
from game_svc.storage.push import Device, drop_device, list_devices
from game_svc.support import metrics
from game_svc.tables.summaries import summary_of
from letterhall.runtime.logs import log

if TYPE_CHECKING:
    from game_svc.notices.push.transport import PushReply, PushTransport

ROOM = 32
# The waits before each further try. After the last, the notice is given up.
RETRY_SECONDS = (1, 3, 10, 30, 120, 600, 1800)
MAX_RETRY_AFTER_SECONDS = 3600
# How long a push service keeps a notice for a device that is off.
MAX_KEPT_MS = 3 * DAY
# In characters, of up to four bytes. With the rest they fit the 3,993 bytes of a push.
MAX_TITLE, MAX_BODY = 200, 500
# VAPID must name a contact, and Apple refuses one at a private address.
NO_CONTACT = "mailto:operator@example.org"
OUTCOMES = ("sent", "retried", "given_up", "unsubscribed", "refused")


class PushSender:
    name = PUSH

    def __init__(
        self,
        judge: Judge,
        database: Database,
        runner: Runner,
        clock: Clock,
        own_hosts: Collection[str],
        public_url: str | None,
    ) -> None:
        self._judge = judge
        self._database = database
        self._runner = runner
        self._clock = clock
        self._own_hosts = own_hosts
        self._contact = public_url if public_url and public_url.startswith("https:") else NO_CONTACT
        self._transport: PushTransport | None = None
        self._opening = asyncio.Lock()
        self.key = HallKey(database)
        services = dict.fromkeys([*KNOWN_SERVICES, *own_hosts])
        self.kinds = [JobKind(_kind_of(s), partial(self._send, s), ROOM) for s in services]
        for service in services:
            for outcome in OUTCOMES:
                metrics.PUSHES.labels(service, outcome)

    def reaches(self, connection: Connection, player_id: str) -> bool:
        return bool(list_devices(connection, player_id))

    async def take(self, notice: PlayerNotice) -> None:
        occasion = notice.occasion
        devices = await self._database.read(list_devices, occasion.player_id)
        jobs = [
            Job(_kind_of(service), f"{occasion.key} {device.id}", self._clock())
            for device in sorted(devices, key=lambda device: device.id)
            if (service := service_of(device.endpoint, self._own_hosts))
        ]
        if jobs:
            await self._runner.schedule(*jobs)

    async def close(self) -> None:
        if self._transport:
            await self._transport.close()

    async def _send(self, service: str, job: Job) -> int | None:
        key, _, device_id = job.key.rpartition(" ")
        occasion = Occasion.from_key(key)
        transport = await self._open()
        notice = await self._judge.verdict(occasion, PUSH)
        if not isinstance(notice, PlayerNotice):
            return notice.at_ms if isinstance(notice, Later) else None
        device, waiting = await self._database.read(_find_recipient, occasion.player_id, device_id)
        if device is None or service_of(device.endpoint, self._own_hosts) != service:
            return None
        reply = await transport.send(device, _payload(notice, waiting), self._headers(notice))
        outcome = await self._follow_up(job, device, reply)
        metrics.PUSHES.labels(service, outcome).inc()
        if outcome in ("refused", "given_up"):
            log.warning("push not delivered", service=service, status=reply.status)
        return None

    async def _follow_up(self, job: Job, device: Device, reply: "PushReply") -> str:
        if reply.status in range(200, 300):
            return "sent"
        if reply.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            await self._database.write(drop_device, device.player_id, device.id)
            return "unsubscribed"
        if reply.status in range(300, 500) and reply.status != HTTPStatus.TOO_MANY_REQUESTS:
            return "refused"
        if job.failures >= len(RETRY_SECONDS):
            return "given_up"
        asked = min(reply.retry_after_seconds, MAX_RETRY_AFTER_SECONDS)
        due = self._clock() + max(RETRY_SECONDS[job.failures], asked) * SECOND
        await self._runner.schedule(Job(job.kind, job.key, due, failures=job.failures + 1))
        return "retried"

    def _headers(self, notice: PlayerNotice) -> dict[str, str]:
        left_ms = notice.deadline_at_ms - self._clock() if notice.deadline_at_ms else MAX_KEPT_MS
        # The push service reads this, and a game's id would let it in to watch.
        topic = hashlib.sha256(f"{_tag(notice)} {notice.occasion.player_id}".encode())
        is_urgent = notice.occasion.kind in (NoticeKind.TURN, NoticeKind.WARNING)
        return {
            "TTL": str(max(0, min(left_ms, MAX_KEPT_MS)) // SECOND),
            "Topic": encode(topic.digest()[:24]),
            "Urgency": "high" if is_urgent else "normal",
        }

    async def _open(self) -> "PushTransport":
        async with self._opening:
            if self._transport is None:
                # On a thread, since moves would wait for the import.
                name = "game_svc.notices.push.transport"
                module = await asyncio.to_thread(importlib.import_module, name)
                self._transport = module.PushTransport(*await self.key.pair(), self._contact)
            return self._transport


def _kind_of(service: str) -> str:
    return f"push_{service}"


def _find_recipient(
    connection: Connection, player_id: str, device_id: str
) -> tuple[Device | None, int]:
    """The device, and how many games wait for its player."""
    device = next((d for d in list_devices(connection, player_id) if d.id == device_id), None)
    listings = list_own_games(connection, player_id, 0)
    return device, sum(summary_of(listing, player_id).waits_for_you for listing in listings)


def _tag(notice: PlayerNotice) -> str:
    """A device shows only the latest notice of a game, and the latest line of its chat."""
    game_id, _, kind = notice.occasion
    return f"{game_id}-chat" if kind is NoticeKind.CHAT else game_id


def _payload(notice: PlayerNotice, waiting: int) -> bytes:
    return orjson.dumps(
        {
            "kind": notice.occasion.kind.value,
            "title": notice.title[:MAX_TITLE],
            "body": notice.body[:MAX_BODY],
            "lang": notice.language,
            "tag": _tag(notice),
            "url": notice.path,
            "waiting": waiting,
        }
    )
