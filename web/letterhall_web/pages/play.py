"""Finding, making and opening games."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from letterhall import wire
from letterhall.rules import Json
from letterhall.rules.letterpress.letters import TILES_SERVED_BY_ONE_SET
from letterhall.rules.options import LONGEST_CLOCK_SECONDS, SHORTEST_CLOCK_SECONDS
from letterhall.runtime.errors import ServiceError
from letterhall.v1 import game_pb2, players_pb2
from letterhall_web.pages import diagrams
from letterhall_web.pages.catalogue import GAMES
from letterhall_web.visitor import call, current_player, games, has_credentials, players

blueprint = Blueprint("play", __name__)
blueprint.add_app_template_global(diagrams.showcase)

blueprint.app_context_processor(
    lambda: {
        "clock_seconds": (SHORTEST_CLOCK_SECONDS, LONGEST_CLOCK_SECONDS),
        "tiles_served_by_one_set": TILES_SERVED_BY_ONE_SET,
    }
)

_NO_GAMES = wire.to_json(game_pb2.ListMyGamesResponse())


@blueprint.get("/")
def home() -> str:
    mine = _NO_GAMES
    # The front door stays open while the game service is down.
    with suppress(ServiceError):
        mine = own_games() if current_player() else _NO_GAMES
    return render_template("home.html", mine=mine)


@blueprint.get("/lobby")
def lobby() -> str:
    reply = call(games.GetLobby, game_pb2.GetLobbyRequest())
    return render_template("lobby.html", lobby=wire.to_json(reply))


@blueprint.get("/new")
def new_table() -> str:
    chosen, invited = request.args.get("rules"), request.args.get("invite", "")
    if (player := current_player()) and player.registered and player.name == invited:
        invited = ""
    if invited_id := request.args.get("invite_id", ""):
        asked = players_pb2.GetProfileRequest(player_id=invited_id)
        invited = call(players.GetProfile, asked).player.name
    like = _view(game_id) if (game_id := request.args.get("like")) else None
    return render_template(
        "new_table.html",
        like=like,
        chosen=chosen if chosen in GAMES else next(iter(GAMES)),
        listed="listed" in request.args,
        rated="rated" in request.args,
        invited=invited,
        invited_id=invited_id,
    )


@blueprint.get("/games")
def my_games() -> str:
    return render_template("my_games.html", mine=own_games())


@blueprint.get("/games/<game_id>")
def game(game_id: str) -> str:
    view = _view(game_id)
    if view["status"] == "abandoned" and not view["ending"]:
        return render_template("closed_table.html", game=view)
    if view["status"] != "waiting":
        return render_template("game.html", game=view)
    return render_template("table.html", game=view)


@blueprint.get("/games/<game_id>/review")
def review(game_id: str) -> ResponseReturnValue:
    view = _view(game_id)
    if view["status"] != "finished":
        return redirect(f"/games/{view['id']}")
    return render_template("review.html", game=view)


@blueprint.get("/practice")
def practice() -> str:
    pile = game_pb2.GetPracticeResponse()
    if current_player():
        pile = call(games.GetPractice, game_pb2.GetPracticeRequest())
    if not pile.due:
        return render_template("no_practice.html", practice=wire.to_json(pile))
    return render_template("practice.html", game=_view(pile.game_id), practice=wire.to_json(pile))


def _view(game_id: str) -> Json:
    return wire.to_json(call(games.GetGame, game_pb2.GetGameRequest(game_id=game_id)).game)


def own_games() -> Json:
    try:
        if has_credentials():
            return wire.to_json(call(games.ListMyGames, game_pb2.ListMyGamesRequest()))
    except ServiceError as error:
        if error.code != "unauthenticated":
            raise
    return _NO_GAMES
