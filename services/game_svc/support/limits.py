"""Rate limits, as token buckets. Each replica keeps its own."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from cachetools import LRUCache

from game_svc.model.clock import MINUTE, SECOND, Clock
from game_svc.support.metrics import RATE_LIMITED
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import Sentence, say

MAX_BUCKETS = 100_000


@dataclass(frozen=True, slots=True)
class Limit:
    """Allows `burst` at once, and `per_minute` from then on."""

    name: str
    burst: int
    per_minute: float
    too_many: Sentence


# A limit on an address leaves room for several classrooms behind one router.
NEW_PLAYERS = Limit("new_players", 300, 30, say("Too many new players from your network."))
SIGN_INS = Limit("sign_ins", 300, 60, say("Too many sign-ins from your network."))
# Keyed by account and address, so that a stranger's guesses do not lock the owner out at once.
PASSWORD_GUESSES = Limit("password_guesses", 10, 1, say("Too many wrong passwords."))
ACCOUNT_GUESSES = Limit(
    "account_guesses", 100, 5, say("Too many wrong passwords for this account.")
)
TABLES = Limit("tables", 60, 6, say("Too many new tables."))
NETWORK_TABLES = Limit("network_tables", 1000, 120, say("Too many new tables from your network."))
TOURNAMENTS = Limit("tournaments", 20, 1, say("Too many new tournaments."))
INVITATIONS = Limit("invitations", 30, 2, say("Too many invitations."))
SEARCHES = Limit("searches", 60, 30, say("Too many searches."))
NETWORK_SEARCHES = Limit("network_searches", 1000, 300, say("Too many searches from your network."))
CHAT = Limit("chat", 20, 30, say("Too many messages."))
REFUSED_WORDS = Limit("refused_words", 30, 6, say("Too many tries that were not words."))
NETWORK_REFUSED_WORDS = Limit(
    "network_refused_words", 1000, 300, say("Too many tries from your network that were not words.")
)
ADVICE = Limit("advice", 60, 30, say("Too many questions for the computer."))
POSITIONS = Limit("positions", 600, 600, ADVICE.too_many)
ANALYSES = Limit("analyses", 120, 60, ADVICE.too_many)
DEEP_ANALYSES = Limit("deep_analyses", 30, 10, ADVICE.too_many)
NETWORK_ANALYSES = Limit("network_analyses", 1000, 300, ADVICE.too_many)
RECORDS = Limit("records", 20, 6, say("Too many files."))
REVIEWS = Limit("reviews", 100, 10, say("Too many new reviews from your network."))
REFINEMENTS = Limit("refinements", 60, 3, REVIEWS.too_many)
DOWNLOADS = Limit("downloads", 60, 12, say("Too many downloads from your network."))
ARCHIVES = Limit("archives", 10, 1, DOWNLOADS.too_many)
NEW_PUZZLES = Limit("new_puzzles", 60, 10, ADVICE.too_many)
PUZZLE_TRIES = Limit("puzzle_tries", 60, 30, ADVICE.too_many)
RENAMES = Limit("renames", 10, 2, say("Too many changes of name."))
EDITS = Limit("edits", 120, 60, say("Too many changes."))
REPORTS = Limit("reports", 5, 1 / 10, say("Too many reports."))
NETWORK_REPORTS = Limit("network_reports", 30, 1 / 2, say("Too many reports from your network."))
MARKS = Limit("marks", 20, 1, say("Too many changes."))
CONFIRMATIONS = Limit("confirmations", 5, 1 / 60, say("Too many emails for this account."))
ADDRESS_CONFIRMATIONS = Limit(
    "address_confirmations", 3, 1 / 60, say("Too many emails to that address.")
)
NETWORK_CONFIRMATIONS = Limit(
    "network_confirmations", 60, 1, say("Too many emails from your network.")
)
RESETS = Limit("resets", 3, 1 / 60, say("Too many emails for this account."))
NETWORK_RESETS = Limit("network_resets", 30, 1, say("Too many emails from your network."))

Charge = tuple[Limit, str]


def refused_words(player_id: str, network: str) -> tuple[Charge, ...]:
    return (REFUSED_WORDS, player_id), (NETWORK_REFUSED_WORDS, network)


class Limiter:
    def __init__(self, clock: Clock, *, enabled: bool = True) -> None:
        self.enabled = enabled
        self._clock = clock
        # A bucket is the time at which it will be full again.
        self._full_at: LRUCache[tuple[str, str], float] = LRUCache(MAX_BUCKETS)

    def take(self, *charges: Charge) -> None:
        """Take one from each bucket, or from none and refuse."""
        if not self.enabled:
            return
        now = self._clock()
        for limit, key in charges:
            spare = (limit.burst - 1) * MINUTE / limit.per_minute
            if (wait_ms := self._full_at.get((limit.name, key), now) - now - spare) > 0:
                RATE_LIMITED.labels(limit.name).inc()
                seconds = math.ceil(wait_ms / SECOND)
                message = say(
                    "{refusal} Try again in {seconds} s.", refusal=limit.too_many, seconds=seconds
                )
                raise ServiceError("rate_limited", message, retry_after=seconds)
        self._add(charges, 1)

    @contextmanager
    def counting(self, code: str, *charges: Charge) -> Iterator[None]:
        """Count only refusals with this code. It charges first, so parallel tries gain nothing."""
        self.take(*charges)
        counts = False
        try:
            yield
        except Exception as error:
            counts = getattr(error, "code", None) == code
            raise
        finally:
            if self.enabled and not counts:
                self._add(charges, -1)

    def _add(self, charges: tuple[Charge, ...], count: int) -> None:
        now = self._clock()
        for limit, key in charges:
            full_at = max(now, self._full_at.get((limit.name, key), now))
            self._full_at[limit.name, key] = full_at + count * MINUTE / limit.per_minute


def network_of(address: str) -> str:
    """What an address counts as. One IPv6 subscriber has a whole /64 to choose from."""
    if ":" not in address:
        return address[:64]
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    if isinstance(parsed, IPv6Address) and parsed.ipv4_mapped:
        return str(parsed.ipv4_mapped)
    return str(ip_network((int(parsed), 64), strict=False))
