"""People who play game after game, and learn of their turns from their sockets alone."""

import asyncio
import itertools
import random
import uuid
from contextlib import aclosing
from dataclasses import dataclass

from bench.chaos.client import Account, Client, Refusal
from bench.chaos.journal import Journal, Json
from tests.support.amateur import choose_move

LONG_CLOCK = {"bank_seconds": 3600, "increment_seconds": 5}
SHORT_CLOCK = {"turn_seconds": 5}
TABLES: tuple[Json, ...] = (
    {"rules": "letterio", "opponents": ["open"], "options": {"rated": True}},
    {"rules": "letterpress", "opponents": ["open"], "options": {"rated": True, "rounds": 3}},
    {"rules": "letterio", "opponents": ["expert"], "options": {"challenge": "strict"}},
    {"rules": "literati", "opponents": ["open"], "options": {"rated": True, "clock": LONG_CLOCK}},
    {"rules": "letterpress", "opponents": ["open", "open"], "options": {"rated": True}},
    {"rules": "letterpress", "opponents": ["normal"], "options": {"rounds": 4}},
    {"rules": "literati", "opponents": ["open", "relaxed"], "options": {}},
    # Its players walk away after a move or two, so only a stored deadline can end it.
    {"rules": "letterio", "opponents": ["open"], "options": {"rated": True, "clock": SHORT_CLOCK}},
)
# The first games begin over this many times the time that a move takes.
ARRIVAL_IN_THOUGHTS = 4
SHARE_SENT_TWICE = 0.1
SHARE_WITH_CHAT = 0.1
SHARE_SWAPPED = 0.05


@dataclass(eq=False)
class Seat:
    game: str
    account: Account
    # The last version that the socket brought, and the last that a reply confirmed.
    shown: int = 0
    confirmed: int = 0


class Crowd:
    def __init__(
        self, client: Client, journal: Journal, accounts: list[Account], think_seconds: float
    ) -> None:
        self._client = client
        self._journal = journal
        self._accounts = accounts
        self._think_seconds = think_seconds
        self._tables = itertools.cycle(TABLES)
        self.seats: set[Seat] = set()
        self.is_leaving = False

    async def keep_a_game_going(self) -> None:
        await asyncio.sleep(random.uniform(0, ARRIVAL_IN_THOUGHTS * self._think_seconds))
        while not self.is_leaving:
            await self._play(next(self._tables))

    def versions(self) -> dict[Seat, int]:
        """For each seat, the latest version of its game that anyone knows of."""
        latest: dict[str, int] = {}
        for seat in self.seats:
            latest[seat.game] = max(latest.get(seat.game, 0), seat.shown, seat.confirmed)
        return {seat: latest[seat.game] for seat in self.seats}

    def not_beyond(self, versions: dict[Seat, int]) -> set[str]:
        """The unfinished games with a socket that has brought nothing newer."""
        return {s.game for s, version in versions.items() if s in self.seats and s.shown <= version}

    async def _play(self, table: Json) -> None:
        host, *guests = random.sample(self._accounts, 1 + table["opponents"].count("open"))
        game = (await self._send("/games", host, table))["id"]
        self._journal.write("created", game=game, host=host.id)
        for guest in guests:
            await self._client.call(f"/games/{game}/join", guest, {})
        await asyncio.gather(*(self._sit(Seat(game, account)) for account in (host, *guests)))

    async def _sit(self, seat: Seat) -> None:
        self.seats.add(seat)
        await self._client.call(f"/games/{seat.game}/start", seat.account, {})
        answered = None
        async with (
            asyncio.TaskGroup() as turns,
            aclosing(self._client.watch(seat.game, seat.account)) as views,
        ):
            async for view in views:
                self._note_shown(seat, view)
                if view["status"] in ("finished", "abandoned"):
                    break
                if _awaits_viewer(view) and view["turn"] != answered:
                    answered = view["turn"]
                    turns.create_task(self._take_turn(seat, view))
        self.seats.remove(seat)

    def _note_shown(self, seat: Seat, view: Json) -> None:
        seat.shown = view["version"]
        self._journal.write(
            "shown",
            game=seat.game,
            player=seat.account.id,
            version=view["version"],
            turn=view["turn"],
            last=view["history"][-1:],
        )

    async def _take_turn(self, seat: Seat, view: Json) -> None:
        if view["options"]["clock"] == SHORT_CLOCK and view["turn"] >= 2:
            return
        await asyncio.sleep(self._think_seconds * random.uniform(0.5, 1.5))
        path = f"/games/{seat.game}"
        if random.random() < SHARE_WITH_CHAT:
            text = uuid.uuid4().hex
            await self._send(f"{path}/chat", seat.account, {"text": text})
            self._journal.write("said", game=seat.game, text=text)

        action = self._choose(view)
        asked = {"game": seat.game, "seat": view["you"], "turn": view["turn"], "action": action}
        try:
            reply = await self._send(
                f"{path}/actions", seat.account, action | {"turn": view["turn"]}
            )
        except Refusal as refusal:
            self._journal.write("refused", **asked, code=refusal.code)
        else:
            seat.confirmed = reply["version"]
            self._journal.write("confirmed", **asked)

    def _choose(self, view: Json) -> Json:
        if view["to_move"] is None:
            return {"type": "accept"}
        if self.is_leaving:
            return {"type": "resign"}
        if view.get("swap_limit") and random.random() < SHARE_SWAPPED:
            return {"type": "swap", "letters": view["rack"][0]}
        return choose_move(view, random.Random())

    async def _send(self, path: str, account: Account, body: Json) -> Json:
        """Some requests go twice at once, as a double click sends them."""
        body = body | {"request_id": uuid.uuid4().hex}
        copies = 2 if random.random() < SHARE_SENT_TWICE else 1
        calls = (self._client.call(path, account, body) for _ in range(copies))
        return (await asyncio.gather(*calls))[0]


def _awaits_viewer(view: Json) -> bool:
    challenge = view["open_challenge"]
    if challenge and challenge["final"]:
        return view["you"] in challenge["undecided"]
    return view["status"] == "playing" and view["to_move"] == view["you"]
