"""Who may make each call. One that is not named here is refused to everybody.

`model/access.py` says what the groups mean. Whether a caller has a seat at this table, or directs
that tournament, is still for the call itself to check.
"""

from game_svc.model.access import (
    ADMINS,
    ANYONE,
    KNOWN_VISITORS,
    NEW_GUESTS,
    NEWCOMERS,
    PLAYERS,
    SIGNED_IN,
    SPEAKERS,
    VISITORS,
    Need,
)

NEEDS: dict[str, Need] = {
    # The way in and out.
    "GetHall": ANYONE,
    "GetInvite": ANYONE,
    "SignIn": ANYONE,
    "Register": NEWCOMERS,
    "CreateGuest": NEW_GUESTS,
    "GetMe": SIGNED_IN,
    "SignOut": SIGNED_IN,
    "SetLanguage": SIGNED_IN,
    "DeleteAccount": SIGNED_IN,
    # Mail. A link is its own proof.
    "GetMail": ANYONE,
    "RequestPasswordReset": ANYONE,
    "CheckMailLink": ANYONE,
    "ConfirmMailAddress": ANYONE,
    "ResetPassword": ANYONE,
    "Unsubscribe": ANYONE,
    "SetMailAddress": PLAYERS,
    "RemoveMailAddress": PLAYERS,
    "ResendConfirmation": PLAYERS,
    # One's own account.
    "UpdateMe": SPEAKERS,
    "ChangePassword": PLAYERS,
    "CreateApiToken": PLAYERS,
    "RevokeApiToken": PLAYERS,
    "GetNotices": PLAYERS,
    "SetNotices": PLAYERS,
    "SubscribePush": PLAYERS,
    "UnsubscribePush": SIGNED_IN,
    # People.
    "GetProfile": VISITORS,
    "GetLeaderboard": VISITORS,
    "ListPeople": KNOWN_VISITORS,
    "ListStars": KNOWN_VISITORS,
    "FindPlayers": PLAYERS,
    "SetStar": PLAYERS,
    "SetRelation": PLAYERS,
    # Looking at games.
    "GetWordLists": VISITORS,
    "GetLobby": VISITORS,
    "GetGame": VISITORS,
    "DefineWord": VISITORS,
    "GetReview": VISITORS,
    "TryMove": VISITORS,
    "ExportGame": VISITORS,
    "ListMyGames": KNOWN_VISITORS,
    "MarkChatRead": KNOWN_VISITORS,
    # Playing.
    "CreateGame": PLAYERS,
    "PairPlayer": PLAYERS,
    "JoinGame": PLAYERS,
    "StartGame": PLAYERS,
    "LeaveGame": PLAYERS,
    "SetOptions": PLAYERS,
    "SetSeat": PLAYERS,
    "InvitePlayer": PLAYERS,
    "SubmitAction": PLAYERS,
    "ClaimGame": PLAYERS,
    "Rematch": PLAYERS,
    "DeclineRematch": PLAYERS,
    "GetHint": PLAYERS,
    "SendChat": SPEAKERS,
    # One stream carries many people. The hub judges each subscription and action on it.
    "Watch": ANYONE,
    # Running the hall.
    "GetFamily": ADMINS,
    "SetFamily": ADMINS,
    "SetHall": ADMINS,
    "GetHallStatus": ADMINS,
    "ListAdminActs": ADMINS,
    "CreateInvite": ADMINS,
    "ListInvites": ADMINS,
    "RevokeInvite": ADMINS,
}
