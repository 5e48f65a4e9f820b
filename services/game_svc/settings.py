"""Where the database is. The service and the operator's commands take the same settings."""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL

from game_svc.storage.engines import database_url
from letterhall.runtime.settings import data_directory, setting


@dataclass(frozen=True, kw_only=True)
class DatabaseSettings:
    data_dir: Path = data_directory()
    database_url: str | None = setting(
        None,
        "postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE. "
        "Without it, a SQLite file in the data folder.",
        metavar="URL",
        secret=True,
    )

    @property
    def url(self) -> URL:
        return database_url(self.database_url, self.data_dir)
