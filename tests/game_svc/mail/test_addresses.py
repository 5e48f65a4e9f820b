"""Addresses, and forgotten passwords."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import update

from game_svc.notices.mail.outbox import MAX_TRIES
from game_svc.storage import schema
from game_svc.storage.players import set_banned
from tests.game_svc.client import PASSWORD, outcome, refused
from tests.game_svc.mail.office import SITE, member, new_address, pass_time, settle, take
from tests.support.mail import link_in, token_in

NEW_PASSWORD = "a new and better one"
HOUR = 3600
MAIL_TABLES = schema.mail_addresses, schema.mail_links, schema.mail_reminders


def reset_link(club, player):
    club.anyone.RequestPasswordReset(account=player.name)
    return token_in(take(club, player.email))


def reset(club, token):
    return club.anyone.ResetPassword(token=token, new_password=NEW_PASSWORD)


def test_an_address_is_given_confirmed_changed_and_removed(club):
    ann, address = club.account(), new_address()
    assert ann.GetMail() == {"available": True, "address": None, "confirmed": False}
    with refused("forbidden", "not your current password"):
        ann.SetMailAddress(address=address, password="a wrong one")
    ann.SetMailAddress(address=f" {address.replace('example', 'EXAMPLE')} ", password=PASSWORD)
    mail = take(club, address)
    assert mail["From"] == "Letterhall <letterhall@words.example.org>"
    assert ann.name in mail.get_content()
    token = token_in(mail)
    assert link_in(mail) == f"{SITE}/mail/confirm#{token}"

    assert club.anyone.CheckMailLink(token=token, purpose="confirm") == {"name": ann.name}
    assert ann.GetMail() == {"available": True, "address": address, "confirmed": False}
    with refused("not_found"):
        reset(club, token)
    club.anyone.ConfirmMailAddress(token=token)
    assert ann.GetMail()["confirmed"]
    with refused("not_found"):
        club.anyone.ConfirmMailAddress(token=token)

    ann.SetMailAddress(address=(other := new_address()), password=PASSWORD)
    assert ann.GetMail() == {"available": True, "address": other, "confirmed": False}
    token = token_in(take(club, other))
    with refused("forbidden"):
        ann.RemoveMailAddress(password="a wrong one")
    ann.RemoveMailAddress(password=PASSWORD)
    assert ann.GetMail()["address"] is None
    with refused("not_found"):
        club.anyone.ConfirmMailAddress(token=token)


def test_what_is_not_an_address_or_an_account_is_refused(club):
    ann = club.account()
    two = "a@example.org, b@example.org"
    for text in (
        "",
        "ann",
        two,
        "a@example.org\r\nBcc: b@example.org",
        "root@localhost",
        "é" * 999,
    ):
        with refused("bad_request"):
            ann.SetMailAddress(address=text, password=PASSWORD)
    with refused("forbidden", "Register first"):
        club.guest().SetMailAddress(address=new_address(), password="")
    with refused("forbidden"):
        ann.ResendConfirmation()
    for text in (" ", "a" * 255):
        with refused("bad_request"):
            club.anyone.RequestPasswordReset(account=text)


def test_a_confirmation_expires_and_dies_with_the_password(club):
    ann, address = club.account(), new_address()
    ann.SetMailAddress(address=address, password=PASSWORD)
    token = token_in(take(club, address))
    club.wait(24 * HOUR)
    assert outcome(club.anyone.ConfirmMailAddress, token=token) == "not_found"
    ann.ResendConfirmation()
    token = token_in(take(club, address))
    ann.ChangePassword(password=PASSWORD, new_password=NEW_PASSWORD)
    assert outcome(club.anyone.ConfirmMailAddress, token=token) == "not_found"


def test_a_reset_link_works_once_and_ends_other_sessions(club):
    ann = member(club)
    earlier = reset_link(club, ann)
    club.anyone.RequestPasswordReset(account=ann.email.upper())
    mail = take(club, ann.email)
    token = token_in(mail)
    assert link_in(mail) == f"{SITE}/mail/reset#{token}"
    stored = str([club.rows(table) for table in schema.metadata.sorted_tables])
    assert ann.email in stored
    assert token not in stored
    with refused("bad_request"):
        club.anyone.ResetPassword(token=token, new_password="short")

    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: outcome(reset, club, token), range(3)))
    (reply,) = (reply for reply in replies if reply != "not_found")
    assert ann.becomes(reply).GetMe()["player"]["id"] == ann.id
    assert outcome(ann.GetMe) == "unauthenticated"
    assert outcome(reset, club, earlier) == "not_found"
    assert outcome(club.anyone.SignIn, name=ann.name, password=PASSWORD) == "unauthenticated"
    club.anyone.SignIn(name=ann.name, password=NEW_PASSWORD)


def test_a_reset_link_dies_with_time_the_password_the_address_and_a_ban(club):
    def ban(player):
        with club.engine.begin() as connection:
            set_banned(connection, player.id, True)

    for kill in (
        lambda ann: club.wait(HOUR),
        lambda ann: ann.ChangePassword(password=PASSWORD, new_password=PASSWORD),
        lambda ann: ann.SetMailAddress(address=new_address(), password=PASSWORD),
        ban,
    ):
        token = reset_link(club, ann := member(club))
        club.anyone.CheckMailLink(token=token, purpose="reset")
        kill(ann)
        assert outcome(reset, club, token) == "not_found"


def test_the_form_answers_alike_and_only_a_confirmed_address_in_good_standing_is_mailed(club):
    banned, bare, unconfirmed = member(club), club.account(), club.account()
    with club.engine.begin() as connection:
        set_banned(connection, banned.id, True)
    unconfirmed.SetMailAddress(address=(address := new_address()), password=PASSWORD)
    take(club, address)
    before = len(club.postbox.tries)
    for account in ("Nobody", new_address(), bare.name, unconfirmed.name, address, banned.name):
        assert club.anyone.RequestPasswordReset(account=account) == {}
    settle(club)
    assert club.postbox.tries[before:] == []


def test_each_account_at_a_shared_address_gets_its_own_link(club):
    parent, child = member(club), club.account()
    child.SetMailAddress(address=parent.email, password=PASSWORD)
    club.anyone.ConfirmMailAddress(token=token_in(take(club, parent.email)))
    club.anyone.RequestPasswordReset(account=parent.email)
    club.postbox.wait_for(parent.email, 2)
    owners = {reset(club, token_in(mail))["player"]["id"] for mail in club.postbox.to(parent.email)}
    assert owners == {parent.id, child.id}


def test_deleting_an_account_erases_its_address_and_links_whichever_release_does_it(club):
    ann, bob = member(club), member(club)
    for player in (ann, bob):
        game, *_ = club.crossword("CAT", "DOG", players=[player, None])
        player.act(game, "resign")
        reset_link(club, player)
    ann.DeleteAccount(password=PASSWORD)
    assert [club.rows(table, player_id=ann.id) for table in MAIL_TABLES] == [[], [], []]

    as_format_1_does = {"deleted": True, "purge_at_ms": club.now_ms, "password_hash": None}
    club.execute(update(schema.players).filter_by(id=bob.id).values(as_format_1_does))
    pass_time(club, HOUR)
    assert [club.rows(table, player_id=bob.id) for table in MAIL_TABLES] == [[], [], []]
    assert [
        link for link in club.rows(schema.mail_links) if link.expires_at_ms <= club.now_ms
    ] == []


def test_a_passing_failure_is_retried_up_to_a_limit_and_a_final_one_is_not(club):
    busy, gone, broken = addresses = [new_address() for _ in range(3)]
    refusals = {busy: ["451 Later"] * 2, gone: ["550 No such user"], broken: ["451 Later"] * 99}
    club.postbox.refusals |= refusals
    for address in addresses:
        club.account().SetMailAddress(address=address, password=PASSWORD)
    for _ in range(MAX_TRIES + 1):
        pass_time(club, HOUR)
    assert list(map(club.postbox.tries.count, addresses)) == [3, 1, MAX_TRIES]
    club.anyone.ConfirmMailAddress(token=token_in(take(club, busy)))


def test_the_rate_limits(open_mail_club, tmp_path):
    with open_mail_club(f"sqlite:///{tmp_path / 'club.db'}", no_rate_limits=False) as club:

        def give(player, address):
            return outcome(player.SetMailAddress, address=address, password=PASSWORD)

        ann = club.account()
        assert [give(ann, new_address()) for _ in range(6)] == [{}] * 5 + ["rate_limited"]
        spellings = "eve@example.org", "EVE@example.org", "eve+1@example.org", "e.ve@example.org"
        assert [give(club.account(), each) for each in spellings] == [{}] * 3 + ["rate_limited"]

        # An account's own limit is silent, or it would show that there is such an account.
        bob = member(club)
        for _ in range(5):
            assert club.anyone.RequestPasswordReset(account=bob.name) == {}
            settle(club)
        club.postbox.wait_for(bob.email, 3)
        replies = [outcome(club.anyone.RequestPasswordReset, account="Cy") for _ in range(26)]
        assert replies == [{}] * 25 + ["rate_limited"]
