"""What the operator's mail settings mean. None of these opens a connection."""

import pytest

from game_svc.notices.mail.settings import read_mail_settings
from letterhall.runtime.errors import StartupError
from letterhall_cli.serve import Settings, own_public_url
from tests.game_svc.mail.office import SITE


@pytest.mark.parametrize(
    ("url", "port", "implicit_tls", "starttls"),
    [
        ("smtp://ann:secret@mail.example.org", 587, False, True),
        ("smtp://mail.example.org:25", 25, False, True),
        ("smtp://mail.example.org:25?starttls=no", 25, False, False),
        ("smtps://ann:secret@mail.example.org", 465, True, False),
        ("smtp://ann:secret@localhost:25", 25, False, None),
        ("smtp://ann:secret@[::1]:25?starttls=no", 25, False, False),
    ],
)
def test_a_link_off_this_machine_is_encrypted_unless_told(url, port, implicit_tls, starttls):
    settings = read_mail_settings(url, SITE, None)
    server = settings.server
    assert (server.port, server.implicit_tls, server.starttls) == (port, implicit_tls, starttls)
    assert "secret" not in repr(settings)


@pytest.mark.parametrize(
    ("url", "site", "sender", "complaint"),
    [
        ("smtp://ann:secret@mail.example.org?starttls=no", SITE, None, "unencrypted"),
        ("http://ann:secret@mail.example.org", SITE, None, "smtp:// or smtps://"),
        ("smtp://ann:secret/1@mail.example.org", SITE, None, "Percent-encode"),
        ("smtp://ann:secret@mail.example.org:99999", SITE, None, "HOST"),
        ("smtp://ann:secret@mail.example.org?tls=1", SITE, None, "may follow"),
        ("smtp://ann@mail.example.org", SITE, None, "both a user and a password"),
        ("smtp://localhost", None, None, "needs --public-url"),
        ("smtp://localhost", "words.example.org", None, "--public-url must"),
        ("smtp://localhost", f"{SITE}/hall", None, "no path"),
        ("smtp://localhost", SITE, "The hall", "--mail-from must"),
    ],
)
def test_a_slip_is_explained_without_the_password(url, site, sender, complaint):
    with pytest.raises(StartupError, match=complaint) as caught:
        read_mail_settings(url, site, sender)
    assert "secret" not in str(caught.value)


def test_the_sender():
    def sender(url="smtp://localhost", site=SITE, given=None):
        settings = read_mail_settings(url, site, given)
        return settings.sender_name, settings.sender_address

    assert sender() == ("Letterhall", "letterhall@words.example.org")
    assert sender(site="http://192.0.2.7:8000") == ("Letterhall", "letterhall@[192.0.2.7]")
    assert sender("smtp://ann%40example.org:x@localhost") == ("Letterhall", "ann@example.org")
    assert sender(given="Café <hall@example.org>") == ("Café", "hall@example.org")


def test_serve_knows_its_public_url_only_on_one_outside_address():
    assert own_public_url(Settings(host="192.0.2.7")) == "http://192.0.2.7:8000"
    for settings in (Settings(), Settings(host="0.0.0.0"), Settings(host="192.0.2.7", port=0)):
        assert own_public_url(settings) == ""
