"""People who play game after game, and learn of their turns from their sockets alone."""

import asyncio
import itertools
import random
import uuid
from dataclasses import dataclass

from bench.chaos.audit import differences
from bench.chaos.client import Account, Client, Refusal
from bench.chaos.journal import Journal, Json
from bench.chaos.link import Link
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
SHARE_OF_CHANGES_COMPARED = 0.05
# Whether a player's socket brings changes, and whether their moves go up it: pages, then programs.
HABITS = [(True, True)] * 6 + [(True, False), (False, False)]


@dataclass(eq=False)
class Seat:
    game: str
    account: Account
    link: Link
    acts_by_socket: bool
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
        game = (await self._send("/games", host, _once(table)))["id"]
        self._journal.write("created", game=game, host=host.id)
        for guest in guests:
            await self._client.call(f"/games/{game}/join", guest, {})
        await asyncio.gather(*(self._sit(game, account) for account in (host, *guests)))

    async def _sit(self, game: str, account: Account) -> None:
        changes, acts_by_socket = random.choice(HABITS)
        link = Link(self._client, self._journal, game, account, changes=changes)
        seat = Seat(game, account, link, acts_by_socket)
        self.seats.add(seat)
        await self._client.call(f"/games/{game}/start", account, {})
        views = asyncio.Queue[tuple[Json, bool]]()
        async with asyncio.TaskGroup() as tasks:
            following = tasks.create_task(link.follow(lambda *shown: views.put_nowait(shown)))
            await self._answer(seat, views)
            following.cancel()
        self.seats.remove(seat)

    async def _answer(self, seat: Seat, views: asyncio.Queue[tuple[Json, bool]]) -> None:
        """Until the game is over and the player's last action has been answered."""
        answered, is_over = None, False
        async with asyncio.TaskGroup() as tasks:
            while not is_over:
                view, is_patched = await views.get()
                self._note_shown(seat, view)
                is_over = view["status"] in ("finished", "abandoned")
                if is_patched and (is_over or random.random() < SHARE_OF_CHANGES_COMPARED):
                    tasks.create_task(self._compare(seat, view))
                if not is_over and _awaits_viewer(view) and view["turn"] != answered:
                    answered = view["turn"]
                    tasks.create_task(self._take_turn(seat, view))

    async def _compare(self, seat: Seat, patched: Json) -> None:
        whole = await self._client.call(f"/games/{seat.game}", seat.account)
        if whole["version"] == patched["version"]:
            found = differences(patched, whole)
            self._journal.write("compared", game=seat.game, turn=whole["turn"], differences=found)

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
        if random.random() < SHARE_WITH_CHAT:
            text = uuid.uuid4().hex
            await self._send(f"/games/{seat.game}/chat", seat.account, _once({"text": text}))
            self._journal.write("said", game=seat.game, text=text)

        action = self._choose(view)
        asked = {"game": seat.game, "seat": view["you"], "turn": view["turn"], "action": action}
        try:
            way = await self._act(seat, _once(action | {"turn": view["turn"]}))
        except Refusal as refusal:
            self._journal.write("refused", **asked, code=refusal.code)
        else:
            self._journal.write("confirmed", **asked, way=way)

    async def _act(self, seat: Seat, body: Json) -> str:
        """Returns the way that it went."""
        if seat.acts_by_socket and (version := await seat.link.act(body, _copies())):
            seat.confirmed = version
            return "socket"
        reply = await self._send(f"/games/{seat.game}/actions", seat.account, body)
        seat.confirmed = reply["version"]
        return "POST"

    def _choose(self, view: Json) -> Json:
        if view["to_move"] is None:
            return {"type": "accept"}
        if self.is_leaving:
            return {"type": "resign"}
        if view.get("swap_limit") and random.random() < SHARE_SWAPPED:
            return {"type": "swap", "letters": view["rack"][0]}
        return choose_move(view, random.Random())

    async def _send(self, path: str, account: Account, body: Json) -> Json:
        calls = (self._client.call(path, account, body) for _ in range(_copies()))
        return (await asyncio.gather(*calls))[0]


def _once(body: Json) -> Json:
    return body | {"request_id": uuid.uuid4().hex}


def _copies() -> int:
    """Some requests go twice at once, as a double click sends them."""
    return 2 if random.random() < SHARE_SENT_TWICE else 1


def _awaits_viewer(view: Json) -> bool:
    challenge = view["open_challenge"]
    if challenge and challenge["final"]:
        return view["you"] in challenge["undecided"]
    return view["status"] == "playing" and view["to_move"] == view["you"]
