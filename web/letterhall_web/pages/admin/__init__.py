"""The administrators' pages. Each module's blueprint is served below /admin, and only to them."""

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall_web.pages.admin import family, hall, moderation
from letterhall_web.pages.door import ask_to_sign_in, current_hall
from letterhall_web.visitor import current_player

# In the order shown: the path, an icon and the title.
TABS = (
    ("/admin", "chart", say("Overview")),
    ("/admin/members", "people", say("Members")),
    ("/admin/reports", "flag", say("Reports")),
    ("/admin/games", "tiles", say("Games")),
    ("/admin/invitations", "link", say("Invitations")),
    ("/admin/hall", "pencil", say("Name and welcome")),
    ("/admin/family", "book", say("Family setting")),
    ("/admin/log", "list", say("Log")),
)

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
blueprint.context_processor(lambda: {"admin_tabs": TABS})
blueprint.register_blueprint(family.blueprint)
blueprint.register_blueprint(hall.blueprint)
blueprint.register_blueprint(moderation.blueprint)


@blueprint.before_request
def _keep_out_all_but_administrators() -> ResponseReturnValue | None:
    if current_hall().admin:
        return None
    if "hall_error" in g or not (player := current_player()) or not player.registered:
        return ask_to_sign_in()
    raise ServiceError("forbidden", say("Only an administrator of this hall may do that."))
