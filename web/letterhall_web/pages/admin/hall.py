"""How the hall is doing, its texts, its invitations and its log."""

from flask import Blueprint, render_template, request

from letterhall import wire
from letterhall.v1 import club_pb2 as pb
from letterhall_web.visitor import call, club

blueprint = Blueprint("hall", __name__)


@blueprint.get("")
def overview() -> str:
    reply = call(club.GetHallStatus, pb.GetHallStatusRequest())
    return render_template("admin/overview.html", **wire.to_json(reply))


@blueprint.get("/hall")
def texts() -> str:
    return render_template("admin/hall.html")


@blueprint.get("/invitations")
def invitations() -> str:
    reply = call(club.ListInvites, pb.ListInvitesRequest())
    return render_template("admin/invitations.html", **wire.to_json(reply))


@blueprint.get("/log")
def log() -> str:
    reply = call(club.ListAdminActs, pb.ListAdminActsRequest(page=request.args.get("page", "")))
    return render_template("admin/log.html", **wire.to_json(reply))
