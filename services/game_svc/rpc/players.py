"""The gRPC face of guests, accounts and ratings."""

from sqlalchemy import Connection

from game_svc.hall import Hall
from game_svc.model.player import Player
from game_svc.rpc.callers import Context, caller_of, given
from game_svc.rpc.guard import session_of, viewer_of
from game_svc.rpc.notices import NoticeCalls
from game_svc.storage.contacts import list_stars
from game_svc.storage.notes import list_notes
from game_svc.storage.players import ApiToken, list_api_tokens, list_relations
from game_svc.storage.ratings import list_leaders
from game_svc.storage.reports import count_open_reports
from game_svc.support.loops import survive
from letterhall.rules import rule_set
from letterhall.v1 import players_pb2 as pb
from letterhall.v1.players_pb2_grpc import PlayerServiceServicer


class PlayerServicer(NoticeCalls, PlayerServiceServicer):
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._accounts = hall.accounts
        self._database = hall.database
        self._newcomers = hall.moderation.newcomers

    async def CreateGuest(
        self, request: pb.CreateGuestRequest, context: Context
    ) -> pb.CreateGuestResponse:
        caller = caller_of(context)
        await self._newcomers.check(caller)
        token, player = await self._accounts.create_guest(given(request, "name"), caller.network)
        await self._newcomers.welcome_guest(player.id, caller)
        return pb.CreateGuestResponse(token=token, player=player.to_message())

    async def Register(self, request: pb.RegisterRequest, context: Context) -> pb.RegisterResponse:
        caller = caller_of(context)
        guest = viewer_of(context)
        self._hall.door.check_newcomer(request.invite)
        if guest is None:
            await self._newcomers.check(caller)
        token, player = await self._accounts.register(
            guest.player if guest else None,
            request.name,
            request.password,
            caller.network,
            request.invite,
        )
        await self._newcomers.note(player.id, caller)
        await self._hall.players_tables.show_new_name(player)
        return pb.RegisterResponse(token=token, player=player.to_message())

    async def SignIn(self, request: pb.SignInRequest, context: Context) -> pb.SignInResponse:
        caller = caller_of(context)
        token, player = await self._accounts.sign_in(request.name, request.password, caller.network)
        await self._newcomers.note(player.id, caller)
        return pb.SignInResponse(token=token, player=player.to_message())

    async def SignOut(self, request: pb.SignOutRequest, context: Context) -> pb.SignOutResponse:
        await self._accounts.sign_out(session_of(context), everywhere=request.everywhere)
        return pb.SignOutResponse()

    async def GetMe(self, request: pb.GetMeRequest, context: Context) -> pb.GetMeResponse:
        player = session_of(context).player
        await self._newcomers.note(player.id, caller_of(context))
        return await self._database.read(read_me, player, self._hall.clock())

    async def UpdateMe(self, request: pb.UpdateMeRequest, context: Context) -> pb.UpdateMeResponse:
        before = session_of(context).player
        player = await self._accounts.update(before, given(request, "name"), given(request, "bot"))
        if player != before:
            await self._hall.players_tables.show_new_name(player)
        return pb.UpdateMeResponse(player=player.to_message())

    async def ChangePassword(
        self, request: pb.ChangePasswordRequest, context: Context
    ) -> pb.ChangePasswordResponse:
        session, network = session_of(context), caller_of(context).network
        await self._accounts.change_password(
            session, request.password, request.new_password, network
        )
        return pb.ChangePasswordResponse()

    async def DeleteAccount(
        self, request: pb.DeleteAccountRequest, context: Context
    ) -> pb.DeleteAccountResponse:
        session = session_of(context)
        await self._accounts.confirm(session, request.password, caller_of(context).network)
        await self._hall.players_tables.delete(session.player)
        await survive(self._hall.tournaments.conductor.player_gone(session.player.id))
        return pb.DeleteAccountResponse()

    async def SetRelation(
        self, request: pb.SetRelationRequest, context: Context
    ) -> pb.SetRelationResponse:
        session = session_of(context)
        await self._accounts.set_relation(session, request.player_id, request.relation)
        if request.relation == "blocked":
            await self._hall.players_tables.part_from(session.player, request.player_id)
        return pb.SetRelationResponse()

    async def CreateApiToken(
        self, request: pb.CreateApiTokenRequest, context: Context
    ) -> pb.CreateApiTokenResponse:
        session = session_of(context)
        token, made = await self._accounts.create_api_token(session, request.label)
        return pb.CreateApiTokenResponse(token=token, api_token=_token_message(made))

    async def RevokeApiToken(
        self, request: pb.RevokeApiTokenRequest, context: Context
    ) -> pb.RevokeApiTokenResponse:
        await self._accounts.revoke_api_token(session_of(context).player, request.id)
        return pb.RevokeApiTokenResponse()

    async def GetProfile(
        self, request: pb.GetProfileRequest, context: Context
    ) -> pb.GetProfileResponse:
        viewer = viewer_of(context)
        viewer_id = viewer.player.id if viewer else None
        return await self._hall.directory.profile(request.player_id, request.page, viewer_id)

    async def GetSteps(self, request: pb.GetStepsRequest, context: Context) -> pb.GetStepsResponse:
        return await self._hall.steps.of(session_of(context).player.id)

    async def ListPeople(
        self, request: pb.ListPeopleRequest, context: Context
    ) -> pb.ListPeopleResponse:
        return await self._hall.directory.people(session_of(context).player, request.page)

    async def ListStars(
        self, request: pb.ListStarsRequest, context: Context
    ) -> pb.ListStarsResponse:
        player = session_of(context).player
        return pb.ListStarsResponse(player_ids=await self._database.read(list_stars, player.id))

    async def SetStar(self, request: pb.SetStarRequest, context: Context) -> pb.SetStarResponse:
        player = session_of(context).player
        await self._hall.directory.set_star(player, request.player_id, request.starred)
        return pb.SetStarResponse()

    async def FindPlayers(
        self, request: pb.FindPlayersRequest, context: Context
    ) -> pb.FindPlayersResponse:
        seeker, network = session_of(context).player, caller_of(context).network
        found = await self._hall.directory.find(seeker, network, request.name)
        return pb.FindPlayersResponse(players=[player.to_message() for player in found])

    async def GetLeaderboard(
        self, request: pb.GetLeaderboardRequest, context: Context
    ) -> pb.GetLeaderboardResponse:
        leaders = await self._database.read(
            list_leaders, rule_set(request.rules).name, self._hall.clock()
        )
        return pb.GetLeaderboardResponse(leaders=leaders)


def read_me(connection: Connection, player: Player, now: int) -> pb.GetMeResponse:
    relations = list_relations(connection, player.id)
    return pb.GetMeResponse(
        player=player.to_message(),
        relations=[pb.Relation(player=p.to_message(), relation=r) for p, r in relations],
        api_tokens=map(
            _token_message, list_api_tokens(connection, player.id) if player.bot else []
        ),
        notes=[pb.Note(**note._asdict()) for note in list_notes(connection, player.id, now)],
        reports_waiting=count_open_reports(connection) if player.admin else None,
    )


def _token_message(token: ApiToken) -> pb.ApiToken:
    return pb.ApiToken(id=token.id, label=token.label, created_at_ms=token.created_at_ms)
