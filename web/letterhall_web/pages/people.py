"""The people whom the visitor has starred or played."""

from flask import Blueprint, render_template

from letterhall import wire
from letterhall.runtime.errors import ServiceError
from letterhall.v1.players_pb2 import ListPeopleRequest, ListPeopleResponse
from letterhall_web.visitor import call, has_credentials, players

blueprint = Blueprint("people", __name__)


@blueprint.get("/people")
def people() -> str:
    reply = ListPeopleResponse()
    try:
        if has_credentials():
            reply = call(players.ListPeople, ListPeopleRequest())
    except ServiceError as error:
        if error.code != "unauthenticated":
            raise
    return render_template("people.html", people=wire.to_json(reply))
