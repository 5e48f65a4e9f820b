"""An invitation to the hall: a link with which people register."""

from dataclasses import dataclass

from game_svc.model import text
from game_svc.model.clock import DAY
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.ids import new_id
from letterhall.sentences import say

MAX_USES = 1000
MAX_DAYS = 365
USUAL_DAYS = 14


@dataclass(frozen=True, slots=True)
class Invite:
    code: str
    label: str
    uses: int
    created_at_ms: int
    expires_at_ms: int
    used: int = 0
    revoked: bool = False


def new_invite(label: str, uses: int | None, days: int | None, now: int) -> Invite:
    uses, days = 1 if uses is None else uses, USUAL_DAYS if days is None else days
    if not 1 <= uses <= MAX_USES:
        raise bad_request(say("An invitation is for 1 to {most} accounts.", most=MAX_USES))
    if not 1 <= days <= MAX_DAYS:
        raise bad_request(say("An invitation lasts 1 to {most} days.", most=MAX_DAYS))
    return Invite(new_id(), text.label(label) if label.strip() else "", uses, now, now + days * DAY)


def usable(invite: Invite | None, now: int) -> Invite:
    """The invitation, or the refusal that says what is wrong with it."""
    if invite is None:
        raise forbidden(say("There is no such invitation. Check that the link is whole."))
    if invite.revoked:
        raise forbidden(say("This invitation has been revoked."))
    if invite.used >= invite.uses:
        raise forbidden(say("This invitation has been used up. Ask for a new one."))
    if now >= invite.expires_at_ms:
        raise forbidden(say("This invitation has expired. Ask for a new one."))
    return invite
