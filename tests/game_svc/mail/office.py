"""A club whose mail goes to a real server."""

import itertools

from game_svc.model.job import LEASE_MS
from game_svc.storage import schema
from tests.game_svc.client import PASSWORD
from tests.support.mail import token_in
from tests.support.waiting import wait_until

SITE = "https://words.example.org"
_numbers = itertools.count(1)


def new_address():
    return f"player{next(_numbers)}@example.org"


def member(club, name=None, language="en"):
    """An account whose `email` is confirmed, and whose inbox is empty again."""
    player = club.account(name)
    player.email = new_address()
    player.SetMailAddress(address=player.email, password=PASSWORD, language=language)
    club.anyone.ConfirmMailAddress(token=token_in(take(club, player.email)))
    return player


def take(club, address):
    """The one mail that has come for the address, taken out of its inbox."""
    club.postbox.wait_for(address)
    settle(club)
    mail = club.postbox.wait_for(address)
    club.postbox.mails.remove(([address], mail))
    return mail


def settle(club):
    """Waits until no job is due, but for those that rest after a failure."""

    def is_due(job):
        # The clock stands still, so a job that is being run has exactly a whole lease left.
        is_resting = job.failures and 0 < job.leased_until_ms - club.now_ms != LEASE_MS
        return job.due_at_ms <= club.now_ms and not is_resting

    def is_idle():
        club.replica.wake()
        return not any(map(is_due, club.rows(schema.jobs)))

    wait_until(is_idle, "the queue to empty")


def pass_time(club, seconds):
    settle(club)
    club.wait(seconds)
    settle(club)
