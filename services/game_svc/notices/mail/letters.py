"""The words of each mail. All are plain text, so nothing that a player wrote can be markup."""

from collections.abc import Sequence
from typing import NamedTuple

from game_svc.model.clock import HOUR, MINUTE
from game_svc.model.mail import LINK_LIFETIME_MS, Purpose
from game_svc.notices.channel import PlayerNotice
from letterhall.sentences import isolated, say, say_counted

MAX_LISTED = 20


class Letter(NamedTuple):
    """Each text is a sentence that is yet to be translated, or else final."""

    subject: str
    # Each is a run of lines.
    paragraphs: list[list[str]]
    unsubscribe_url: str | None = None


# After a "#", a token reaches no proxy's log.
def confirmation(site: str, name: str, token: str) -> Letter:
    why = say("The Letterhall account “{name}” gave this address as its own.", name=isolated(name))
    how = say_counted(
        "To confirm it, open this link within {count} hour:",
        "To confirm it, open this link within {count} hours:",
        LINK_LIFETIME_MS[Purpose.CONFIRM] // HOUR,
    )
    otherwise = say("If that was not you, ignore this email. The address will not be used.")
    paragraphs: list[list[str]] = [[why], [how, f"{site}/mail/confirm#{token}"], [otherwise]]
    return Letter(say("Confirm your address for Letterhall"), paragraphs)


def password_reset(site: str, name: str, token: str) -> Letter:
    why = say(
        "Someone asked to reset the password of the Letterhall account “{name}”.",
        name=isolated(name),
    )
    how = say_counted(
        "To choose a new one, open this link within {count} minute. It works once:",
        "To choose a new one, open this link within {count} minutes. It works once:",
        LINK_LIFETIME_MS[Purpose.RESET] // MINUTE,
    )
    otherwise = say("If that was not you, ignore this email. Your password stays as it is.")
    paragraphs: list[list[str]] = [[why], [how, f"{site}/mail/reset#{token}"], [otherwise]]
    return Letter(say("Reset your Letterhall password"), paragraphs)


def reminder(site: str, name: str, notices: Sequence[PlayerNotice], token: str) -> Letter:
    """The first notice gives the subject."""
    subject, more = notices[0].title, len(notices) - 1
    if more:
        subject = say_counted(
            "{title} (and {count} more notice)",
            "{title} (and {count} more notices)",
            more,
            title=subject,
        )
    paragraphs = [
        [line for line in (notice.title, notice.body, site + notice.path) if line]
        for notice in notices[:MAX_LISTED]
    ]
    if len(notices) > MAX_LISTED:
        paragraphs.append([say("The rest are in your list of games:"), f"{site}/games"])
    unsubscribe_url = f"{site}/mail/unsubscribe?token={token}"
    choices_url = f"{site}/notices"
    footer = [
        "-- ",
        say("This email is for the Letterhall account “{name}”.", name=isolated(name)),
        say("Choose what you are told of: {link}", link=choices_url),
        say("Unsubscribe: {link}", link=unsubscribe_url),
    ]
    return Letter(subject, [*paragraphs, footer], unsubscribe_url)
