"""Who may do what: every call, route, page and socket, for each role in each mode of access.

It is written apart from the policy that it checks. "May" means that the door lets them
through. Whether they have a seat at that table, say, is for the call's own tests.
"""

from typing import NamedTuple

ROLES = ("stranger", "guest", "member", "silenced", "banned", "admin")


class Who(NamedTuple):
    """For each mode, a letter for each of ROLES who may, and a dot for each who may not."""

    open: str
    accounts: str
    members: str

    def allows(self, mode, role):
        return getattr(self, mode)[ROLES.index(role)] != "."


# A guest of a closed hall is one from before it closed. The banned send the token that they had.
# fmt: off
#                    open      accounts  members
ANYONE =         Who("SGMSBA", "SGMSBA", "SGMSBA")
NOT_BANNED =     Who("SGMS.A", "SGMS.A", "SGMS.A")
NEW_GUESTS =     Who("SGMS.A", "..MS.A", "..MS.A")
SIGNED_IN =      Who(".GMS.A", ".GMS.A", ".GMS.A")
VISITORS =       Who("SGMS.A", "SGMS.A", "..MS.A")
KNOWN_VISITORS = Who(".GMS.A", ".GMS.A", "..MS.A")
PLAYERS =        Who(".GMS.A", "..MS.A", "..MS.A")
SPEAKERS =       Who(".GM..A", "..M..A", "..M..A")
ACCOUNTS =       Who("..MS.A", "..MS.A", "..MS.A")
DIRECTORS =      Who("..M..A", "..M..A", "..M..A")
ADMINS =         Who(".....A", ".....A", ".....A")
# A banned player's browser is shown what a stranger's is, under a notice of the ban.
READERS =        Who("SGMSBA", "SGMSBA", "..MS.A")
# fmt: on

# The game service's RPCs, which are also the names of the API's routes.
CALLS = {
    ANYONE: """
        GetHall GetInvite SignIn RequestPasswordReset CheckMailLink ConfirmMailAddress
        ResetPassword Unsubscribe CheckResetLink UseResetLink
    """,
    NOT_BANNED: "Register SetLanguage GetMail",
    NEW_GUESTS: "CreateGuest",
    SIGNED_IN: "GetMe SignOut SignOutEverywhere DeleteAccount UnsubscribePush DismissNotes",
    VISITORS: """
        GetProfile GetLeaderboard GetWordLists GetLobby GetGame DefineWord GetReview TryMove
        ShowPosition AnalysePosition
        ExportGame GetTournament ListTournaments ExportTournament GetSeries GetPuzzle
    """,
    KNOWN_VISITORS: """
        ListPeople ListStars ListMyGames MarkChatRead WithdrawFromTournament GetPractice
        PractiseTurn GetSteps
    """,
    PLAYERS: """
        SetMailAddress RemoveMailAddress ResendConfirmation ChangePassword CreateApiToken
        RevokeApiToken GetNotices SetNotices SubscribePush FindPlayers SetStar RemoveStar
        SetRelation CreateGame PairPlayer JoinGame StartGame LeaveGame SetOptions SetSeat
        InvitePlayer SubmitAction ClaimGame Rematch DeclineRematch GetHint ReportPlayer
        JoinTournament TryPuzzle GiveUpPuzzle
    """,
    SPEAKERS: "UpdateMe SendChat",
    ACCOUNTS: """
        StartTournament AddComputer RemoveEntrant PairRound ExtendRound SwapPlayers SetResult
        EndTournament StartSeason StopSeries ReadRecord
    """,
    DIRECTORS: "CreateTournament CreateSeries",
    ADMINS: """
        SetHall GetHallStatus ListAdminActs CreateInvite ListInvites RevokeInvite GetFamily
        SetFamily ListMembers GetMember RenameMember MakeResetLink SetAdministrator SilenceMember
        LiftSilence BanMember LiftBan ListRunningGames EndGame VoidGame DeleteChatLine ListReports
        GetReport ResolveReport
    """,
}

# Every other route of the front end, as Flask writes it.
PAGES = {
    ANYONE: """
        /sign-in /join/<code> /reset /forgot-password /mail/<any(confirm,reset):purpose>
        /mail/unsubscribe /visitor /manifest.webmanifest /service-worker.js /offline
        /static/<path:filename> /api/v1/openapi.json /healthz /readyz /readyz/web
    """,
    READERS: """
        / /register /lobby /new /games /games/<game_id> /games/<game_id>/review /people
        /players/<player_id> /leaderboard /leaderboard/<rules> /rules /rules/<name> /credits
        /tournaments /tournaments/<tournament_id> /tournaments/<tournament_id>/projector
        /practice /series/<series_id> /puzzles/<rules>
        /analysis /analysis/<rules> /analysis/<rules>/setup
    """,
    KNOWN_VISITORS: "/account",
    PLAYERS: "/notices",
    ACCOUNTS: "/tournaments/new",
    ADMINS: """
        /admin /admin/hall /admin/invitations /admin/log /admin/family /admin/members
        /admin/members/<player_id> /admin/reports /admin/reports/<report_id> /admin/games
    """,
}

# What the Watch RPC can carry, and the socket that asks for each.
SOCKETS = {
    "game_id": ("/games/{game_id}/live", VISITORS),
    "lobby": ("/lobby/live", VISITORS),
    "tournament_id": ("/tournaments/{tournament_id}/live", VISITORS),
    "my_games": ("/me/games/live", KNOWN_VISITORS),
    "action": ("/games/{game_id}/live", PLAYERS),
}
# These carry nothing of the hall.
WATCH_UPKEEP = {"cancel", "heartbeat"}

# These know no players, and no role can reach them through the hall.
BEHIND_THE_HALL = {"AiService", "LexiconService", "PuzzleMakerService"}


def rows(section):
    return {name: who for who, names in section.items() for name in names.split()}
