"""Notices by mail: gathered, paced, and judged again as they are sent."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from game_svc.model.notices import MAIL, NoticeKind, QuietHours
from game_svc.notices.mail.outbox import MAX_TRIES
from game_svc.notices.mail.pacing import MAX_A_DAY
from game_svc.storage import schema
from game_svc.storage.notices import load_choices, save_choices
from tests.game_svc.client import PASSWORD
from tests.game_svc.club import on_loop
from tests.game_svc.mail.office import SITE, member, new_address, pass_time, take
from tests.rules.table import across
from tests.support.mail import link_in, token_in
from tests.support.pseudo_language import TAG
from tests.support.waiting import wait_until

GATHER, MINUTE, HOUR = 5, 60, 3600


def give_turn(club, player, other=None, **options):
    """A new game in which the player is to move."""
    other = other or club.guest("Bob")
    game, *_ = club.crossword("CATSERN", "QZXJVKW", players=[other, player], **options)
    other.act(game, across("H8", "CAT"))
    return game


def choose(club, player, **changes):
    with club.engine.begin() as connection:
        save_choices(connection, player.id, replace(load_choices(connection, player.id), **changes))


def quiet_hours(club, begin_in, end_in):
    times = (
        datetime.fromtimestamp(club.now_ms // 1000 + s, UTC).time() for s in (begin_in, end_in)
    )
    return QuietHours(*times, "UTC")


def mail_after(club, player, seconds):
    """The mail that comes then, and no sooner."""
    assert_no_mail(club, player, seconds - 1)
    pass_time(club, 1)
    return take(club, player.email)


def assert_no_mail(club, player, seconds):
    pass_time(club, seconds)
    assert club.postbox.to(player.email) == []


def test_an_administrator_is_mailed_of_a_report(club):
    ann = member(club)
    club.execute(schema.players.update().filter_by(id=ann.id).values(admin=True))
    club.guest().ReportPlayer(player_id=club.guest().id, reason="Rude")
    pass_time(club, 0)
    mail = mail_after(club, ann, GATHER)
    assert mail["Subject"] == "A player has been reported"
    assert f"{SITE}/admin/reports" in mail.get_content()


def test_waiting_turns_share_a_mail_which_one_click_stops(club):
    ann = member(club)
    games, played = [give_turn(club, ann) for _ in range(2)], give_turn(club, ann)
    pass_time(club, 0)
    ann.act(played, "pass")
    mail = mail_after(club, ann, GATHER)
    text = mail.get_content()
    assert mail["Subject"] == "Your turn in Letterio with Bob (and 1 more notice)"
    assert [f"{SITE}/games/{game}" in text for game in (*games, played)] == [True, True, False]
    assert "CAT" in text
    assert not set("QZXJVKW") & set(text)
    assert mail["List-Unsubscribe"] == f"<{link_in(mail)}>"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    give_turn(club, ann)
    ann.ChangePassword(password=PASSWORD, new_password="a new and better one")
    for _ in range(2):
        club.anyone.Unsubscribe(token=token_in(mail))
    assert_no_mail(club, ann, 2 * HOUR)
    assert club.rows(schema.mail_reminders, player_id=ann.id) == []


def test_there_is_one_mail_an_hour_and_six_a_day(club):
    ann = member(club)
    for wait in (GATHER, *[HOUR] * (MAX_A_DAY - 1), (25 - MAX_A_DAY) * HOUR):
        game = give_turn(club, ann)
        assert mail_after(club, ann, wait).get_content().count("/games/") == 1
        ann.act(game, "pass")


def test_a_warning_does_not_wait_for_the_hour_and_brings_the_rest_along(club):
    ann = member(club)
    give_turn(club, ann, clock={"turn_seconds": 64 * MINUTE})
    assert mail_after(club, ann, GATHER)["Subject"].startswith("Your turn")
    other = give_turn(club, ann)
    mail = mail_after(club, ann, 48 * MINUTE - GATHER)
    assert mail["Subject"] == "Time is running out in Letterio with Bob (and 1 more notice)"
    assert "about 16 minutes" in mail.get_content()
    assert other in mail.get_content()


def test_a_warning_waits_five_minutes_after_another_mail_unless_quiet_hours_would_catch_it(club):
    for is_quiet_soon, wait in ((False, 5 * MINUTE), (True, MINUTE)):
        ann = member(club)
        choose(club, ann, kinds={MAIL: {NoticeKind.WARNING, NoticeKind.INVITATION}})
        give_turn(club, ann, clock={"turn_seconds": 4 * HOUR})
        pass_time(club, 3 * HOUR - MINUTE - GATHER)
        club.account().CreateGame(rules="letterio", opponents=["open"], invite=ann.name)
        assert mail_after(club, ann, GATHER)["Subject"] == "An invitation to Letterio"
        if is_quiet_soon:
            choose(club, ann, quiet_hours=quiet_hours(club, 2 * MINUTE, 8 * HOUR))
        else:
            pass_time(club, MINUTE)
            wait -= MINUTE
        assert mail_after(club, ann, wait)["Subject"].startswith("Time is running out")


def test_a_quick_games_warning_is_not_mailed(club):
    ann = member(club)
    choose(club, ann, kinds={MAIL: {NoticeKind.WARNING}})
    give_turn(club, ann, clock={"turn_seconds": 20 * MINUTE})
    assert_no_mail(club, ann, 16 * MINUTE)


def test_chat_and_a_games_end_come_if_chosen_but_not_from_one_since_muted(club):
    ann, bob, pest = member(club), club.guest("Bob"), club.guest("Pest")
    choose(club, ann, kinds={MAIL: {NoticeKind.CHAT, NoticeKind.END}})
    game = give_turn(club, ann, bob)
    bob.SendChat(game_id=game, text="<b>Ευχαριστώ</b>")
    ann.act(game, "pass")
    bob.act(game, "resign")
    pest.SendChat(game_id=give_turn(club, ann, pest), text="Hurry up")
    pass_time(club, 0)
    ann.SetRelation(player_id=pest.id, relation="muted")
    text = mail_after(club, ann, GATHER).get_content()
    assert "Bob wrote in Letterio\n<b>Ευχαριστώ</b>" in text.replace("\r", "")
    assert "Letterio with Bob is over" in text
    assert "Pest" not in text


def test_a_mail_that_waits_heeds_quiet_hours_and_an_open_page(club):
    ann = member(club)
    choose(club, ann, quiet_hours=quiet_hours(club, 2, 2 * HOUR))
    watched, unwatched = give_turn(club, ann), give_turn(club, ann)
    assert_no_mail(club, ann, HOUR)
    with ann.watching(watched) as watch:
        watch.next()
        wait_until(lambda: club.rows(schema.presence, player_id=ann.id))
        assert_no_mail(club, ann, HOUR)
        on_loop(club.replica.hall.presence.renew())  # It lapsed as the clock jumped.
        text = mail_after(club, ann, GATHER).get_content()
    assert (watched in text, unwatched in text) == (False, True)


def test_an_unconfirmed_address_gets_no_reminder(club):
    ann = member(club)
    give_turn(club, ann)
    pass_time(club, 0)
    ann.SetMailAddress(address=(address := new_address()), password=PASSWORD)
    take(club, address)
    give_turn(club, ann)
    assert_no_mail(club, ann, HOUR)
    assert club.postbox.to(address) == []


def test_a_reminder_is_retried_up_to_a_limit(club):
    ann, bob = member(club), member(club)
    club.postbox.tries.clear()
    club.postbox.refusals |= {ann.email: ["451 Later"], bob.email: ["451 Later"] * 99}
    for player in (ann, bob):
        give_turn(club, player)
    for _ in range(MAX_TRIES + 1):
        pass_time(club, HOUR)
    take(club, ann.email)
    assert club.postbox.tries.count(bob.email) == MAX_TRIES
    assert club.rows(schema.mail_reminders, player_id=bob.id) == []


def test_every_line_is_in_the_players_language(club):
    ann = member(club, language=TAG)
    game = give_turn(club, ann)
    mails = [mail_after(club, ann, GATHER)]
    club.anyone.RequestPasswordReset(account=ann.name)
    mails.append(take(club, ann.email))
    ann.SetMailAddress(address=(address := new_address()), password=PASSWORD, language=TAG)
    mails.append(take(club, address))
    assert game in mails[0].get_content()
    for mail in mails:
        assert mail["Content-Language"] == TAG
        text = f"{mail['Subject']} {mail.get_content()}"
        assert set(re.findall(r"[A-Za-z][a-z]+", re.sub(r"http\S+", "", text))) <= {
            "Member",
            "Bob",
            "Letterio",
        }
