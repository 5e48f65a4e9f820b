"""How the hall is doing, its texts, its invitations and its log."""

from flask import Blueprint, render_template

blueprint = Blueprint("hall", __name__)


@blueprint.get("/hall")
def texts() -> str:
    return render_template("admin/hall.html")
