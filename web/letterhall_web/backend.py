"""The game service, which is the only one that the web tier calls."""

import grpc

from letterhall.runtime.channels import open_channel
from letterhall.v1.analysis_board_pb2_grpc import AnalysisBoardServiceStub
from letterhall.v1.club_pb2_grpc import ClubServiceStub
from letterhall.v1.family_pb2_grpc import FamilyServiceStub
from letterhall.v1.game_pb2_grpc import GameServiceStub
from letterhall.v1.mail_pb2_grpc import MailServiceStub
from letterhall.v1.moderation_pb2_grpc import ModerationServiceStub
from letterhall.v1.players_pb2_grpc import PlayerServiceStub
from letterhall.v1.puzzles_pb2_grpc import PuzzleServiceStub
from letterhall.v1.series_pb2_grpc import SeriesServiceStub
from letterhall.v1.tournaments_pb2_grpc import TournamentServiceStub
from letterhall_web.settings import Settings

# Longer than the game service's own calls, so that it can say which service kept it waiting.
CALL_SECONDS = 8.0
# Writes with no request id whose repeat would fail or act again.
_NEVER_RETRY = (
    "letterhall.v1.ClubService/CreateInvite",
    "letterhall.v1.GameService/ClaimGame",
    "letterhall.v1.GameService/InvitePlayer",
    "letterhall.v1.GameService/LeaveGame",
    "letterhall.v1.GameService/SetOptions",
    "letterhall.v1.GameService/SetSeat",
    "letterhall.v1.MailService/ConfirmMailAddress",
    "letterhall.v1.MailService/ResetPassword",
    "letterhall.v1.ModerationService/DeleteChatLine",
    "letterhall.v1.ModerationService/EndGame",
    "letterhall.v1.ModerationService/MakeResetLink",
    "letterhall.v1.ModerationService/ReportPlayer",
    "letterhall.v1.ModerationService/UseResetLink",
    "letterhall.v1.PlayerService/ChangePassword",
    "letterhall.v1.PlayerService/CreateApiToken",
    "letterhall.v1.PlayerService/DeleteAccount",
    "letterhall.v1.PlayerService/Register",
    "letterhall.v1.PlayerService/RevokeApiToken",
    "letterhall.v1.PlayerService/SignOut",
    "letterhall.v1.TournamentService/AddComputer",
    "letterhall.v1.TournamentService/ExtendRound",
    "letterhall.v1.TournamentService/SwapPlayers",
)


class Backend:
    def __init__(self, channel: grpc.Channel) -> None:
        self.channel = channel
        self.games = GameServiceStub(channel)
        self.analysis = AnalysisBoardServiceStub(channel)
        self.family = FamilyServiceStub(channel)
        self.players = PlayerServiceStub(channel)
        self.club = ClubServiceStub(channel)
        self.moderation = ModerationServiceStub(channel)
        self.mail = MailServiceStub(channel)
        self.puzzles = PuzzleServiceStub(channel)
        self.series = SeriesServiceStub(channel)
        self.tournaments = TournamentServiceStub(channel)

    @classmethod
    def connect(cls, settings: Settings) -> "Backend":
        address = settings.game_address
        return cls(
            open_channel("game", address, settings, timeout=CALL_SECONDS, never_retry=_NEVER_RETRY)
        )
