"""One subject of one socket, and how the game service's updates become its messages."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import orjson

from letterhall import patches, wire
from letterhall.runtime import languages
from letterhall.runtime.errors import ServiceError
from letterhall.v1.game_pb2 import GameChange, WatchRequest, WatchResponse


@dataclass(eq=False, slots=True)
class Subscription:
    request: WatchRequest
    # Is offered a message, with the version of the game that it brings, and says if it took it.
    on_update: Callable[[str, int], bool]
    on_refused: Callable[[ServiceError], None]
    language: languages.Language = field(default_factory=languages.current.get)
    # Nothing has come for it on the current stream.
    is_fresh: bool = True
    # Tells the last whole view from another of the same version.
    stamp: tuple[object, ...] | None = None
    # It missed an update, so changes are no use to it until it has had a whole view.
    has_gap: bool = False


def deliver(response: WatchResponse, subscriptions: Mapping[int, Subscription]) -> int:
    """Returns how many subscriptions it was for."""
    match response.WhichOneof("update"):
        case "change":
            messages = list(_changes(response.change, subscriptions))
            version = response.change.version
        case "game" | "lobby" | "my_games" | "tournament" as kind:
            messages, version = list(_states(kind, response, subscriptions)), response.game.version
        case _:
            return 0
    for subscription, text in messages:
        subscription.has_gap = not subscription.on_update(text, version)
    return len(messages)


def _changes(
    change: GameChange, subscriptions: Mapping[int, Subscription]
) -> Iterator[tuple[Subscription, str]]:
    shared = orjson.loads(change.shared)
    for part in change.parts:
        texts: dict[str, str] = {}
        for subscription in filter(None, map(subscriptions.get, part.subscriptions)):
            if subscription.has_gap:
                continue
            if (tag := subscription.language.tag) not in texts:
                languages.current.set(subscription.language)
                texts[tag] = orjson.dumps({"change": shared | patches.decode(part.own)}).decode()
            yield subscription, texts[tag]


def _states(
    kind: str, response: WatchResponse, subscriptions: Mapping[int, Subscription]
) -> Iterator[tuple[Subscription, str]]:
    game, stamp = response.game, None
    if kind == "game":
        # Within one version, an outage can move a deadline, and muting can hide chat.
        stamp = (
            game.version,
            game.deadline_at_ms,
            game.open_challenge.accepted_at_ms,
            len(game.chat),
        )
    texts: dict[tuple[str, bool], str] = {}
    for subscription in filter(None, map(subscriptions.get, response.subscriptions)):
        changes = subscription.request.changes
        # The changes that follow build on this very view, so one who takes them cannot skip it.
        may_skip = subscription.is_fresh and not changes and not subscription.has_gap
        is_old_news = may_skip and stamp and stamp == subscription.stamp
        subscription.is_fresh, subscription.stamp = False, stamp
        if is_old_news:
            continue
        if (key := (subscription.language.tag, changes)) not in texts:
            languages.current.set(subscription.language)
            message = {kind: wire.to_json(getattr(response, kind))}
            texts[key] = orjson.dumps(message | {"changes": True} if changes else message).decode()
        yield subscription, texts[key]
