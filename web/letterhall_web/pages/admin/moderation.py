"""Members, reports and games, as administrators see them."""

from flask import Blueprint, render_template, request

from letterhall import wire
from letterhall.v1 import moderation_pb2 as pb
from letterhall_web.visitor import call, moderation

blueprint = Blueprint("moderation", __name__)


def _asked(*names: str) -> dict[str, str]:
    return {name: request.args.get(name, "") for name in names}


@blueprint.get("/members")
def members() -> str:
    reply = call(moderation.ListMembers, pb.ListMembersRequest(**_asked("search", "kind", "page")))
    return render_template("admin/members.html", **wire.to_json(reply))


@blueprint.get("/members/<player_id>")
def member(player_id: str) -> str:
    reply = call(moderation.GetMember, pb.GetMemberRequest(player_id=player_id))
    return render_template("admin/member.html", **wire.to_json(reply))


@blueprint.get("/reports")
def reports() -> str:
    reply = call(moderation.ListReports, pb.ListReportsRequest(**_asked("status", "page")))
    return render_template("admin/reports.html", **wire.to_json(reply))


@blueprint.get("/reports/<report_id>")
def report(report_id: str) -> str:
    reply = call(moderation.GetReport, pb.GetReportRequest(report_id=report_id))
    return render_template("admin/report.html", **wire.to_json(reply))


@blueprint.get("/games")
def games() -> str:
    reply = call(moderation.ListRunningGames, pb.ListRunningGamesRequest(**_asked("page")))
    return render_template("admin/games.html", **wire.to_json(reply))
