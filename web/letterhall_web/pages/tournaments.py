"""Tournaments: finding one, setting one up, following one, and the seasons of those that repeat."""

import segno
from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from letterhall import wire
from letterhall.rules import Json
from letterhall.v1.series_pb2 import GetSeriesRequest
from letterhall.v1.tournaments_pb2 import GetTournamentRequest, ListTournamentsRequest
from letterhall_web.pages.players import returning_url
from letterhall_web.visitor import call, current_player, series, tournaments

blueprint = Blueprint("tournaments", __name__)


@blueprint.get("/tournaments")
def index() -> str:
    reply = call(tournaments.ListTournaments, ListTournamentsRequest())
    return render_template("tournaments/list.html", lists=wire.to_json(reply))


@blueprint.get("/tournaments/new")
def new() -> ResponseReturnValue:
    if not ((player := current_player()) and player.registered):
        return redirect(returning_url("/register" if player else "/sign-in"))
    return render_template("tournaments/new.html", listed=True)


@blueprint.get("/tournaments/<tournament_id>")
def event(tournament_id: str) -> str:
    return render_template("tournaments/event.html", event=_event(tournament_id))


@blueprint.get("/tournaments/<tournament_id>/projector")
def projector(tournament_id: str) -> str:
    shown = _event(tournament_id)
    # Nobody could type the link from across a room.
    code = segno.make_qr(f"{request.host_url}tournaments/{shown['id']}")
    picture = code.svg_inline(omitsize=True, light="#fff", svgclass="qr-code", lineclass=None)
    return render_template("tournaments/projector.html", event=shown, qr_code=picture)


@blueprint.get("/series/<series_id>")
def season(series_id: str) -> str:
    asked = GetSeriesRequest(series_id=series_id, season=request.args.get("season"))
    shown = wire.to_json(call(series.GetSeries, asked).series)
    return render_template("tournaments/series.html", series=shown)


def _event(tournament_id: str) -> Json:
    asked = GetTournamentRequest(tournament_id=tournament_id)
    return wire.to_json(call(tournaments.GetTournament, asked).tournament)
