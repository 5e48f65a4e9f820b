"""What the operator's mail settings mean, checked before the service starts."""

import re
from dataclasses import dataclass, field
from email.utils import parseaddr
from ipaddress import ip_address
from urllib.parse import SplitResult, unquote, urlsplit

from letterhall.runtime.errors import StartupError
from letterhall.runtime.ports import is_loopback

_PORTS = {"smtp": 587, "smtps": 465}
_HOST = re.compile(r"[a-z0-9._-]+|[0-9a-f:.]+")
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@([\w.-]+|\[[\w.:]+\])", re.ASCII)
# The query's meaning, as aiosmtplib takes it.
_STARTTLS = {"starttls=yes": True, "starttls=no": False}


@dataclass(frozen=True, kw_only=True)
class MailServer:
    host: str
    port: int
    implicit_tls: bool
    # None uses it if it is offered.
    starttls: bool | None
    username: str | None
    password: str | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class MailSettings:
    server: MailServer
    # With no slash at its end.
    public_url: str
    # The hall's own name in SMTP: its host, or its address in brackets.
    domain: str
    sender_name: str
    sender_address: str


def read_mail_settings(
    smtp_url: str | None, public_url: str | None, mail_from: str | None
) -> MailSettings | None:
    if not smtp_url:
        return None
    server = _read_server(smtp_url.strip())
    if not public_url:
        raise StartupError(
            "--smtp-url needs --public-url, the address at which players open the hall, "
            "such as https://words.example.org. Links in mail lead there."
        )
    site = _split(public_url.strip(), ("http", "https"))
    if not site or site.path.strip("/") or site.query or site.fragment or "@" in site.netloc:
        raise StartupError(
            "--public-url must be http:// or https:// and a host in ASCII, with no path."
        )
    domain = _domain_of(site.hostname or "")
    # A provider lets a login send only as itself.
    is_own_login = server.username and _ADDRESS.fullmatch(server.username)
    default = server.username if is_own_login else f"letterhall@{domain}"
    name, address = parseaddr(mail_from) if mail_from else ("", default or "")
    if not _ADDRESS.fullmatch(address) or not name.isprintable():
        raise StartupError("--mail-from must be like hall@example.org or Name <hall@example.org>.")
    return MailSettings(
        server=server,
        public_url=f"{site.scheme}://{site.netloc}",
        domain=domain,
        sender_name=name or "Letterhall",
        sender_address=address,
    )


def _read_server(text: str) -> MailServer:
    """No message here may quote the URL, which holds a password."""
    url = _split(text, tuple(_PORTS))
    if not url or url.path.strip("/") or url.fragment or url.query not in ("", *_STARTTLS):
        raise StartupError(
            "--smtp-url must be smtp:// or smtps://, then USER:PASSWORD@ if needed, then "
            "HOST[:PORT]. Percent-encode the user and password. "
            "Only ?starttls=yes or ?starttls=no may follow."
        )
    if bool(url.username) != bool(url.password):
        raise StartupError("--smtp-url needs both a user and a password, or neither.")
    host, implicit_tls = url.hostname or "", url.scheme == "smtps"
    is_local = is_loopback(host)
    starttls = _STARTTLS.get(url.query, None if is_local else True)
    if url.password and not (implicit_tls or starttls or is_local):
        raise StartupError(
            "--smtp-url would send its password unencrypted. Remove ?starttls=no, or use smtps://."
        )
    return MailServer(
        host=host,
        port=url.port or _PORTS[url.scheme],
        implicit_tls=implicit_tls,
        starttls=False if implicit_tls else starttls,
        username=unquote(url.username) if url.username else None,
        password=unquote(url.password) if url.password else None,
    )


def _split(text: str, schemes: tuple[str, ...]) -> SplitResult | None:
    try:
        url = urlsplit(text)
        is_whole = url.scheme in schemes and _HOST.fullmatch(url.hostname or "") and url.port != 0
    except ValueError:
        return None
    return url if is_whole else None


def _domain_of(host: str) -> str:
    try:
        address = ip_address(host)
    except ValueError:
        return host
    return f"[{address}]" if address.version == 4 else f"[IPv6:{address}]"
