"""A tournament as files: its standings, its results, and an archive of its games."""

import asyncio
import io
import re
import zipfile
from collections.abc import Callable

from game_svc.model.errors import not_found
from game_svc.model.table import Table
from game_svc.storage.database import Database
from game_svc.storage.loading import load_table
from game_svc.tournaments.spreadsheets import results_csv, standings_csv
from letterhall.runtime.calls import too_busy
from letterhall.sentences import say
from letterhall.v1.game_pb2 import ExportGameResponse
from letterhall.v1.series_pb2 import ExportTournamentResponse
from letterhall.v1.tournaments_pb2 import Tournament

ARCHIVE = "games.zip"
# Those of 256 players in eight rounds.
GAMES_AN_ARCHIVE = 1024
# One archive is made at a time, so that the games keep a reader. Another waits only this long,
# since it holds one of the web tier's threads.
WAIT_SECONDS = 2

_SPREADSHEETS = {"standings.csv": standings_csv, "results.csv": results_csv}


class Downloads:
    def __init__(self, database: Database, export: Callable[[Table], ExportGameResponse]) -> None:
        self._database = database
        self._export = export
        self._archiving = asyncio.Lock()

    async def file(self, event: Tournament, name: str, part: str) -> ExportTournamentResponse:
        if write := _SPREADSHEETS.get(name):
            media_type, content = "text/csv; charset=utf-8", await asyncio.to_thread(write, event)
        elif name == ARCHIVE:
            media_type, content = "application/zip", await self._archive(event, part)
            name = name if part == "1" else f"games-{part}.zip"
        else:
            raise not_found(say("The files are standings.csv, results.csv and games.zip."))
        stem = "-".join(re.findall(r"\w+", event.name)) or event.id
        return ExportTournamentResponse(
            file_name=f"{stem}-{name}", media_type=media_type, content=content
        )

    async def _archive(self, event: Tournament, part: str) -> bytes:
        games = [
            (f"round-{number:02}/board-{pairing.board:02}", pairing.game)
            for number, played in enumerate(event.pairings, start=1)
            for pairing in played.pairings
            if pairing.game and pairing.state == "over"
        ]
        starts = range(0, len(games) or 1, GAMES_AN_ARCHIVE)
        parts = {str(number): start for number, start in enumerate(starts, start=1)}
        if part not in parts:
            raise not_found(say("The archive has no such part."))
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await self._archiving.acquire()
        except TimeoutError:
            raise too_busy() from None
        try:
            return await self._zipped(games[parts[part] :][:GAMES_AN_ARCHIVE])
        finally:
            self._archiving.release()

    async def _zipped(self, games: list[tuple[str, str]]) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for place, game_id in games:
                # Not through the store, whose room is for the games in play.
                table = await self._database.read(load_table, game_id, None)
                if table and table.game and table.is_over:
                    record = self._export(table)
                    archive.writestr(f"{place}-{record.file_name}", record.content)
        return content.getvalue()
