"""The game service as a process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

import uvloop

from game_svc.clients import ai, lexicon
from game_svc.hall import Hall
from game_svc.model.clock import Clock, system_clock
from game_svc.notices.mail.settings import MailSettings, read_mail_settings
from game_svc.rpc.analysis_board import AnalysisBoardServicer
from game_svc.rpc.club import ClubServicer
from game_svc.rpc.family import FamilyServicer
from game_svc.rpc.games import GameServicer
from game_svc.rpc.guard import Guarded
from game_svc.rpc.mail import MailServicer
from game_svc.rpc.moderation import ModerationServicer
from game_svc.rpc.players import PlayerServicer
from game_svc.rpc.puzzles import PuzzleServicer
from game_svc.rpc.series import SeriesServicer
from game_svc.rpc.tournaments import TournamentServicer
from game_svc.settings import DatabaseSettings
from game_svc.storage.database import Database
from game_svc.storage.migrate import migrate
from game_svc.support.chance import BufferedSystemRandom
from letterhall.rules import Refusal
from letterhall.runtime.aio_server import AioServer
from letterhall.runtime.channels import open_aio_channel
from letterhall.runtime.languages import load_languages
from letterhall.runtime.pauses import keep_pauses_short
from letterhall.runtime.settings import (
    TRANSLATIONS_HELP,
    Access,
    GrpcSettings,
    address_of,
    mail_sender,
    mail_server,
    mode_of_access,
    no_analysis,
    port_of,
    public_address,
    push_hosts,
    setting,
)
from letterhall.v1.analysis_board_pb2_grpc import add_AnalysisBoardServiceServicer_to_server
from letterhall.v1.club_pb2_grpc import add_ClubServiceServicer_to_server
from letterhall.v1.family_pb2_grpc import add_FamilyServiceServicer_to_server
from letterhall.v1.game_pb2_grpc import add_GameServiceServicer_to_server
from letterhall.v1.mail_pb2_grpc import add_MailServiceServicer_to_server
from letterhall.v1.moderation_pb2_grpc import add_ModerationServiceServicer_to_server
from letterhall.v1.players_pb2_grpc import add_PlayerServiceServicer_to_server
from letterhall.v1.puzzles_pb2_grpc import add_PuzzleServiceServicer_to_server
from letterhall.v1.series_pb2_grpc import add_SeriesServiceServicer_to_server
from letterhall.v1.tournaments_pb2_grpc import add_TournamentServiceServicer_to_server

MAX_CALLS = 500
DATABASE_PATIENCE_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class Settings(GrpcSettings, DatabaseSettings):
    port: int = port_of("game")
    lexicon_address: str = address_of("lexicon")
    ai_address: str = address_of("ai")
    access: Access = mode_of_access()
    translations: Path | None = setting(None, TRANSLATIONS_HELP, metavar="DIR")
    push_host: tuple[str, ...] = push_hosts()
    smtp_url: str | None = mail_server()
    public_url: str | None = public_address()
    mail_from: str | None = mail_sender()
    no_analysis: bool = no_analysis()
    no_rate_limits: bool = setting(
        False, "Turn off every rate limit, for tests and trusted groups."
    )
    database_connections: int = setting(
        8, "PostgreSQL connections for queries; one more listens.", minimum=2, maximum=100
    )
    cached_games: int = setting(
        4000, "Games kept in memory. Give each replica room for all that are live.", minimum=1
    )

    def read_mail(self) -> MailSettings | None:
        return read_mail_settings(self.smtp_url, self.public_url, self.mail_from)


def run(settings: Settings) -> None:
    settings.read_mail()  # A slip in them is reported before the database is touched.
    migrate(settings.url, patience_seconds=DATABASE_PATIENCE_SECONDS)
    # Cached games hold no cycles, so a full collection finds next to nothing.
    keep_pauses_short(allocations_per_full_collection=20_000_000)
    uvloop.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    async with open_server(settings) as (_, server):
        await server.run()


@asynccontextmanager
async def open_server(
    settings: Settings, clock: Clock = system_clock, rng: Random | None = None
) -> AsyncIterator[tuple[Hall, AioServer]]:
    """A replica whose server is yet to be started, on a database that has been migrated."""
    async with (
        open_aio_channel(
            "lexicon", settings.lexicon_address, settings, timeout=lexicon.TIMEOUT_SECONDS
        ) as to_lexicon,
        open_aio_channel("AI", settings.ai_address, settings, timeout=ai.TIMEOUT_SECONDS) as to_ai,
    ):
        with closing(Database(settings.url, settings.database_connections)) as database:
            hall = Hall(
                database,
                lexicon.Lexicon(to_lexicon),
                ai.Ai(to_ai, clock),
                clock,
                rng or BufferedSystemRandom(),
                access=settings.access,
                rate_limits=not settings.no_rate_limits,
                analysis=not settings.no_analysis,
                cached_games=settings.cached_games,
                languages=load_languages(settings.translations),
                push_hosts=settings.push_host,
                public_url=settings.public_url,
                mail=settings.read_mail(),
            )
            servicers = (
                (add_AnalysisBoardServiceServicer_to_server, AnalysisBoardServicer(hall)),
                (add_FamilyServiceServicer_to_server, FamilyServicer(hall)),
                (add_GameServiceServicer_to_server, GameServicer(hall)),
                (add_PlayerServiceServicer_to_server, PlayerServicer(hall)),
                (add_ClubServiceServicer_to_server, ClubServicer(hall)),
                (add_ModerationServiceServicer_to_server, ModerationServicer(hall)),
                (add_MailServiceServicer_to_server, MailServicer(hall)),
                (add_PuzzleServiceServicer_to_server, PuzzleServicer(hall)),
                (add_TournamentServiceServicer_to_server, TournamentServicer(hall)),
                (add_SeriesServiceServicer_to_server, SeriesServicer(hall)),
            )
            guarded = [(add, Guarded(servicer, hall.door)) for add, servicer in servicers]
            server = AioServer(settings, guarded, max_calls=MAX_CALLS, refusals=(Refusal,))
            async with hall.running(server.set_health):
                yield hall, server
