"""The gRPC face of the hall itself."""

from game_svc.club.identity import TEXTS
from game_svc.club.oversight import read_log, read_status
from game_svc.hall import Hall
from game_svc.model.access import ADMINS, VISITORS
from game_svc.model.invite import Invite, new_invite
from game_svc.rpc.callers import Context, caller_of, given
from game_svc.rpc.guard import session_of
from game_svc.storage import invites
from game_svc.support import limits
from letterhall.v1 import club_pb2 as pb
from letterhall.v1.club_pb2_grpc import ClubServiceServicer


class ClubServicer(ClubServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    async def GetHall(self, request: pb.GetHallRequest, context: Context) -> pb.GetHallResponse:
        door, identity = self._hall.door, self._hall.identity
        session = await door.identify(caller_of(context))
        admitted = not door.refusal(VISITORS, session)
        return pb.GetHallResponse(
            name=identity.get("name"),
            welcome=identity.get("welcome"),
            announcement=identity.get("announcement") if admitted else "",
            access=door.access,
            admitted=admitted,
            admin=not door.refusal(ADMINS, session),
            no_analysis=not self._hall.analysis.takes_setups,
        )

    async def SetHall(self, request: pb.SetHallRequest, context: Context) -> pb.SetHallResponse:
        texts = {field.name: value for field, value in request.ListFields() if field.name in TEXTS}
        await self._hall.identity.change(session_of(context).player, texts)
        return pb.SetHallResponse()

    async def GetHallStatus(
        self, request: pb.GetHallStatusRequest, context: Context
    ) -> pb.GetHallStatusResponse:
        hall, admin = self._hall, session_of(context).player
        reply = await hall.database.read(read_status, hall.clock(), admin.id)
        is_up = {
            "game": True,
            "database": hall.uptime.database_is_up,
            "lexicon": hall.uptime.lexicon_is_up,
            "ai": hall.ai.was_up,
        }
        reply.services.extend(pb.ServiceStatus(name=name, up=up) for name, up in is_up.items())
        return reply

    async def ListAdminActs(
        self, request: pb.ListAdminActsRequest, context: Context
    ) -> pb.ListAdminActsResponse:
        return await self._hall.database.read(read_log, request.page)

    async def CreateInvite(
        self, request: pb.CreateInviteRequest, context: Context
    ) -> pb.CreateInviteResponse:
        hall, admin = self._hall, session_of(context).player
        uses, days = given(request, "uses"), given(request, "days")
        invite = new_invite(request.label, uses, days, hall.clock())
        hall.limiter.take((limits.EDITS, admin.id))
        await hall.database.write(invites.add_invite, invite, admin.id)
        return pb.CreateInviteResponse(invite=_message(invite))

    async def ListInvites(
        self, request: pb.ListInvitesRequest, context: Context
    ) -> pb.ListInvitesResponse:
        found = await self._hall.database.read(invites.list_invites, self._hall.clock())
        return pb.ListInvitesResponse(invites=map(_message, found))

    async def RevokeInvite(
        self, request: pb.RevokeInviteRequest, context: Context
    ) -> pb.RevokeInviteResponse:
        hall, admin = self._hall, session_of(context).player
        await hall.database.write(invites.revoke_invite, request.code, admin.id, hall.clock())
        return pb.RevokeInviteResponse()

    async def GetInvite(
        self, request: pb.GetInviteRequest, context: Context
    ) -> pb.GetInviteResponse:
        hall = self._hall
        invite = await hall.database.read(invites.check_invite, request.code, hall.clock())
        return pb.GetInviteResponse(expires_at_ms=invite.expires_at_ms)


def _message(invite: Invite) -> pb.Invite:
    return pb.Invite(
        code=invite.code,
        label=invite.label,
        uses=invite.uses,
        used=invite.used,
        expires_at_ms=invite.expires_at_ms,
    )
