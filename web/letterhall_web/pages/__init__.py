"""Internal. The site's pages. They only read: every change goes through the JSON API."""

from flask import Blueprint

from letterhall_web.pages import guide, install, play, players

blueprint = Blueprint("pages", __name__)
for part in (play, players, guide, install):
    blueprint.register_blueprint(part.blueprint)
