"""Who may do what. Calls, sockets and pages are all judged by `check`."""

from enum import Flag, auto

from game_svc.model.errors import forbidden, unauthenticated
from game_svc.model.player import Player
from letterhall.runtime.settings import Access
from letterhall.sentences import say

MEMBERS_ONLY = say("This hall is for its members. Sign in first.")
NO_GUESTS = say("This hall has no guests. Sign in, or create an account.")


class Need(Flag):
    """What is asked of a caller. The constants below are the usual mixtures."""

    NO_BAN = auto()
    # In a members' hall, an account.
    ENTRY = auto()
    SESSION = auto()
    # An account, or else a hall that has guests.
    GUEST_RIGHT = auto()
    ACCOUNT = auto()
    VOICE = auto()
    ADMIN = auto()


ANYONE = Need(0)
NEWCOMERS = Need.NO_BAN
NEW_GUESTS = NEWCOMERS | Need.GUEST_RIGHT
# Also a guest from before the hall was closed to them, who may still leave it.
SIGNED_IN = Need.NO_BAN | Need.SESSION
VISITORS = Need.NO_BAN | Need.ENTRY
KNOWN_VISITORS = VISITORS | Need.SESSION
PLAYERS = KNOWN_VISITORS | Need.GUEST_RIGHT
ACCOUNTS = PLAYERS | Need.ACCOUNT
# For what puts the caller's own words before others.
SPEAKERS = PLAYERS | Need.VOICE
ADMINS = ACCOUNTS | Need.ADMIN


def check(need: Need, access: Access, player: Player | None, now: int) -> None:
    """Raises the refusal of a caller who lacks something. A stranger's `player` is None."""
    if player is None:
        return _check_stranger(need, access)
    if player.banned and Need.NO_BAN in need:
        raise forbidden(say("This account has been banned."))
    if not player.registered:
        _check_guest(need, access)
    if player.is_silenced(now) and Need.VOICE in need:
        raise forbidden(say("An administrator has silenced you. You can still play."))
    if not player.admin and Need.ADMIN in need:
        raise forbidden(say("Only an administrator of this hall may do that."))
    return None


def _check_stranger(need: Need, access: Access) -> None:
    if access == "members" and need & (Need.ENTRY | Need.SESSION):
        raise unauthenticated(MEMBERS_ONLY)
    if Need.SESSION in need:
        raise unauthenticated() if access == "open" else unauthenticated(NO_GUESTS)
    if access != "open" and Need.GUEST_RIGHT in need:
        raise forbidden(MEMBERS_ONLY if access == "members" else NO_GUESTS)


def _check_guest(need: Need, access: Access) -> None:
    if access == "members" and need & (Need.ENTRY | Need.GUEST_RIGHT):
        raise forbidden(
            say("This hall is now for members. Join by an invitation, and your games come too.")
        )
    if access == "accounts" and Need.GUEST_RIGHT in need:
        raise forbidden(
            say("This hall no longer has guests. Create an account, and your games come too.")
        )
    if Need.ACCOUNT in need and Need.ADMIN not in need:
        raise forbidden(say("That needs an account. Register first."))
