"""Swiss events of 32, one after another through the faults, and the audit of what they leave."""

import asyncio
import random
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bench.chaos.client import Account, Client
from bench.chaos.journal import Json
from tests.support.amateur import choose_move

PLAYERS, ROUNDS = 32, 5
PLAN = {
    "name": "Chaos open",
    "rules": "letterpress",
    "format": "swiss",
    "rounds": ROUNDS,
    "options": {"rounds": 2},
    "start_seconds": 120,
}
POLL_SECONDS = 0.5


class StoredEvent(NamedTuple):
    view: Json
    # Every game that is in the own list of one of its players, by id.
    games: dict[str, Json]


class Events:
    def __init__(
        self,
        client: Client,
        director: Account,
        think_seconds: float,
        is_leaving: Callable[[], bool],
    ) -> None:
        self._client = client
        self._director = director
        self._think_seconds = think_seconds
        self._is_leaving = is_leaving
        self._players: dict[str, dict[str, Account]] = {}

    async def keep_one_going(self) -> None:
        while not (self._players and self._is_leaving()):
            await self._run()

    async def read_back(self) -> list[StoredEvent]:
        stored = []
        for path, players in self._players.items():
            own = [await self._client.call("/me/games", player) for player in players.values()]
            games = {summary["id"]: summary for listing in own for summary in listing["games"]}
            stored.append(StoredEvent(await self._client.call(path, None), games))
        return stored

    async def _run(self) -> None:
        call, begun = self._client.call, set()
        made = await call("/tournaments", self._director, PLAN | {"request_id": uuid.uuid4().hex})
        path = f"/tournaments/{made['id']}"
        players = self._players[path] = {}
        for number in range(PLAYERS):
            reply = await call("/guests", None, {"name": f"Entrant {number}"})
            player = Account(reply["player"]["id"], reply["token"])
            players[player.id] = player
            await call(f"{path}/join", player, {})
        # Twice at once, and so often on both replicas.
        view, _ = await asyncio.gather(*(call(f"{path}/start", self._director, {}) for _ in "12"))
        async with asyncio.TaskGroup() as tasks:
            while view["status"] != "finished":
                for pairing in (each for pairings in view["pairings"] for each in pairings):
                    if pairing["game"] not in begun:
                        begun.add(pairing["game"])
                        seats = [players[each] for each in pairing["players"]]
                        tasks.create_task(self._play(f"/games/{pairing['game']}", seats))
                await asyncio.sleep(POLL_SECONDS)
                view = await call(path, None)

    async def _play(self, path: str, seats: list[Account]) -> None:
        for player in seats:
            view = await self._client.call(f"{path}/start", player, {})
        while view["status"] == "playing":
            if not self._is_leaving():
                await asyncio.sleep(self._think_seconds * random.uniform(0.5, 1.5))
            # Letterpress hides nothing, so either player's view will do.
            move = choose_move(view, random.Random())
            body = move | {"turn": view["turn"], "request_id": uuid.uuid4().hex}
            view = await self._client.call(f"{path}/actions", seats[view["to_move"]], body)


def audit_events(events: list[StoredEvent]) -> dict[str, list[str]]:
    """For each promise, the ways in which it was broken."""
    return {
        "tournament games not made once": [fault for e in events for fault in _not_made_once(e)],
        "tournament results not counted once": [fault for e in events for fault in _miscounted(e)],
    }


def _not_made_once(event: StoredEvent) -> Iterator[str]:
    view, games = event
    if (view["ending"], len(view["pairings"])) != ("complete", view["rounds"]):
        yield f"{view['id']} is {view['status']} in round {view['round']}"
    everyone = sorted(row["player"]["id"] for row in view["standings"])
    for number, pairings in enumerate(view["pairings"], start=1):
        if sorted(each for pairing in pairings for each in pairing["players"]) != everyone:
            yield f"{view['id']} did not pair everyone once in round {number}"
    paired = Counter(pairing["game"] for pairings in view["pairings"] for pairing in pairings)
    for game in paired.keys() | games.keys():
        if paired[game] != 1 or game not in games:
            yield f"{game} was paired {paired[game]} times, and is in a list: {game in games}"


def _miscounted(event: StoredEvent) -> Iterator[str]:
    wins: dict[str, float] = Counter()
    spread = Counter[str]()
    for game in event.games.values():
        for seat, other in zip(game["seats"], reversed(game["seats"]), strict=True):
            lead = seat["score"] - other["score"]
            wins[seat["player_id"]] += 1 if lead > 0 else 0 if lead else 0.5
            spread[seat["player_id"]] += lead
    for row in event.view["standings"]:
        player = row["player"]["id"]
        if (shown := (row["wins"], row["spread"])) != (due := (wins[player], spread[player])):
            yield f"{player} has (wins, spread) {shown}, but the games give {due}"
