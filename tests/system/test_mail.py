"""Mail through real processes."""

import httpx
import pytest

from tests.support.api import PASSWORD, Player, Refused, in_turn_order, start_game
from tests.support.mail import Postbox, token_in
from tests.support.processes import fetch, letterhall
from tests.support.waiting import wait_until

SITE = "https://words.example.org"
PASS = {"type": "pass"}


def test_a_hall_without_a_mail_server_shows_nothing_of_mail(hall):
    ann = Player.account(hall.url)
    assert ann.get("/me/mail") == {"available": False, "address": None, "confirmed": False}
    with pytest.raises(Refused, match="sends no email"):
        ann.send("PUT", "/me/mail", json={"address": "ann@example.org", "password": PASSWORD})
    with httpx.Client(base_url=hall.url, trust_env=False, timeout=60) as browser:
        for path in ("/forgot-password", "/mail/confirm", "/mail/reset", "/mail/unsubscribe"):
            assert browser.get(path).status_code == 404
        assert "Ask whoever runs this hall" in browser.get("/sign-in").text
        browser.cookies["letterhall_session"] = ann.token
        account = browser.get("/account").text
    assert "Change password" in account
    assert "Email" not in account


def test_mail_needs_a_public_url(tmp_path):
    result = letterhall("run", "game", "--smtp-url=smtp://127.0.0.1", data_dir=tmp_path, port=0)
    assert result.returncode != 0
    assert "--smtp-url needs --public-url" in result.stderr


@pytest.mark.heavy
def test_mail_outlives_a_hanging_server_and_a_killed_replica(
    start_service, lexicon_service, postgres_url
):
    with Postbox() as postbox:
        settings = {"database_url": postgres_url, "lexicon_address": lexicon_service.address}
        settings |= {"smtp_url": postbox.url, "public_url": SITE, "log_level": "debug"}
        doomed = start_service("game", **settings)
        web = start_service("web", game_address=doomed.address, log_level="debug")
        people = {f"{name}@example.org": Player.account(web.url) for name in ("ann", "bob", "cy")}
        for address, player in people.items():
            body = {"address": address, "password": PASSWORD}
            player.send("PUT", "/me/mail", json=body, headers={"Host": "elsewhere.example"})
            mail = postbox.wait_for(address)
            assert f"{SITE}/mail/confirm#" in mail.get_content()
            player.post("/mail/confirm", token=token_in(mail))
        confirmations, postbox.mails = postbox.mails, []

        postbox.answering.clear()
        postbox.tries.clear()
        (ann, bob, cy), guest = people.values(), Player.guest(web.url)
        for player in (ann, bob):
            game = start_game(player, guest)
            first, _ = in_turn_order(game, player, guest)
            if first is player:
                player.act(player.view(game), PASS)
            guest.act(guest.view(game), PASS)
        guest.post("/mail/forgot", account=cy.name)
        wait_until(lambda: set(postbox.tries) == set(people), "the replica to try all three")
        # With those three in the server's grip, play goes on.
        game = start_game(guest, other := Player.guest(web.url))
        first, _ = in_turn_order(game, guest, other)
        assert first.act(first.view(game), PASS)["turn"] == 1

        survivor = start_service("game", **settings)
        doomed.kill()
        postbox.answering.set()
        subjects = [postbox.wait_for(address)["Subject"].split()[0] for address in people]
        assert subjects == ["Your", "Your", "Reset"]
        sent = 'letterhall_mails_total{kind="reminder",outcome="sent"} 2.0'
        wait_until(lambda: sent in fetch(survivor.metrics_url), "the metric")
        assert len(postbox.mails) == 3

    logs = "".join(service.output() for service in (doomed, survivor, web))
    assert "ConfirmMailAddress" in logs
    for (address,), mail in confirmations + postbox.mails:
        assert token_in(mail) not in logs
        assert address not in logs
