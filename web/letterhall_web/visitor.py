"""Whoever sent the current request: their token, their cookies, and calls made in their name.

The web tier never judges a token. It carries it to the game service.
"""

import hashlib
import hmac
import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar, cast

from flask import Response, current_app, g, request
from werkzeug.local import LocalProxy

from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall.v1.analysis_board_pb2_grpc import AnalysisBoardServiceStub
from letterhall.v1.club_pb2_grpc import ClubServiceStub
from letterhall.v1.family_pb2_grpc import FamilyServiceStub
from letterhall.v1.game_pb2_grpc import GameServiceStub
from letterhall.v1.mail_pb2_grpc import MailServiceStub
from letterhall.v1.moderation_pb2_grpc import ModerationServiceStub
from letterhall.v1.players_pb2 import GetMeRequest, Player
from letterhall.v1.players_pb2_grpc import PlayerServiceStub
from letterhall.v1.puzzles_pb2_grpc import PuzzleServiceStub
from letterhall.v1.series_pb2_grpc import SeriesServiceStub
from letterhall.v1.tournaments_pb2_grpc import TournamentServiceStub
from letterhall_web import credentials
from letterhall_web.credentials import CSRF_COOKIE, SESSION_COOKIE

Request = TypeVar("Request")
Reply = TypeVar("Reply")

_COOKIE_LIFE = timedelta(days=400)  # The most that browsers allow.
_READS = ("GET", "HEAD", "OPTIONS")


def _backend_stub(name: str) -> object:
    return LocalProxy(lambda: getattr(current_app.extensions["backend"], name))


games = cast(GameServiceStub, _backend_stub("games"))
analysis = cast(AnalysisBoardServiceStub, _backend_stub("analysis"))
family = cast(FamilyServiceStub, _backend_stub("family"))
players = cast(PlayerServiceStub, _backend_stub("players"))
club = cast(ClubServiceStub, _backend_stub("club"))
mail = cast(MailServiceStub, _backend_stub("mail"))
moderation = cast(ModerationServiceStub, _backend_stub("moderation"))
puzzles = cast(PuzzleServiceStub, _backend_stub("puzzles"))
series = cast(SeriesServiceStub, _backend_stub("series"))
tournaments = cast(TournamentServiceStub, _backend_stub("tournaments"))


def call(method: Callable[[Request], Reply], message: Request) -> Reply:
    """Call a method of `games` or `players` as the visitor. A refusal is a `ServiceError`.

    A cookie whose session has ended counts as no cookie. If a ban ended it, the browser keeps it:
    it is how each page can say why, and a guest's only way back.
    """
    if (bearer := _bearer()) is not None:
        return _call_with(credentials.checked_token(bearer), method, message)

    session = _cookie(SESSION_COOKIE)
    if request.method not in _READS and not is_from_our_page() and session:
        raise ServiceError("forbidden", say("This page is out of date. Reload it and try again."))
    try:
        return _call_with(session, method, message)
    except ServiceError as error:
        # A wrong password is `unauthenticated` too, and must not cost a guest their games.
        if error.code != "unauthenticated" or not session or not (ending := _ending_of(session)):
            raise
        if error.details.get("banned") and request.method not in _READS:
            raise
    if ending.details.get("banned"):
        g.ban = ending.message
    else:
        set_session(None)
    return _call_with(None, method, message)


def ask(method: Callable[[Request], Reply], message: Request) -> Reply:
    """For a call that only reads and takes anyone, so it needs no CSRF token."""
    bearer = _bearer()
    token = _cookie(SESSION_COOKIE) if bearer is None else credentials.checked_token(bearer)
    return _call_with(token, method, message)


def call_as_nobody(method: Callable[[Request], Reply], message: Request) -> Reply:
    """For a call that carries its own proof. It uses no cookie, so it needs no CSRF token."""
    return _call_with(None, method, message)


def current_player() -> Player | None:
    """The signed-in player or guest, or None, also while the game service is unreachable."""
    if "player" not in g:
        g.player = None
        if session := _cookie(SESSION_COOKIE):
            try:
                g.me = call(players.GetMe, GetMeRequest())
                g.player = g.me.player
                set_cookie(SESSION_COOKIE, session)  # A regular's cookie never expires.
            except ServiceError:
                pass
    return cast(Player | None, g.player)


def has_credentials() -> bool:
    return _bearer() is not None or _cookie(SESSION_COOKIE) is not None


def set_session(token: str | None) -> None:
    set_cookie(SESSION_COOKIE, token)


def csrf_token() -> str:
    """What a page sends as `X-CSRF-Token`: a cookie's value, which no other site can read."""
    token = _cookie(CSRF_COOKIE) or secrets.token_urlsafe(24)
    set_cookie(CSRF_COOKIE, token)
    return token


def is_from_our_page() -> bool:
    """Refuses a page of ours that seems to be at another address, as behind a proxy set up wrongly.
    It could never keep a session.
    """
    offered, origin = request.headers.get("X-CSRF-Token"), request.headers.get("Origin")
    expected = _cookie(CSRF_COOKIE) or ""
    if not offered or not hmac.compare_digest(offered.encode(), expected.encode()):
        return False
    if origin and not credentials.is_own_origin(origin, request.host):
        message = say(
            "This hall does not know the address that you opened it at. "
            "Whoever runs it must have its proxy pass on the Host header, with its port."
        )
        raise ServiceError("forbidden", message)
    return True


def save_cookies(response: Response) -> Response:
    for name, value in g.get("cookies", {}).items():
        response.set_cookie(
            credentials.cookie_name(name, secure=request.is_secure),
            value or "",
            max_age=_COOKIE_LIFE if value else 0,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    return response


def _bearer() -> str | None:
    """Other schemes are ignored: behind a proxy's password prompt, browsers send Basic."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _call_with(token: str | None, method: Callable[..., Reply], message: object) -> Reply:
    address = request.remote_addr or ""
    metadata = [("client-address", address if address.isascii() and address.isprintable() else "")]
    if browser := _cookie(CSRF_COOKIE):
        metadata.append(("client-browser", hashlib.sha256(browser.encode()).hexdigest()))
    if token:
        metadata.append(("player-token", token))
    return method(message, metadata=metadata)


def _ending_of(session: str) -> ServiceError | None:
    try:
        _call_with(session, players.GetMe, GetMeRequest())
    except ServiceError as error:
        return error if error.code == "unauthenticated" else None
    return None


def _cookie(name: str) -> str | None:
    changed: dict[str, str | None] = g.get("cookies", {})
    if name in changed:
        return changed[name]
    if name == SESSION_COOKIE and "ban" in g:
        return None
    header = request.headers.get("Cookie", "")
    return credentials.read_cookie(header, name, secure=request.is_secure)


def set_cookie(name: str, value: str | None) -> None:
    g.setdefault("cookies", {})[name] = value
