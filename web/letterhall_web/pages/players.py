"""Signing in, accounts, profiles and leaderboards."""

import re
from datetime import UTC, datetime
from urllib.parse import urlencode

from flask import Blueprint, Response, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from letterhall import wire
from letterhall.rules import Json
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.languages import translate
from letterhall.sentences import say
from letterhall.v1 import club_pb2, notices_pb2, players_pb2
from letterhall_web import credentials as cookies
from letterhall_web.pages import rating_chart
from letterhall_web.pages.catalogue import GAMES, entry_or_404
from letterhall_web.pages.door import current_hall, for_strangers
from letterhall_web.pages.play import own_games
from letterhall_web.visitor import call, club, current_player, has_credentials, players

blueprint = Blueprint("players", __name__)
blueprint.add_app_template_global(rating_chart.plot)
blueprint.add_app_template_global(rating_chart.plot_steps)
blueprint.add_app_template_global(has_credentials)

# Browsers take "//host" and "/\host" for other sites, and drop tabs and line breaks first.
_OWN_PATH = re.compile(r"/(?![/\\])[\w/?=&.-]*", re.ASCII)
_MONTHS = (
    *(say("Jan"), say("Feb"), say("Mar"), say("Apr"), say("May"), say("Jun")),
    *(say("Jul"), say("Aug"), say("Sep"), say("Oct"), say("Nov"), say("Dec")),
)


@blueprint.app_template_global()
def visitor() -> Json | None:
    player = current_player()
    return wire.to_json(player) if player else None


@blueprint.app_template_global()
def session_has_ended() -> bool:
    """The browser sent a session's cookie, and the game service no longer knows it."""
    header = request.headers.get("Cookie", "")
    sent = cookies.read_cookie(header, cookies.SESSION_COOKIE, secure=request.is_secure)
    return sent is not None and not has_credentials()


@blueprint.app_template_global()
def returning_url(path: str) -> str:
    """The address of a page, such as /sign-in, that sends the visitor back when it is done."""
    back = _next_path() if request.path in ("/sign-in", "/register") else request.path
    return (
        path if back == "/" or back.startswith("/join/") else f"{path}?{urlencode({'next': back})}"
    )


@blueprint.app_template_filter()
def day(at_ms: int) -> str:
    moment = datetime.fromtimestamp(at_ms / 1000, UTC)
    month = _MONTHS[moment.month - 1]
    return translate(say("{day} {month} {year}", day=moment.day, month=month, year=moment.year))


@blueprint.app_template_filter()
def initial(name: str) -> str:
    return next(filter(str.isalnum, name), "").upper()


@blueprint.get("/visitor")
@for_strangers
def who_is_visiting() -> Response:
    """Unlike the API's /me, this does not fail for a stranger, so browsers log no error."""
    me = _me()
    response = jsonify(
        player=me and me["player"],
        relations=me["relations"] if me else [],
        admin=me is not None and me["reports_waiting"] is not None,
    )
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/sign-in")
@blueprint.get("/register")
@for_strangers
def credentials() -> ResponseReturnValue:
    if (player := current_player()) and player.registered:
        return redirect(_next_path())
    registering = request.path == "/register"
    if registering and current_hall().access == "members":
        return redirect(returning_url("/sign-in"))
    return render_template("credentials.html", registering=registering, next=_next_path())


@blueprint.get("/join/<code>")
@for_strangers
def join(code: str) -> ResponseReturnValue:
    """Opening an invitation spends nothing, since chat programs open links to preview them."""
    if (player := current_player()) and player.registered:
        return redirect("/")
    try:
        call(club.GetInvite, club_pb2.GetInviteRequest(code=code))
    except ServiceError as error:
        if error.code != "forbidden":
            raise
        # Most often it is a member who has come back by the link that they joined with.
        return render_template("credentials.html", refusal=error.message, next="/"), 403
    return render_template("credentials.html", registering=True, invite=code, next="/")


@blueprint.get("/reset")
@for_strangers
def reset() -> str:
    """Where an administrator's link for a new password leads. It needs no mail."""
    return render_template("mail/reset.html", by_admin=True)


@blueprint.get("/account")
def account() -> ResponseReturnValue:
    if not (me := _me()):
        return redirect(returning_url("/sign-in"))
    return render_template("account.html", mine=own_games(), **me)


@blueprint.get("/notices")
def notices() -> ResponseReturnValue:
    if not _me():
        return redirect(returning_url("/sign-in"))
    reply = call(players.GetNotices, notices_pb2.GetNoticesRequest())
    return render_template("notices.html", choices=wire.to_json(reply))


@blueprint.get("/players/<player_id>")
def profile(player_id: str) -> str:
    reply = call(players.GetProfile, players_pb2.GetProfileRequest(player_id=player_id))
    return render_template("profile.html", profile=wire.to_json(reply))


@blueprint.get("/leaderboard")
def first_leaderboard() -> ResponseReturnValue:
    return redirect(f"/leaderboard/{next(iter(GAMES))}")


@blueprint.get("/leaderboard/<rules>")
def leaderboard(rules: str) -> str:
    entry = entry_or_404(rules)
    reply = call(players.GetLeaderboard, players_pb2.GetLeaderboardRequest(rules=rules))
    return render_template("leaderboard.html", entry=entry, **wire.to_json(reply))


def _me() -> Json | None:
    """None for a stranger. An outage raises, lest a player be taken for one and made a guest."""
    try:
        if has_credentials():
            return wire.to_json(call(players.GetMe, players_pb2.GetMeRequest()))
    except ServiceError as error:
        if error.code != "unauthenticated":
            raise
    return None


def _next_path() -> str:
    path = request.args.get("next", "/")
    return path if _OWN_PATH.fullmatch(path) else "/"
