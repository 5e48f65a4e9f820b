"""The gRPC face of tournaments."""

from game_svc.hall import Hall
from game_svc.rpc.callers import Context
from game_svc.rpc.guard import session_of, viewer_of
from game_svc.tournaments import directing, entries
from letterhall.v1 import tournaments_pb2 as pb
from letterhall.v1.tournaments_pb2_grpc import TournamentServiceServicer


class TournamentServicer(TournamentServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._desk = hall.tournaments.desk

    async def ListTournaments(
        self, request: pb.ListTournamentsRequest, context: Context
    ) -> pb.ListTournamentsResponse:
        session = viewer_of(context)
        return await self._desk.summaries(session.player if session else None)

    async def CreateTournament(
        self, request: pb.CreateTournamentRequest, context: Context
    ) -> pb.CreateTournamentResponse:
        view = await self._desk.create(session_of(context).player, request)
        return pb.CreateTournamentResponse(tournament=view)

    async def GetTournament(
        self, request: pb.GetTournamentRequest, context: Context
    ) -> pb.GetTournamentResponse:
        viewer_of(context)
        view = await self._desk.get(request.tournament_id)
        return pb.GetTournamentResponse(tournament=view)

    async def JoinTournament(
        self, request: pb.JoinTournamentRequest, context: Context
    ) -> pb.JoinTournamentResponse:
        view = await self._desk.join(request.tournament_id, session_of(context).player)
        return pb.JoinTournamentResponse(tournament=view)

    async def WithdrawFromTournament(
        self, request: pb.WithdrawFromTournamentRequest, context: Context
    ) -> pb.WithdrawFromTournamentResponse:
        view = await self._desk.withdraw(request.tournament_id, session_of(context).player)
        return pb.WithdrawFromTournamentResponse(tournament=view)

    async def StartTournament(
        self, request: pb.StartTournamentRequest, context: Context
    ) -> pb.StartTournamentResponse:
        view = await self._desk.start(request.tournament_id, session_of(context).player)
        return pb.StartTournamentResponse(tournament=view)

    async def AddComputer(
        self, request: pb.AddComputerRequest, context: Context
    ) -> pb.AddComputerResponse:
        view = await self._desk.direct(
            request.tournament_id,
            session_of(context).player,
            lambda scene, _now: entries.add_computer(scene.tournament, request.level),
        )
        return pb.AddComputerResponse(tournament=view)

    async def RemoveEntrant(
        self, request: pb.RemoveEntrantRequest, context: Context
    ) -> pb.RemoveEntrantResponse:
        view = await self._desk.direct(
            request.tournament_id,
            session_of(context).player,
            lambda scene, now: directing.remove(scene.tournament, request.player_id, now),
        )
        return pb.RemoveEntrantResponse(tournament=view)

    async def PairRound(
        self, request: pb.PairRoundRequest, context: Context
    ) -> pb.PairRoundResponse:
        view = await self._desk.direct(
            request.tournament_id,
            session_of(context).player,
            lambda scene, now: directing.pair(
                scene.tournament, request.round, request.players, now
            ),
        )
        return pb.PairRoundResponse(tournament=view)

    async def ExtendRound(
        self, request: pb.ExtendRoundRequest, context: Context
    ) -> pb.ExtendRoundResponse:
        view = await self._desk.direct(
            request.tournament_id,
            session_of(context).player,
            lambda scene, now: directing.extend(
                scene.tournament, request.seconds, scene.begun, now
            ),
        )
        return pb.ExtendRoundResponse(tournament=view)

    async def SwapPlayers(
        self, request: pb.SwapPlayersRequest, context: Context
    ) -> pb.SwapPlayersResponse:
        view = await self._desk.swap(
            request.tournament_id, session_of(context).player, request.players
        )
        return pb.SwapPlayersResponse(tournament=view)

    async def SetResult(
        self, request: pb.SetResultRequest, context: Context
    ) -> pb.SetResultResponse:
        place = request.round, request.board
        view = await self._desk.direct(
            request.tournament_id,
            session_of(context).player,
            lambda scene, now: directing.set_result(
                scene.tournament, place, request.scores, request.forfeited, scene.begun, now
            ),
        )
        return pb.SetResultResponse(tournament=view)

    async def EndTournament(
        self, request: pb.EndTournamentRequest, context: Context
    ) -> pb.EndTournamentResponse:
        view = await self._desk.direct(
            request.tournament_id,
            session_of(context).player,
            lambda scene, now: directing.end(scene.tournament, now),
        )
        return pb.EndTournamentResponse(tournament=view)
