"""What makes the site an app that can be installed."""

from flask import Blueprint, Response, render_template

blueprint = Blueprint("install", __name__)


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    return Response(render_template("app/manifest.json"), mimetype="application/manifest+json")


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """It is served from the root, since a worker only controls the pages below its own folder."""
    return Response(render_template("app/service-worker.js.jinja"), mimetype="text/javascript")


@blueprint.get("/offline")
def offline() -> str:
    return render_template("app/offline.html")
