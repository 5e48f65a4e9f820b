"""Players who are away, and whose push service and mail server accept connections and hang."""

import socket
import threading
from contextlib import ExitStack, suppress

from bench.load.players import Caller, Json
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
    def __init__(self, stack: ExitStack) -> None:
        self._push, self._mail = HangingServer(stack), HangingServer(stack)
        self.settings = {"push_host": self._push.host}
        self.away: set[str] = set()

    async def send_away(self, caller: Caller, guest: Json) -> None:
        """Their socket stays open, as a hidden tab's does, so that moves to them are timed."""
        subscription = Subscriber(f"http://{self._push.host}", []).subscription
        await caller.send("PUT", "/me/push", guest["token"], subscription)
        self.away.add(guest["token"])

    def report(self) -> str:
        return (
            f"{len(self.away)} players were away. Their push service hung on "
            f"{self._push.connections} connections, and their mail server on "
            f"{self._mail.connections}."
        )
