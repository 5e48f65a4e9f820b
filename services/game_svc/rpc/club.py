"""The gRPC face of the hall itself."""

from game_svc.club.identity import TEXTS
from game_svc.hall import Hall
from game_svc.model.access import ADMINS, VISITORS
from game_svc.rpc.callers import Context, caller_of
from game_svc.rpc.guard import session_of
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
        )

    async def SetHall(self, request: pb.SetHallRequest, context: Context) -> pb.SetHallResponse:
        texts = {field.name: value for field, value in request.ListFields() if field.name in TEXTS}
        await self._hall.identity.change(session_of(context).player, texts)
        return pb.SetHallResponse()
