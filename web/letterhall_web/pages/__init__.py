"""Internal. The site's pages. They only read: every change goes through the JSON API."""

from flask import Blueprint, Response
from flask.blueprints import BlueprintSetupState

from letterhall_web.pages import (
    admin,
    analysis,
    door,
    guide,
    install,
    mail,
    people,
    play,
    players,
    puzzles,
    tournaments,
)
from letterhall_web.pages.catalogue import BOARD_TITLES, GAMES, GAMES_FOR_SCRIPTS
from letterhall_web.pages.levels import levels_for_scripts, own_steps, step_meanings
from letterhall_web.pages.word_lists import word_list_choice
from letterhall_web.visitor import has_credentials

blueprint = Blueprint("pages", __name__)
blueprint.context_processor(
    lambda: {
        "catalogue": GAMES,
        "catalogue_for_scripts": GAMES_FOR_SCRIPTS,
        "board_titles": BOARD_TITLES,
    }
)
blueprint.add_app_template_global(door.current_hall, "hall")
blueprint.add_app_template_global(word_list_choice)
blueprint.add_app_template_global(step_meanings)
blueprint.add_app_template_global(levels_for_scripts)
blueprint.add_app_template_global(own_steps)
blueprint.before_request(door.keep_out_strangers)
for part in (admin, analysis, play, players, people, guide, install, mail, puzzles, tournaments):
    blueprint.register_blueprint(part.blueprint)


@blueprint.after_request
def _keep_no_copy_of_a_players_page(response: Response) -> Response:
    """Back would show it to whoever uses the browser after they sign out."""
    if response.mimetype == "text/html" and has_credentials():
        response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.record_once
def _keep_order_in_page_data(state: BlueprintSetupState) -> None:
    """Jinja would sort the keys, but games and boards are listed in the order to offer them."""
    state.app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False}
