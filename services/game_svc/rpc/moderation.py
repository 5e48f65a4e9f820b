"""The gRPC face of reports and moderation."""

from game_svc.hall import Hall
from game_svc.model.moderation import Sanction
from game_svc.rpc.callers import Context, caller_of, given
from game_svc.rpc.guard import session_of
from game_svc.storage.notes import dismiss_notes
from letterhall.v1 import moderation_pb2 as pb
from letterhall.v1.moderation_pb2_grpc import ModerationServiceServicer


class ModerationServicer(ModerationServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._members, self._bans = hall.moderation.members, hall.moderation.bans
        self._games, self._reports = hall.moderation.games, hall.moderation.reports
        self._resets = hall.moderation.resets

    def _sanction(self, request: pb.BanMemberRequest | pb.SilenceMemberRequest) -> Sanction:
        return Sanction.lasting(given(request, "seconds"), request.reason, self._hall.clock())

    async def ReportPlayer(
        self, request: pb.ReportPlayerRequest, context: Context
    ) -> pb.ReportPlayerResponse:
        reporter, network = session_of(context).player, caller_of(context).network
        attached = await self._reports.make(reporter, network, request)
        return pb.ReportPlayerResponse(lines_attached=attached)

    async def DismissNotes(
        self, request: pb.DismissNotesRequest, context: Context
    ) -> pb.DismissNotesResponse:
        await self._hall.database.write(dismiss_notes, session_of(context).player.id)
        return pb.DismissNotesResponse()

    async def CheckResetLink(
        self, request: pb.CheckResetLinkRequest, context: Context
    ) -> pb.CheckResetLinkResponse:
        return pb.CheckResetLinkResponse(name=(await self._resets.follow(request.token)).name)

    async def UseResetLink(
        self, request: pb.UseResetLinkRequest, context: Context
    ) -> pb.UseResetLinkResponse:
        network = caller_of(context).network
        token, player = await self._resets.use(request.token, request.new_password, network)
        return pb.UseResetLinkResponse(token=token, player=player.to_message())

    async def ListMembers(
        self, request: pb.ListMembersRequest, context: Context
    ) -> pb.ListMembersResponse:
        return await self._members.find(request.search, request.kind, request.page)

    async def GetMember(
        self, request: pb.GetMemberRequest, context: Context
    ) -> pb.GetMemberResponse:
        return await self._members.get(request.player_id)

    async def RenameMember(
        self, request: pb.RenameMemberRequest, context: Context
    ) -> pb.RenameMemberResponse:
        await self._members.rename(session_of(context).player, request.player_id, request.name)
        return pb.RenameMemberResponse()

    async def MakeResetLink(
        self, request: pb.MakeResetLinkRequest, context: Context
    ) -> pb.MakeResetLinkResponse:
        token, expires_at_ms = await self._resets.make(
            session_of(context).player, request.player_id
        )
        return pb.MakeResetLinkResponse(token=token, expires_at_ms=expires_at_ms)

    async def SetAdministrator(
        self, request: pb.SetAdministratorRequest, context: Context
    ) -> pb.SetAdministratorResponse:
        await self._members.set_admin(session_of(context).player, request.player_id, request.admin)
        return pb.SetAdministratorResponse()

    async def SilenceMember(
        self, request: pb.SilenceMemberRequest, context: Context
    ) -> pb.SilenceMemberResponse:
        admin = session_of(context).player
        await self._members.silence(admin, request.player_id, self._sanction(request))
        return pb.SilenceMemberResponse()

    async def LiftSilence(
        self, request: pb.LiftSilenceRequest, context: Context
    ) -> pb.LiftSilenceResponse:
        await self._members.lift_silence(session_of(context).player, request.player_id)
        return pb.LiftSilenceResponse()

    async def BanMember(
        self, request: pb.BanMemberRequest, context: Context
    ) -> pb.BanMemberResponse:
        admin, sanction = session_of(context).player, self._sanction(request)
        await self._bans.ban(admin, request.player_id, sanction, bars_network=request.bar_network)
        return pb.BanMemberResponse()

    async def LiftBan(self, request: pb.LiftBanRequest, context: Context) -> pb.LiftBanResponse:
        await self._bans.lift(session_of(context).player, request.player_id)
        return pb.LiftBanResponse()

    async def ListRunningGames(
        self, request: pb.ListRunningGamesRequest, context: Context
    ) -> pb.ListRunningGamesResponse:
        return await self._games.running(request.page)

    async def EndGame(self, request: pb.EndGameRequest, context: Context) -> pb.EndGameResponse:
        await self._games.end(session_of(context).player, request.game_id)
        return pb.EndGameResponse()

    async def VoidGame(self, request: pb.VoidGameRequest, context: Context) -> pb.VoidGameResponse:
        await self._games.void(session_of(context).player, request.game_id)
        return pb.VoidGameResponse()

    async def DeleteChatLine(
        self, request: pb.DeleteChatLineRequest, context: Context
    ) -> pb.DeleteChatLineResponse:
        await self._games.delete_line(session_of(context).player, request.game_id, request.id)
        return pb.DeleteChatLineResponse()

    async def ListReports(
        self, request: pb.ListReportsRequest, context: Context
    ) -> pb.ListReportsResponse:
        return await self._reports.find(request.status, request.page)

    async def GetReport(
        self, request: pb.GetReportRequest, context: Context
    ) -> pb.GetReportResponse:
        return await self._reports.get(request.report_id)

    async def ResolveReport(
        self, request: pb.ResolveReportRequest, context: Context
    ) -> pb.ResolveReportResponse:
        admin = session_of(context).player
        await self._reports.resolve(admin, request.report_id, request.resolution)
        return pb.ResolveReportResponse()
