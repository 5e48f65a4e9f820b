"""gunicorn's worker: uvicorn, with our limits and our way of stopping."""

import os
import socket
import sys
from typing import Any, ClassVar, cast

from gunicorn.arbiter import Arbiter
from uvicorn import Server
from uvicorn_worker import UvicornWorker

from letterhall_web.server.connection import IDLE_SECONDS, BoundedConnection


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS: ClassVar[dict[str, Any]] = {
        "loop": "uvloop",
        "http": BoundedConnection,
        "lifespan": "on",
        "access_log": False,
        "server_header": False,
        "timeout_keep_alive": IDLE_SECONDS,
        "timeout_notify": 0,  # At each of uvicorn's ticks, a second apart.
        "ws": "websockets-sansio",
        "ws_per_message_deflate": False,  # It doubles a socket's memory.
    }

    async def callback_notify(self) -> None:
        if os.getppid() != self.ppid:
            os._exit(1)  # The master was killed. Its successor needs our port.
        self.notify()

    async def _serve(self) -> None:
        from letterhall_web.live.sockets import MAX_MESSAGE_BYTES  # It imports gRPC.

        settings = self.app.settings
        self.config.ws_max_size = MAX_MESSAGE_BYTES
        self.config.app = self.wsgi
        self.config.proxy_headers = bool(settings.trusted_proxies)
        self.config.forwarded_allow_ips = list(settings.trusted_proxies)
        self.config.timeout_lame_duck = settings.drain_seconds
        self.config.timeout_graceful_shutdown = settings.grace_seconds
        server = _DrainingServer(self.config)
        self._install_sigquit_handler()
        await server.serve(sockets=self.sockets)
        if not server.started:
            sys.exit(Arbiter.WORKER_BOOT_ERROR)


class _DrainingServer(Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Report not ready. uvicorn serves on for a while, closing connections as it replies."""
        cast(Any, self.config.app).drain()
        await super().shutdown(sockets)
