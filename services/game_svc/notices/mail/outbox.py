"""Builds a letter into a message, and hands it to the mail server."""

import asyncio
import ssl
from contextlib import suppress
from email import policy
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

import aiosmtplib

from game_svc.model.clock import HOUR, MINUTE, SECOND, Clock
from game_svc.notices.mail.letters import Letter
from game_svc.notices.mail.settings import MailSettings
from game_svc.support.metrics import MAIL_SECONDS, MAILS
from letterhall.runtime.errors import unavailable
from letterhall.runtime.languages import Language
from letterhall.runtime.logs import log
from letterhall.sentences import say, translate

SEND_SECONDS = 30
QUIT_SECONDS = 2
RETRY_SECONDS = tuple(ms / SECOND for ms in (5 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR))
MAX_TRIES = 8

# Any server takes seven bits. A raw header is left alone, since folding would break a long URL.
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")


class Outbox:
    def __init__(self, settings: MailSettings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._tls = ssl.create_default_context()
        self.site = settings.public_url

    async def send(self, kind: str, address: str, letter: Letter, language: Language) -> None:
        """Returns once the server has taken it or refused it for good. Raises to be retried."""
        message = self._build(address, letter, language).as_bytes()
        try:
            with MAIL_SECONDS.time():
                await self._hand_over(address, message)
        except (aiosmtplib.SMTPException, OSError) as error:
            is_final, cause = _judge(error)
            MAILS.labels(kind, "refused" if is_final else "failed").inc()
            log.warning("mail refused" if is_final else "mail failed", kind=kind, cause=cause)
            if not is_final:
                raise unavailable(say("The mail server cannot be reached.")) from None
        else:
            MAILS.labels(kind, "sent").inc()

    def _build(self, address: str, letter: Letter, language: Language) -> EmailMessage:
        def words(text: str) -> str:
            return translate(text, language.translations)

        settings, message = self._settings, EmailMessage(_POLICY)
        sender, _, domain = settings.sender_address.rpartition("@")
        message["From"] = Address(settings.sender_name, sender, domain)
        # Raw, or a name or address that looks like an encoded word would be decoded as one.
        message.set_raw("To", address)
        subject = words(letter.subject)
        charset = "us-ascii" if subject.isascii() and "=?" not in subject else "utf-8"
        message.set_raw("Subject", Header(subject, charset, header_name="Subject").encode())
        message["Date"] = formatdate(self._clock() / SECOND, usegmt=True)
        message.set_raw("Message-ID", make_msgid(domain=domain))
        message["Auto-Submitted"] = "auto-generated"
        if letter.unsubscribe_url:
            message.set_raw("List-Unsubscribe", f"<{letter.unsubscribe_url}>")
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        text = "\n\n".join("\n".join(map(words, lines)) for lines in letter.paragraphs)
        message.set_content(text, cte="quoted-printable")
        message["Content-Language"] = language.tag
        return message

    async def _hand_over(self, address: str, message: bytes) -> None:
        server = self._settings.server
        client = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            username=server.username,
            password=server.password,
            use_tls=server.implicit_tls,
            start_tls=server.starttls,
            tls_context=self._tls,
            local_hostname=self._settings.domain,
        )
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await client.connect()
                await client.sendmail(self._settings.sender_address, [address], message)
            with suppress(aiosmtplib.SMTPException, OSError):  # It has the mail already.
                await client.quit(timeout=QUIT_SECONDS)
        finally:
            client.close()


def _judge(error: Exception) -> tuple[bool, str]:
    """Whether the refusal is final, and what may be logged of it."""
    if isinstance(error, aiosmtplib.SMTPRecipientsRefused):
        error = error.recipients[0]
    name = type(error).__name__
    if not isinstance(error, aiosmtplib.SMTPResponseException):
        return False, f"{name}: {error}".removesuffix(": ")
    # What a server says of a recipient or a message may quote the address or a link.
    may_quote = isinstance(error, aiosmtplib.SMTPRecipientRefused | aiosmtplib.SMTPDataError)
    return error.code >= 500, f"{name}: {error.code} {'' if may_quote else error.message}".strip()
