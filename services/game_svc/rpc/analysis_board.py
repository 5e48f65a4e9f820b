"""The gRPC face of the analysis board."""

from game_svc.hall import Hall
from game_svc.rpc.callers import Context, caller_of
from game_svc.rpc.guard import session_of, viewer_of
from letterhall import wire
from letterhall.v1 import analysis_board_pb2 as pb
from letterhall.v1.analysis_board_pb2_grpc import AnalysisBoardServiceServicer


class AnalysisBoardServicer(AnalysisBoardServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._board = hall.analysis

    async def ShowPosition(
        self, request: pb.ShowPositionRequest, context: Context
    ) -> pb.ShowPositionResponse:
        return await self._board.show(request.variation, caller_of(context).network)

    async def AnalysePosition(
        self, request: pb.AnalysePositionRequest, context: Context
    ) -> pb.AnalysePositionResponse:
        played = wire.action_from_message(request.played) if request.HasField("played") else None
        analysis = await self._board.analyse(
            request.variation, request.ms, played, viewer_of(context), caller_of(context).network
        )
        return pb.AnalysePositionResponse(analysis=analysis)

    async def ReadRecord(
        self, request: pb.ReadRecordRequest, context: Context
    ) -> pb.ReadRecordResponse:
        return await self._board.read(request.file, request.words, session_of(context).player.id)
