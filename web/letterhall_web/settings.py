from dataclasses import dataclass
from pathlib import Path

from letterhall.runtime.settings import (
    TRANSLATIONS_HELP,
    ProcessSettings,
    address_of,
    port_of,
    setting,
)


@dataclass(frozen=True, kw_only=True)
class Settings(ProcessSettings):
    port: int = port_of("web")
    game_address: str = address_of("game")
    trusted_proxies: tuple[str, ...] = setting(
        (),
        "An address or network whose X-Forwarded-For and X-Forwarded-Proto are believed.",
        metavar="CIDR",
    )
    web_workers: int = setting(1, "Worker processes; one uses about a core.", minimum=1, maximum=64)
    web_threads: int = setting(
        16, "Requests that a worker handles at a time.", minimum=1, maximum=1024
    )
    translations: Path | None = setting(None, TRANSLATIONS_HELP, metavar="DIR")
    max_sockets: int = setting(
        10_000, "Live sockets that a worker holds before it turns more away.", minimum=1
    )
