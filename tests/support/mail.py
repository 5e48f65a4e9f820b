"""A real mail server on loopback, which keeps what it is sent."""

import asyncio
import re
import ssl
import threading
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.processes import free_port
from tests.support.waiting import wait_until

LOGIN = b"hall@example.org", b"p@ss/word"
CREDENTIALS = "hall%40example.org:p%40ss%2Fword@"


class Postbox:
    """With a certificate and key it asks for STARTTLS, or is TLS from the start, and for `LOGIN`.

    `refusals` holds, by address, the replies to give to its next tries.
    """

    def __init__(self, certificate=None, *, implicit_tls=False):
        self.mails, self.tries, self.logins, self.refusals = [], [], [], {}
        self.answering = threading.Event()
        self.answering.set()
        options = {"authenticator": self._authenticate, "auth_require_tls": False}
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(*certificate)
            starttls = {"tls_context": tls, "require_starttls": True, "auth_require_tls": True}
            options |= {"ssl_context": tls} if implicit_tls else starttls
        self.address = f"127.0.0.1:{(port := free_port())}"
        self.url = f"smtp://{self.address}"
        self._server = Controller(
            self, "127.0.0.1", port, ready_timeout=60, server_hostname="postbox", **options
        )

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *error):
        self.answering.set()
        self._server.stop()

    def to(self, address):
        return [mail for recipients, mail in self.mails if recipients == [address]]

    def wait_for(self, address, count=1):
        """That many mails have come for the address, and no more. Returns the last."""
        wait_until(lambda: len(self.to(address)) >= count, f"mail {count} to {address}")
        *earlier, last = self.to(address)
        assert len(earlier) == count - 1
        return last

    def _authenticate(self, server, session, envelope, mechanism, login):
        self.logins.append(tuple(login))
        return AuthResult(success=tuple(login) == LOGIN, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tries.append(address)
        while not self.answering.is_set():
            await asyncio.sleep(0.02)
        if self.refusals.get(address):
            return self.refusals[address].pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self.mails.append((envelope.rcpt_tos, mail))
        return "250 OK"


def link_in(mail):
    """The mail's one link that holds a token."""
    (link,) = re.findall(r"http\S+/mail/\S+", mail.get_content())
    return link


def token_in(mail):
    return re.split("[#=]", link_in(mail))[-1]
