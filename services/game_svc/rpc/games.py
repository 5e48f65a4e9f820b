"""The gRPC face of tables and games: it translates, delegates and translates back."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial

from game_svc.hall import Hall
from game_svc.review.export import export
from game_svc.rpc import actions
from game_svc.rpc.callers import Context, caller_of, given
from game_svc.rpc.guard import session_of, viewer_of
from game_svc.storage.lists import list_lobby, list_own_games
from game_svc.storage.practice import MissedTurn
from game_svc.tables.hosting import NewTable
from game_svc.tables.seating import SeatChoice
from game_svc.tables.summaries import RECENT_RESULTS, lobby_of, own_games_of, own_summary_of
from letterhall import wire
from letterhall.v1 import game_pb2 as pb
from letterhall.v1.game_pb2_grpc import GameServiceServicer


class GameServicer(GameServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._hosting = hall.hosting
        self._view = hall.views.of

    async def GetWordLists(
        self, request: pb.GetWordListsRequest, context: Context
    ) -> pb.GetWordListsResponse:
        reply = await self._hall.lexicon.lists(details=request.details)
        names = [word_list.name for word_list in reply.lists]
        return pb.GetWordListsResponse(names=names, lists=reply.lists, details=reply.details)

    async def CreateGame(
        self, request: pb.CreateGameRequest, context: Context
    ) -> pb.CreateGameResponse:
        session = session_of(context)
        asked = NewTable(
            request.rules,
            request.opponents,
            wire.to_json(request.options),
            request.names,
            given(request, "invite"),
            given(request, "invite_id"),
            given(request, "request_id"),
        )
        table = await self._hosting.create(session.player, caller_of(context).network, asked)
        return pb.CreateGameResponse(game=self._view(table, session))

    async def PairPlayer(
        self, request: pb.PairPlayerRequest, context: Context
    ) -> pb.PairPlayerResponse:
        session = session_of(context)
        table = await self._hall.pairing.pair(
            session.player,
            caller_of(context).network,
            request.rules,
            request.seats,
            wire.to_json(request.options),
            given(request, "request_id"),
        )
        return pb.PairPlayerResponse(game=self._view(table, session))

    async def GetGame(self, request: pb.GetGameRequest, context: Context) -> pb.GetGameResponse:
        session = viewer_of(context)
        table = await self._hall.store.load(request.game_id)
        return pb.GetGameResponse(game=self._view(table, session))

    async def JoinGame(self, request: pb.JoinGameRequest, context: Context) -> pb.JoinGameResponse:
        session = session_of(context)
        table = await self._hosting.join(request.game_id, session.player)
        return pb.JoinGameResponse(game=self._view(table, session))

    async def StartGame(
        self, request: pb.StartGameRequest, context: Context
    ) -> pb.StartGameResponse:
        session = session_of(context)
        table = await self._hosting.start(request.game_id, session.player)
        return pb.StartGameResponse(game=self._view(table, session))

    async def LeaveGame(
        self, request: pb.LeaveGameRequest, context: Context
    ) -> pb.LeaveGameResponse:
        session = session_of(context)
        table = await self._hosting.leave(request.game_id, session.player)
        return pb.LeaveGameResponse(game=self._view(table, session))

    async def SetOptions(
        self, request: pb.SetOptionsRequest, context: Context
    ) -> pb.SetOptionsResponse:
        session, options = session_of(context), wire.to_json(request.options)
        table = await self._hosting.set_options(request.game_id, session.player, options)
        return pb.SetOptionsResponse(game=self._view(table, session))

    async def SetSeat(self, request: pb.SetSeatRequest, context: Context) -> pb.SetSeatResponse:
        session = session_of(context)
        name, occupant = given(request, "name"), given(request, "occupant")
        choice = SeatChoice(request.seat, request.opponent, name, occupant)
        table = await self._hosting.set_seat(request.game_id, session.player, choice)
        return pb.SetSeatResponse(game=self._view(table, session))

    async def InvitePlayer(
        self, request: pb.InvitePlayerRequest, context: Context
    ) -> pb.InvitePlayerResponse:
        session = session_of(context)
        table = await self._hosting.invite(request.game_id, session.player, request.name)
        return pb.InvitePlayerResponse(game=self._view(table, session))

    async def SubmitAction(
        self, request: pb.SubmitActionRequest, context: Context
    ) -> pb.SubmitActionResponse:
        table, session = await actions.submit(self._hall, caller_of(context), request)
        return pb.SubmitActionResponse(game=self._view(table, session))

    async def ClaimGame(
        self, request: pb.ClaimGameRequest, context: Context
    ) -> pb.ClaimGameResponse:
        session = session_of(context)
        table = await self._hall.actions.claim(request.game_id, session.player)
        return pb.ClaimGameResponse(game=self._view(table, session))

    async def Rematch(self, request: pb.RematchRequest, context: Context) -> pb.RematchResponse:
        session, network = session_of(context), caller_of(context).network
        table = await self._hall.rematches.ask(request.game_id, session.player, network)
        return pb.RematchResponse(game=self._view(table, session))

    async def DeclineRematch(
        self, request: pb.DeclineRematchRequest, context: Context
    ) -> pb.DeclineRematchResponse:
        session = session_of(context)
        table = await self._hall.rematches.decline(request.game_id, session.player)
        return pb.DeclineRematchResponse(game=self._view(table, session))

    async def SendChat(self, request: pb.SendChatRequest, context: Context) -> pb.SendChatResponse:
        session = session_of(context)
        table = await self._hall.chatting.send(
            request.game_id, session.player, request.text, given(request, "request_id")
        )
        return pb.SendChatResponse(game=self._view(table, session))

    async def MarkChatRead(
        self, request: pb.MarkChatReadRequest, context: Context
    ) -> pb.MarkChatReadResponse:
        session = session_of(context)
        table = await self._hall.chatting.mark_read(request.game_id, session.player, request.id)
        return pb.MarkChatReadResponse(game=self._view(table, session))

    async def GetLobby(self, request: pb.GetLobbyRequest, context: Context) -> pb.GetLobbyResponse:
        session = viewer_of(context)
        lobby = await self._hall.database.read(list_lobby)
        return lobby_of(lobby, session.player.id if session else None)

    async def ListMyGames(
        self, request: pb.ListMyGamesRequest, context: Context
    ) -> pb.ListMyGamesResponse:
        session = session_of(context)
        own, muted = session.player.id, session.muted
        listings = await self._hall.database.read(list_own_games, own, RECENT_RESULTS)
        return own_games_of(own_summary_of(listing, own, muted) for listing in listings)

    async def DefineWord(
        self, request: pb.DefineWordRequest, context: Context
    ) -> pb.DefineWordResponse:
        table, word = await self._hall.store.load(request.game_id), request.word.upper()
        if table.game:
            word = table.game.rules.alphabet.fold(word)
        senses = await self._hall.advice.define(table, word)
        url = None if senses else await self._hall.advice.wiktionary_url(table, word)
        return pb.DefineWordResponse(word=word, senses=senses, wiktionary_url=url)

    async def GetHint(self, request: pb.GetHintRequest, context: Context) -> pb.GetHintResponse:
        session = session_of(context)
        table = await self._hall.store.load(request.game_id)
        return pb.GetHintResponse(moves=await self._hall.advice.hint(table, session.player))

    async def GetReview(
        self, request: pb.GetReviewRequest, context: Context
    ) -> pb.GetReviewResponse:
        network = caller_of(context).network
        return pb.GetReviewResponse(review=await self._hall.reviews.get(request.game_id, network))

    async def TryMove(self, request: pb.TryMoveRequest, context: Context) -> pb.TryMoveResponse:
        session, move = viewer_of(context), wire.action_from_message(request.action)
        network = caller_of(context).network
        asker = session.player.id if session else network
        analysis = await self._hall.reviews.try_move(
            request.game_id, request.turn, move, asker, network
        )
        return pb.TryMoveResponse(analysis=analysis)

    async def GetPractice(
        self, request: pb.GetPracticeRequest, context: Context
    ) -> pb.GetPracticeResponse:
        player = session_of(context).player
        return await self._hall.practice.get(player.id, caller_of(context).network)

    async def PractiseTurn(
        self, request: pb.PractiseTurnRequest, context: Context
    ) -> pb.PractiseTurnResponse:
        table = await self._hall.store.load(request.game_id)
        miss = MissedTurn(session_of(context).player.id, table.id, request.turn)
        move = wire.action_from_message(request.action) if request.HasField("action") else None
        return await self._hall.practice.attempt(miss, move, caller_of(context).network)

    async def ExportGame(
        self, request: pb.ExportGameRequest, context: Context
    ) -> pb.ExportGameResponse:
        table = await self._hall.store.load(request.game_id)
        return export(table, self._view(table, None))

    async def Watch(
        self, request_iterator: AsyncIterator[pb.WatchRequest], context: Context
    ) -> AsyncIterator[pb.WatchResponse]:
        await context.send_initial_metadata(())  # So that the caller knows the stream is open.
        act = partial(actions.answer, self._hall)
        async with aclosing(self._hall.hub.watch(request_iterator, act)) as responses:
            async for response in responses:
                yield response
