"""The gRPC face of repeating events and of tournaments' files."""

from game_svc.hall import Hall
from game_svc.rpc.callers import Context, caller_of, given
from game_svc.rpc.guard import session_of
from game_svc.support import limits
from game_svc.tournaments.downloads import ARCHIVE
from letterhall.v1 import series_pb2 as pb
from letterhall.v1.series_pb2_grpc import SeriesServiceServicer


class SeriesServicer(SeriesServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._repeats = hall.tournaments.repeats

    async def CreateSeries(
        self, request: pb.CreateSeriesRequest, context: Context
    ) -> pb.CreateSeriesResponse:
        series = await self._repeats.create(session_of(context).player, request)
        return pb.CreateSeriesResponse(series=series)

    async def GetSeries(
        self, request: pb.GetSeriesRequest, context: Context
    ) -> pb.GetSeriesResponse:
        series = await self._repeats.view(request.series_id, given(request, "season"))
        return pb.GetSeriesResponse(series=series)

    async def StartSeason(
        self, request: pb.StartSeasonRequest, context: Context
    ) -> pb.StartSeasonResponse:
        player = session_of(context).player
        series = await self._repeats.start_season(player, request.series_id, request.season)
        return pb.StartSeasonResponse(series=series)

    async def StopSeries(
        self, request: pb.StopSeriesRequest, context: Context
    ) -> pb.StopSeriesResponse:
        series = await self._repeats.stop(session_of(context).player, request.series_id)
        return pb.StopSeriesResponse(series=series)

    async def ExportTournament(
        self, request: pb.ExportTournamentRequest, context: Context
    ) -> pb.ExportTournamentResponse:
        limit = limits.ARCHIVES if request.file == ARCHIVE else limits.DOWNLOADS
        self._hall.limiter.take((limit, caller_of(context).network))
        event = await self._hall.tournaments.desk.get(request.tournament_id)
        return await self._hall.downloads.file(event, request.file, request.part or "1")
