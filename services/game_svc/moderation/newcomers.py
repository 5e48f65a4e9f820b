"""Keeps a banned or silenced player from coming back as a new one, as far as a site can."""

from contextlib import suppress

from cachetools import LRUCache
from sqlalchemy import Connection

from game_svc.jobs.kind import JobKind
from game_svc.model.clock import DAY, HOUR, Clock
from game_svc.model.errors import forbidden
from game_svc.model.job import Job
from game_svc.model.moderation import Note, NoteKind, utc
from game_svc.model.player import FOR_GOOD, Caller, hash_token
from game_svc.storage import marks as stored
from game_svc.storage.bans import find_ban_by_mark
from game_svc.storage.database import Conflict, Database
from game_svc.storage.marks import Mark
from game_svc.storage.notes import leave_note
from game_svc.storage.players import set_silence
from game_svc.support import limits
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import Sentence, say

REMEMBERED = 20_000


class Newcomers:
    def __init__(self, database: Database, limiter: limits.Limiter, clock: Clock) -> None:
        self._database = database
        self._limiter = limiter
        self._clock = clock
        # By player: the marks that this replica last stored, and on which day.
        self._stored: LRUCache[str, int] = LRUCache(REMEMBERED)
        self.kind = JobKind("mark_upkeep", self._purge, room=1, is_standing=True)

    async def check(self, caller: Caller) -> None:
        """Only new players are refused, so others at that browser or network can still sign in."""
        await self._database.read(refuse_if_barred, caller, self._clock())

    async def welcome_guest(self, guest_id: str, caller: Caller) -> None:
        """Signing out is no way round a silence."""
        if browser := _marks_of(caller).get(Mark.BROWSER):
            finding = self._database.read(stored.find_silence_by_mark, browser, self._clock())
            if until_ms := await finding:
                await self._database.write(silence, guest_id, until_ms)
        await self.note(guest_id, caller)

    async def note(self, player_id: str, caller: Caller) -> None:
        """It writes once a day for a player who stays at one browser."""
        marks, now = _marks_of(caller), self._clock()
        seen = hash((*marks.values(), now // DAY))
        if marks and self._stored.get(player_id) != seen:
            with suppress(Conflict, ServiceError):  # A full disk must not keep a player out.
                self._limiter.take((limits.MARKS, player_id))
                await self._database.write(stored.leave_marks, player_id, marks, now)
                self._stored[player_id] = seen

    async def _purge(self, _job: Job) -> int:
        has_more = await self._database.write(stored.purge_marks, now := self._clock())
        return now if has_more else now + HOUR


def silence(connection: Connection, guest_id: str, until_ms: int) -> None:
    set_silence(connection, guest_id, until_ms)
    shown_until_ms = None if until_ms == FOR_GOOD else until_ms
    leave_note(connection, guest_id, Note(NoteKind.SILENCED, until_ms=shown_until_ms))


def refuse_if_barred(connection: Connection, caller: Caller, now: int) -> None:
    marks = _marks_of(caller)
    browser, network = marks.get(Mark.BROWSER), marks.get(Mark.NETWORK)
    if caller.token_hash and (ban := find_ban_by_mark(connection, caller.token_hash)):
        raise ban.as_ban("forbidden")
    if browser and (ban := find_ban_by_mark(connection, browser)):
        raise forbidden(_browser_is_barred(ban.until_ms))
    if network and (until_ms := stored.find_network_bar(connection, network, now)):
        raise forbidden(
            say(
                "Because of a ban, no new player can start from your network until {time}. "
                "Members can still sign in.",
                time=utc(until_ms),
            )
        )


def _marks_of(caller: Caller) -> dict[Mark, str]:
    given = {Mark.BROWSER: caller.browser, Mark.NETWORK: caller.network}
    return {kind: hash_token(f"{kind} {value}") for kind, value in given.items() if value}


def _browser_is_barred(until_ms: int | None) -> Sentence:
    """The reader may be someone else, so it gives no name or reason."""
    if until_ms is None:
        return say(
            "Someone who used this browser is banned, so no new player can start here. "
            "Members can still sign in."
        )
    return say(
        "Someone who used this browser is banned, so no new player can start here until {time}. "
        "Members can still sign in.",
        time=utc(until_ms),
    )
