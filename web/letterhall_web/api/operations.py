"""Every call of the JSON API. Each is one RPC, and both the routes and OpenAPI are made from this.

A request message is filled from the path, the query and the JSON body, by field name.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from functools import cached_property

from google.protobuf.descriptor import FieldDescriptor, MethodDescriptor

from letterhall.v1 import (
    analysis_board_pb2,
    club_pb2,
    family_pb2,
    game_pb2,
    mail_pb2,
    moderation_pb2,
    players_pb2,
    puzzles_pb2,
    series_pb2,
    tournaments_pb2,
)

PREFIX = "/api/v1"
# Each one's tag in OpenAPI, which is also the name of its stub in `visitor`.
SERVICES = {
    game_pb2.DESCRIPTOR.services_by_name["GameService"]: "games",
    analysis_board_pb2.DESCRIPTOR.services_by_name["AnalysisBoardService"]: "analysis",
    family_pb2.DESCRIPTOR.services_by_name["FamilyService"]: "family",
    players_pb2.DESCRIPTOR.services_by_name["PlayerService"]: "players",
    club_pb2.DESCRIPTOR.services_by_name["ClubService"]: "club",
    mail_pb2.DESCRIPTOR.services_by_name["MailService"]: "mail",
    moderation_pb2.DESCRIPTOR.services_by_name["ModerationService"]: "moderation",
    puzzles_pb2.DESCRIPTOR.services_by_name["PuzzleService"]: "puzzles",
    tournaments_pb2.DESCRIPTOR.services_by_name["TournamentService"]: "tournaments",
    series_pb2.DESCRIPTOR.services_by_name["SeriesService"]: "series",
}
_WHOLE_REPLIES = ("game", "review", "tournament", "series", "puzzle")


class Token(Enum):
    NEEDED = auto()
    OPTIONAL = auto()


class Cookie(Enum):
    """What a call from one of our pages does to the session cookie."""

    KEPT = auto()
    BEGUN = auto()
    ENDED = auto()


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    rpc_name: str
    summary: str
    _: KW_ONLY
    status: int = 200
    token: Token = Token.NEEDED
    cookie: Cookie = Cookie.KEPT
    # Body fields that must be given.
    required: tuple[str, ...] = ()
    # A message field whose own fields stand directly in the body.
    inline: str | None = None
    # Fields that the route itself sets.
    fixed: Mapping[str, object] = field(default_factory=dict)
    # It waits on the AI or on a password hash.
    slow: bool = False
    # How long to wait for the game service, where the usual time would not do.
    seconds: float | None = None
    # Its name in OpenAPI, where the RPC's would not do.
    alias: str | None = None

    @property
    def name(self) -> str:
        return self.alias or self.rpc_name

    @property
    def rpc(self) -> MethodDescriptor:
        methods = {rpc.name: rpc for service in SERVICES for rpc in service.methods}
        return methods[self.rpc_name]

    @property
    def path_fields(self) -> list[FieldDescriptor]:
        return [each for each in self.rpc.input_type.fields if f"{{{each.name}}}" in self.path]

    @cached_property
    def other_fields(self) -> list[FieldDescriptor]:
        """Those of the query in a GET, and otherwise of the body."""
        taken = {*self.fixed, *(each.name for each in self.path_fields)}
        return [each for each in self.rpc.input_type.fields if each.name not in taken]

    @property
    def sole_reply_field(self) -> FieldDescriptor | None:
        """A reply that holds only one of `_WHOLE_REPLIES` is that itself."""
        fields = self.rpc.output_type.fields
        is_sole = len(fields) == 1 and fields[0].name in _WHOLE_REPLIES
        return fields[0] if is_sole else None


_ANYONE = Token.OPTIONAL
_GAME = "/games/{game_id}"
_MEMBER = "/admin/members/{player_id}"
_EVENT = "/tournaments/{tournament_id}"

# fmt: off
OPERATIONS = (
    Operation("POST", "/guests", "CreateGuest", "Become a guest",
              status=201, token=_ANYONE, cookie=Cookie.BEGUN),
    Operation("POST", "/accounts", "Register", "Register an account",
              status=201, token=_ANYONE, cookie=Cookie.BEGUN, required=("name", "password"),
              slow=True),
    Operation("POST", "/sessions", "SignIn", "Sign in",
              status=201, token=_ANYONE, cookie=Cookie.BEGUN, required=("name", "password"),
              slow=True),
    Operation("DELETE", "/sessions/current", "SignOut", "Sign out",
              cookie=Cookie.ENDED, fixed={"everywhere": False}),
    Operation("DELETE", "/sessions", "SignOut", "Sign out everywhere",
              cookie=Cookie.ENDED, fixed={"everywhere": True}, alias="SignOutEverywhere"),

    Operation("GET", "/me", "GetMe", "Get the caller's player"),
    Operation("PATCH", "/me", "UpdateMe", "Rename a guest, or mark an account as a bot"),
    Operation("POST", "/me/password", "ChangePassword", "Change the password",
              required=("password", "new_password"), slow=True),
    Operation("POST", "/me/delete", "DeleteAccount", "Delete the account",
              cookie=Cookie.ENDED, slow=True),
    Operation("GET", "/me/games", "ListMyGames", "List the caller's games"),
    Operation("GET", "/me/steps", "GetSteps", "Get the caller's step in each game"),
    Operation("PUT", "/me/relations/{player_id}", "SetRelation", "Mute or block a player",
              required=("relation",)),
    Operation("POST", "/me/tokens", "CreateApiToken", "Make an API token", status=201),
    Operation("DELETE", "/me/tokens/{id}", "RevokeApiToken", "Revoke an API token"),
    Operation("GET", "/me/notices", "GetNotices", "Get the caller's choices of notices"),
    Operation("PUT", "/me/notices", "SetNotices", "Choose notices", required=("push", "mail")),
    Operation("PUT", "/me/language", "SetLanguage", "Choose the language of notices and mail",
              token=_ANYONE),
    Operation("PUT", "/me/push", "SubscribePush", "Subscribe a browser to notices",
              required=("endpoint", "keys")),
    Operation("DELETE", "/me/push", "UnsubscribePush", "Unsubscribe a browser"),

    Operation("GET", "/hall/family", "GetFamily", "Get the family setting"),
    Operation("PATCH", "/hall/family", "SetFamily", "Change the family setting or its words"),
    Operation("GET", "/hall", "GetHall", "Get the hall's name and mode of access", token=_ANYONE),
    Operation("PATCH", "/hall", "SetHall", "Change the hall's name, welcome or announcement"),
    Operation("GET", "/hall/status", "GetHallStatus", "See how the hall is doing"),
    Operation("GET", "/hall/log", "ListAdminActs", "Read what administrators have done"),
    Operation("POST", "/invites", "CreateInvite", "Make an invitation to the hall", status=201),
    Operation("GET", "/invites", "ListInvites", "List the invitations that can be used"),
    Operation("GET", "/invites/{code}", "GetInvite", "Check an invitation", token=_ANYONE),
    Operation("DELETE", "/invites/{code}", "RevokeInvite", "Revoke an invitation"),

    Operation("GET", "/me/people", "ListPeople", "List those whom the caller starred or played"),
    Operation("GET", "/me/stars", "ListStars", "List the ids that the caller has starred"),
    Operation("PUT", "/me/stars/{player_id}", "SetStar", "Star a player", fixed={"starred": True}),
    Operation("DELETE", "/me/stars/{player_id}", "SetStar", "Take a star away",
              fixed={"starred": False}, alias="RemoveStar"),
    Operation("GET", "/players", "FindPlayers", "Find accounts by how their names begin"),
    Operation("GET", "/players/{player_id}", "GetProfile", "Get a profile", token=_ANYONE),
    Operation("GET", "/leaderboards/{rules}", "GetLeaderboard", "Get a leaderboard", token=_ANYONE),
    Operation("GET", "/lobby", "GetLobby", "List open tables and games to watch", token=_ANYONE),
    Operation("POST", "/lobby/pair", "PairPlayer", "Find or make a table of one kind",
              required=("rules", "seats")),
    Operation("GET", "/word-lists", "GetWordLists", "List the word lists", token=_ANYONE),

    Operation("POST", "/games", "CreateGame", "Create a table",
              status=201, required=("rules", "opponents")),
    Operation("GET", _GAME, "GetGame", "Get the caller's view of a game", token=_ANYONE),
    Operation("POST", f"{_GAME}/join", "JoinGame", "Take an open seat"),
    Operation("POST", f"{_GAME}/start", "StartGame", "Press Start"),
    Operation("POST", f"{_GAME}/leave", "LeaveGame", "Leave a table"),
    Operation("POST", f"{_GAME}/invite", "InvitePlayer", "Invite a player", required=("name",)),
    Operation("PUT", f"{_GAME}/options", "SetOptions", "Replace the options", inline="options"),
    Operation("PUT", f"{_GAME}/seats/{{seat}}", "SetSeat", "Change a seat", required=("opponent",)),
    Operation("POST", f"{_GAME}/actions", "SubmitAction", "Act in a game",
              inline="action", required=("request_id",)),
    Operation("POST", f"{_GAME}/claim", "ClaimGame", "End a deserted game"),
    Operation("POST", f"{_GAME}/rematch", "Rematch", "Play again"),
    Operation("POST", f"{_GAME}/rematch/decline", "DeclineRematch", "Decline a rematch"),
    Operation("POST", f"{_GAME}/chat", "SendChat", "Say something", required=("text",)),
    Operation("POST", f"{_GAME}/chat/read", "MarkChatRead", "Mark chat as read", required=("id",)),
    Operation("POST", f"{_GAME}/hint", "GetHint", "Ask for a hint", slow=True),
    Operation("GET", f"{_GAME}/definitions/{{word}}", "DefineWord", "Define a played word",
              token=_ANYONE),
    Operation("GET", f"{_GAME}/review", "GetReview", "Review a finished game", token=_ANYONE),
    Operation("POST", f"{_GAME}/review/try", "TryMove", "Try another move in a review",
              token=_ANYONE, required=("turn", "action"), slow=True),
    Operation("GET", "/me/practice", "GetPractice", "Get the next missed turn to practise"),
    Operation("POST", f"{_GAME}/practice", "PractiseTurn", "Practise a missed turn, or put it off",
              required=("turn",), slow=True),
    Operation("GET", f"{_GAME}/export", "ExportGame", "Download a finished game", token=_ANYONE),

    Operation("POST", "/analysis/position", "ShowPosition", "Show a position, after moves tried",
              token=_ANYONE, inline="variation"),
    Operation("POST", "/analysis", "AnalysePosition", "List a position's best moves",
              token=_ANYONE, inline="variation", slow=True, seconds=12),
    Operation("POST", "/analysis/records", "ReadRecord", "Read a GCG file as positions",
              required=("file",), slow=True),

    Operation("POST", "/tournaments", "CreateTournament", "Create a tournament",
              status=201, required=("name", "rules", "format")),
    Operation("GET", "/tournaments", "ListTournaments", "List tournaments", token=_ANYONE),
    Operation("GET", _EVENT, "GetTournament", "Get a tournament", token=_ANYONE),
    Operation("POST", f"{_EVENT}/join", "JoinTournament", "Enter a tournament, or return to it"),
    Operation("POST", f"{_EVENT}/withdraw", "WithdrawFromTournament", "Withdraw from a tournament"),
    Operation("POST", f"{_EVENT}/start", "StartTournament", "Start a tournament"),
    Operation("POST", f"{_EVENT}/computers", "AddComputer", "Enter a computer",
              required=("level",)),
    Operation("POST", f"{_EVENT}/remove", "RemoveEntrant", "Remove a player",
              required=("player_id",)),
    Operation("POST", f"{_EVENT}/pair", "PairRound", "Pair the next round", required=("round",)),
    Operation("POST", f"{_EVENT}/extend", "ExtendRound", "Give more time to press Start",
              required=("seconds",)),
    Operation("POST", f"{_EVENT}/swap", "SwapPlayers", "Change a pairing", required=("players",)),
    Operation("POST", f"{_EVENT}/result", "SetResult", "Enter or correct a result",
              required=("round", "board")),
    Operation("POST", f"{_EVENT}/end", "EndTournament", "End a tournament early"),
    Operation("GET", f"{_EVENT}/export/{{file}}", "ExportTournament",
              "Download a tournament's standings, results or games",
              token=_ANYONE, slow=True, seconds=45),

    Operation("POST", "/series", "CreateSeries", "Create a repeating event",
              status=201, inline="tournament", required=("every_days",)),
    Operation("GET", "/series/{series_id}", "GetSeries", "Get a season's table", token=_ANYONE),
    Operation("POST", "/series/{series_id}/seasons", "StartSeason", "Start a new season",
              required=("season",)),
    Operation("POST", "/series/{series_id}/stop", "StopSeries", "Stop an event from repeating"),

    Operation("POST", "/reports", "ReportPlayer", "Report a player",
              status=201, required=("player_id", "reason")),
    Operation("DELETE", "/me/notes", "DismissNotes", "Dismiss the notes from administrators"),
    Operation("POST", "/reset/check", "CheckResetLink", "See whose an administrator's link is",
              token=_ANYONE, required=("token",)),
    Operation("POST", "/reset", "UseResetLink", "Choose a password by that link, and sign in",
              token=_ANYONE, cookie=Cookie.BEGUN, required=("token", "new_password"), slow=True),
    Operation("GET", "/admin/members", "ListMembers", "List or search members and guests"),
    Operation("GET", _MEMBER, "GetMember", "Get a member or guest"),
    Operation("PUT", f"{_MEMBER}/name", "RenameMember", "Rename a player", required=("name",)),
    Operation("POST", f"{_MEMBER}/reset", "MakeResetLink", "Reset a password", slow=True),
    Operation("PUT", f"{_MEMBER}/admin", "SetAdministrator", "Make or unmake an administrator",
              required=("admin",)),
    Operation("PUT", f"{_MEMBER}/silence", "SilenceMember", "Silence a player"),
    Operation("DELETE", f"{_MEMBER}/silence", "LiftSilence", "Lift a silence"),
    Operation("PUT", f"{_MEMBER}/ban", "BanMember", "Ban a player"),
    Operation("DELETE", f"{_MEMBER}/ban", "LiftBan", "Lift a ban"),
    Operation("GET", "/admin/games", "ListRunningGames", "List every unfinished game"),
    Operation("POST", f"/admin{_GAME}/end", "EndGame", "End a game by its scores"),
    Operation("POST", f"/admin{_GAME}/void", "VoidGame", "Void a game"),
    Operation("POST", f"/admin{_GAME}/chat/delete", "DeleteChatLine", "Delete a chat line",
              required=("id",)),
    Operation("GET", "/admin/reports", "ListReports", "List reports"),
    Operation("GET", "/admin/reports/{report_id}", "GetReport", "Get a report with its chat"),
    Operation("POST", "/admin/reports/{report_id}/resolve", "ResolveReport", "Resolve a report"),

    Operation("GET", "/puzzles/daily/{rules}", "GetPuzzle", "Get a day's puzzle",
              token=_ANYONE, slow=True),
    Operation("POST", "/puzzles/{puzzle_id}/tries", "TryPuzzle", "Try a move in a puzzle",
              required=("action",)),
    Operation("POST", "/puzzles/{puzzle_id}/give-up", "GiveUpPuzzle", "Give up a puzzle"),

    Operation("GET", "/me/mail", "GetMail", "Get the caller's mail address", token=_ANYONE),
    Operation("PUT", "/me/mail", "SetMailAddress", "Give a mail address",
              required=("address", "password"), slow=True),
    Operation("POST", "/me/mail/remove", "RemoveMailAddress", "Remove the mail address",
              required=("password",), slow=True),
    Operation("POST", "/me/mail/resend", "ResendConfirmation", "Mail the confirmation again"),
    Operation("POST", "/mail/forgot", "RequestPasswordReset", "Ask for a password's reset",
              token=_ANYONE, required=("account",)),
    Operation("POST", "/mail/check", "CheckMailLink", "See whose a mailed link is",
              token=_ANYONE, required=("token", "purpose")),
    Operation("POST", "/mail/confirm", "ConfirmMailAddress", "Confirm a mail address",
              token=_ANYONE, required=("token",)),
    Operation("POST", "/mail/reset", "ResetPassword", "Reset a password, and sign in",
              token=_ANYONE, cookie=Cookie.BEGUN, required=("token", "new_password"), slow=True),
    Operation("POST", "/mail/unsubscribe", "Unsubscribe", "Stop all notices by mail",
              token=_ANYONE, required=("token",)),
)
# fmt: on
