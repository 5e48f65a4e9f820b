"""Subscriptions to tournaments. Everyone who watches one is sent the same."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from game_svc.live.stream import Stream, Subscription
from game_svc.support.loops import Backlog
from letterhall import patches, wire
from letterhall.runtime.errors import ServiceError
from letterhall.v1.game_pb2 import GameChange, WatchResponse
from letterhall.v1.tournaments_pb2 import Tournament

# A tournament is read at most this often, however many of its games are being played.
TOURNAMENT_SECONDS = 0.5


@dataclass(slots=True)
class _Watched:
    audience: set[Subscription] = field(default_factory=set)
    view: Tournament = field(default_factory=Tournament)
    version: int = 0
    # From the version before, unless only the whole view will do.
    patch: str | None = None
    # The ids of its games in play and of its people. A change to any may show in the view.
    shows: set[str] = field(default_factory=set)


class TournamentFeed:
    view: Callable[[str], Awaitable[Tournament]]

    def __init__(self) -> None:
        self._watched: dict[str, _Watched] = {}
        self.stale = Backlog(self._reload, batch=1, pause=TOURNAMENT_SECONDS)

    async def add(self, subscriptions: list[Subscription]) -> None:
        for subscription in subscriptions:
            subscription.version = 0
            self._watched.setdefault(subscription.game_id, _Watched()).audience.add(subscription)
            self.stale.add(subscription.game_id)

    def remove(self, subscription: Subscription) -> None:
        if watched := self._watched.get(subscription.game_id):
            watched.audience.discard(subscription)
            if not watched.audience:
                del self._watched[subscription.game_id]

    def invalidate(self, tournament_id: str) -> None:
        if tournament_id in self._watched:
            self.stale.add(tournament_id)

    def invalidate_all(self) -> None:
        self.stale.add_all(self._watched)

    def hear_of(self, game_or_player_id: str) -> None:
        for tournament_id, watched in self._watched.items():
            if game_or_player_id in watched.shows:
                self.stale.add(tournament_id)

    async def _reload(self, tournament_ids: list[str]) -> None:
        (tournament_id,) = tournament_ids
        if (watched := self._watched.get(tournament_id)) is None:
            return
        try:
            view = await self.view(tournament_id)
        except ServiceError as error:
            if error.code != "not_found":
                raise
            for subscription in list(watched.audience):
                subscription.stream.refuse(subscription, error)
            return
        before, watched.view = watched.view, view
        if _differs(before, view):
            watched.version, watched.patch = watched.version + 1, _patch(before, view)
            showed, watched.shows = watched.shows, _shown_in(view)
            if watched.shows - showed:
                self.stale.add(tournament_id)  # News of these may have come during the reading.
        for stream in {s.stream for s in watched.audience if s.version < watched.version}:
            stream.send((self, tournament_id), partial(_responses, stream, watched), kept=1)


def _responses(stream: Stream, watched: _Watched) -> Iterator[WatchResponse]:
    view, version, patch = watched.view, watched.version, watched.patch
    whole: list[int] = []
    patched: list[int] = []
    for subscription in watched.audience:
        if subscription.stream is stream and subscription.version < version:
            follows = (
                patch and subscription.takes_changes and 0 < subscription.version == version - 1
            )
            (patched if follows else whole).append(subscription.id)
            subscription.version = version
    if whole:
        yield WatchResponse(subscriptions=whole, tournament=view)
    if patch and patched:
        part = GameChange.Part(subscriptions=patched, own="{}")
        yield WatchResponse(change=GameChange(shared=patch, parts=[part]))


def _differs(before: Tournament, after: Tournament) -> bool:
    """In anything but the time."""
    then, before.now_ms = before.now_ms, after.now_ms
    differs, before.now_ms = before != after, then
    return differs


def _patch(before: Tournament, after: Tournament) -> str | None:
    """None for a new correction, whose words depend on the reader."""
    if not before.id or before.corrections != after.corrections:
        return None
    if len(after.pairings) < len(before.pairings):
        return None
    old, new = Tournament(), Tournament()
    for copy, view in ((old, before), (new, after)):
        copy.CopyFrom(view)
        copy.ClearField("corrections")
    for one, other in zip(old.pairings, new.pairings, strict=False):
        if one == other:  # Most rounds are past, and not worth turning into JSON.
            one.Clear()
            other.Clear()
    return patches.encode(patches.between(wire.to_json(old), wire.to_json(new)))


def _shown_in(view: Tournament) -> set[str]:
    games = {p.game for each in view.pairings[-1:] for p in each.pairings if p.state != "over"}
    return {view.director.id, *games, *(row.player.id for row in view.standings)}
