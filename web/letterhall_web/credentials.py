"""How a request or a socket shows whose it is."""

import re

from werkzeug.http import parse_cookie

from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log
from letterhall.sentences import say

SESSION_COOKIE = "letterhall_session"
CSRF_COOKIE = "letterhall_csrf"
MAX_LOGGED_LENGTH = 300

# The characters of a bearer token in RFC 6750, all of which gRPC's metadata can carry.
_is_token = re.compile(r"[A-Za-z0-9._~+/=-]{1,256}").fullmatch


def cookie_name(name: str, *, secure: bool) -> str:
    """Over HTTPS, the prefix keeps a sibling subdomain from planting a cookie on us."""
    return f"__Host-{name}" if secure else name


def read_cookie(header: str, name: str, *, secure: bool) -> str | None:
    # Another site on this host may have left bytes that the parser would raise on.
    cookies = parse_cookie(header.encode("ascii", "replace").decode())
    value = cookies.get(cookie_name(name, secure=secure), "")
    return value if _is_token(value) else None


def checked_token(token: str) -> str:
    if not _is_token(token):
        raise ServiceError("unauthenticated", say("That is not a token of ours."))
    return token


def is_own_origin(origin: str | None, host: str) -> bool:
    """The scheme is not compared: a proxy that ends TLS need not be trusted to tell us of it."""
    bare = host.lower().removesuffix(":80").removesuffix(":443")
    if origin is not None and origin.lower() in (f"http://{bare}", f"https://{bare}"):
        return True
    log.warning(
        "a page's origin is not the Host header, which a proxy must pass on with its port",
        origin=origin and origin[:MAX_LOGGED_LENGTH],
        host=host[:MAX_LOGGED_LENGTH],
    )
    return False
