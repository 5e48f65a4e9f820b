"""Players who are away, and whose push service and mail server accept connections and hang."""

import asyncio
import socket
import threading
from contextlib import ExitStack, suppress

from sqlalchemy import URL

from bench.load.players import Caller, Json
from game_svc.storage.engines import open_engine
from game_svc.storage.mail import set_address
from game_svc.storage.schema import mail_addresses
from letterhall.runtime.settings import LOOPBACK
from tests.support.push_service import Subscriber

# Of the games.
AWAY_ONE_IN = 10


class HangingServer:
    def __init__(self, stack: ExitStack) -> None:
        self._listener = stack.enter_context(socket.create_server((LOOPBACK, 0), backlog=256))
        self.host = f"{LOOPBACK}:{self._listener.getsockname()[1]}"
        self.connections = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                link, _ = self._listener.accept()
                self.connections += 1
                threading.Thread(target=self._ignore, args=[link], daemon=True).start()

    def _ignore(self, link: socket.socket) -> None:
        with link, suppress(OSError):
            while link.recv(4096):
                pass


class HangingNotices:
    def __init__(self, stack: ExitStack, database: URL) -> None:
        self._push, self._mail = HangingServer(stack), HangingServer(stack)
        self.settings = {
            "push_host": self._push.host,
            "smtp_url": f"smtp://{self._mail.host}",
            "public_url": f"http://{LOOPBACK}",
        }
        self._engine = open_engine(database)
        stack.callback(self._engine.dispose)
        self.away: set[str] = set()

    async def send_away(self, caller: Caller, guest: Json) -> None:
        """Their socket stays open, as a hidden tab's does, so that moves to them are timed."""
        subscription = Subscriber(f"http://{self._push.host}", []).subscription
        await caller.send("PUT", "/me/push", guest["token"], subscription)
        await asyncio.to_thread(self._confirm_address, guest["player"]["id"])
        self.away.add(guest["token"])

    def _confirm_address(self, player_id: str) -> None:
        """In the database, since the mail that would confirm it never arrives."""
        with self._engine.begin() as connection:
            set_address(connection, player_id, f"{player_id}@example.org")
            own = mail_addresses.update().filter_by(player_id=player_id)
            connection.execute(own.values(confirmed=True))

    def report(self) -> str:
        return (
            f"{len(self.away)} players were away. Their push service hung on "
            f"{self._push.connections} connections, and their mail server on "
            f"{self._mail.connections}."
        )
