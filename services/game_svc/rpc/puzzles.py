"""The gRPC face of the daily puzzle."""

from game_svc.hall import Hall
from game_svc.rpc.callers import Context, caller_of
from game_svc.rpc.guard import session_of, viewer_of
from letterhall import wire
from letterhall.v1 import puzzles_pb2 as pb
from letterhall.v1.puzzles_pb2_grpc import PuzzleServiceServicer


class PuzzleServicer(PuzzleServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._puzzles = hall.puzzles

    async def GetPuzzle(
        self, request: pb.GetPuzzleRequest, context: Context
    ) -> pb.GetPuzzleResponse:
        player_id = session.player.id if (session := viewer_of(context)) else None
        puzzle = await self._puzzles.get(request, player_id, caller_of(context).network)
        return pb.GetPuzzleResponse(puzzle=puzzle)

    async def TryPuzzle(
        self, request: pb.TryPuzzleRequest, context: Context
    ) -> pb.TryPuzzleResponse:
        player, move = session_of(context).player, wire.action_from_message(request.action)
        network = caller_of(context).network
        puzzle = await self._puzzles.try_move(request.puzzle_id, move, player.id, network)
        return pb.TryPuzzleResponse(puzzle=puzzle)

    async def GiveUpPuzzle(
        self, request: pb.GiveUpPuzzleRequest, context: Context
    ) -> pb.GiveUpPuzzleResponse:
        player, network = session_of(context).player, caller_of(context).network
        puzzle = await self._puzzles.give_up(request.puzzle_id, player.id, network)
        return pb.GiveUpPuzzleResponse(puzzle=puzzle)
