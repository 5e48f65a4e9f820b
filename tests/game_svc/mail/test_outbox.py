"""One mail, from the letter to a real server."""

import pytest
from structlog.testing import capture_logs

from game_svc.model.clock import system_clock
from game_svc.notices.mail import outbox
from game_svc.notices.mail.letters import Letter
from game_svc.notices.mail.settings import read_mail_settings
from letterhall.runtime.languages import ENGLISH
from tests.game_svc.client import refused
from tests.game_svc.club import on_loop
from tests.game_svc.mail.office import SITE
from tests.support.certificates import self_signed
from tests.support.mail import CREDENTIALS, LOGIN, Postbox

ANN = "ann@example.org"
HELLO = Letter("Hello", [["Hello"]])


def send(url, letter=HELLO, address=ANN):
    sender = outbox.Outbox(read_mail_settings(url, SITE, None), system_clock)
    on_loop(sender.send("reminder", address, letter, ENGLISH))


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_the_password_goes_only_to_a_server_whose_certificate_is_trusted(
    scheme, tmp_path, monkeypatch
):
    certificate = self_signed(tmp_path)
    with Postbox(certificate, implicit_tls=scheme == "smtps") as postbox:
        url = f"{scheme}://{CREDENTIALS}{postbox.address}"
        with refused("unavailable"):
            send(url)
        assert postbox.logins == []

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
        send(url)
        assert postbox.logins == [LOGIN]
        assert postbox.wait_for(ANN)["From"] == "Letterhall <hall@example.org>"


def test_a_server_that_offers_no_starttls_gets_nothing_where_it_is_required():
    with Postbox() as postbox:
        with refused("unavailable"):
            send(f"smtp://{CREDENTIALS}{postbox.address}?starttls=yes")
        assert postbox.logins == postbox.tries == []


def test_what_players_write_stays_text():
    names = [
        "=?utf-8?q?x=0D=0ABcc:_eve@example.org?=",
        '<b>"Ann", Bcc: eve@example.org</b>',
        "\u2068مريم\u2069 😀" * 10,
        "a very long name " * 8 + "indeed",
    ]
    with Postbox() as postbox:
        for count, name in enumerate(names, 1):
            send(postbox.url, Letter(f"Your turn with {name}", [[name, ".", "From me"]]))
            mail = postbox.wait_for(ANN, count)
            assert (mail["Subject"], mail["Bcc"]) == (f"Your turn with {name}", None)
            assert mail.get_content_type() == "text/plain"
            assert mail.get_content().splitlines() == [name, ".", "From me"]


def test_a_server_that_hangs_is_given_up_on(monkeypatch):
    monkeypatch.setattr(outbox, "SEND_SECONDS", 0.2)
    with Postbox() as postbox, refused("unavailable"):
        postbox.answering.clear()
        send(postbox.url)


def test_a_refusal_is_logged_without_the_address():
    with Postbox() as postbox, capture_logs() as lines:
        postbox.refusals[ANN] = [f"550 No such user as {ANN}"]
        send(postbox.url)
    (line,) = (line for line in lines if line["event"] == "mail refused")
    assert line["cause"] == "SMTPRecipientRefused: 550"
