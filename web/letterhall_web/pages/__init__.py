"""Internal. The site's pages. They only read: every change goes through the JSON API."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from letterhall_web.pages import guide, install, play, players
from letterhall_web.pages.catalogue import GAMES

blueprint = Blueprint("pages", __name__)
blueprint.context_processor(lambda: {"catalogue": GAMES})
for part in (play, players, guide, install):
    blueprint.register_blueprint(part.blueprint)


@blueprint.record_once
def _keep_order_in_page_data(state: BlueprintSetupState) -> None:
    """Jinja would sort the keys, but levels and boards are listed in the order to offer them."""
    state.app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False}
