"""The gRPC face of the family setting."""

from game_svc.hall import Hall
from game_svc.rpc.callers import Context
from game_svc.rpc.guard import session_of
from letterhall.v1 import family_pb2 as pb
from letterhall.v1.family_pb2_grpc import FamilyServiceServicer


class FamilyServicer(FamilyServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._family = hall.family

    async def GetFamily(
        self, request: pb.GetFamilyRequest, context: Context
    ) -> pb.GetFamilyResponse:
        return pb.GetFamilyResponse(family=self._message())

    async def SetFamily(
        self, request: pb.SetFamilyRequest, context: Context
    ) -> pb.SetFamilyResponse:
        on = request.on if request.HasField("on") else None
        await self._family.change(session_of(context).player, on, request.add, request.remove)
        return pb.SetFamilyResponse(family=self._message())

    def _message(self) -> pb.FamilySetting:
        family = self._family.get()
        return pb.FamilySetting(on=family.on, words=family.words)
