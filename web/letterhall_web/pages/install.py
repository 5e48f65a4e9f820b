"""What makes the site an app that can be installed."""

from flask import Blueprint, Response, render_template

from letterhall_web.pages.door import for_strangers

blueprint = Blueprint("install", __name__)


@blueprint.get("/manifest.webmanifest")
@for_strangers
def manifest() -> Response:
    return Response(render_template("app/manifest.json"), mimetype="application/manifest+json")


@blueprint.get("/service-worker.js")
@for_strangers
def service_worker() -> Response:
    """It is served from the root, since a worker only controls the pages below its own folder."""
    return Response(render_template("app/service-worker.js.jinja"), mimetype="text/javascript")


@blueprint.get("/offline")
@for_strangers
def offline() -> str:
    return render_template("app/offline.html")
