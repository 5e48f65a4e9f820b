"""The Flask application: pages, the JSON API and static files."""

from collections.abc import Mapping
from pathlib import Path

from flask import Flask, Response, render_template, request
from werkzeug.exceptions import HTTPException, InternalServerError, MethodNotAllowed, NotFound

from letterhall.runtime.errors import ServiceError
from letterhall.runtime.languages import Language, load_languages
from letterhall.sentences import say
from letterhall_web import errors, pages, visitor
from letterhall_web.api import routes
from letterhall_web.app.compression import compress_reply
from letterhall_web.app.language_choice import offer_languages
from letterhall_web.app.static_files import StaticFiles
from letterhall_web.backend import Backend
from letterhall_web.language import enable_translation

_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    # Whoever has a game's address may take its open seat.
    "Referrer-Policy": "same-origin",
}


def create_app(backend: Backend, offered: Mapping[str, Language] | None = None) -> Flask:
    app = Flask("letterhall_web", static_folder=None)
    app.extensions["backend"] = backend
    app.url_map.merge_slashes = False
    offered = offered or load_languages()
    enable_translation(app.jinja_env)
    offer_languages(app, offered)

    static = StaticFiles(Path(app.root_path, "static"), offered)
    app.add_url_rule("/static/<path:filename>", "static", static.serve)
    app.add_template_global(static.url, "static_url")
    app.add_template_global(visitor.csrf_token)
    app.add_template_global(visitor.current_player)

    app.register_blueprint(routes.blueprint)
    app.register_blueprint(pages.blueprint)
    app.register_error_handler(ServiceError, _refuse)
    app.register_error_handler(HTTPException, _refuse_request)
    app.register_error_handler(InternalServerError, _report_crash)
    for finish in (_name_route, _add_headers, visitor.save_cookies, compress_reply):
        app.after_request(finish)
    return app


def _refuse(error: ServiceError) -> Response:
    status = errors.status_of(error)
    if request.path.startswith(("/api/", "/static/")):
        response = routes.json_reply(errors.body_of(error), status)
    else:
        page = render_template("error.html", status=status, code=error.code, message=error.message)
        response = Response(page, status)
    response.headers.update(errors.headers_of(error))
    return response


def _refuse_request(error: HTTPException) -> Response:
    """Put Flask's own refusals in our shape."""
    if isinstance(error, NotFound):
        return _refuse(ServiceError("not_found", say("There is nothing at this address.")))
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _refuse(
            ServiceError(
                "method_not_allowed", say("This address takes {allowed}.", allowed=allowed)
            )
        )
        response.headers["Allow"] = allowed
        return response
    return _refuse(errors.bad_request(say("The request cannot be read.")))


def _report_crash(_error: InternalServerError) -> Response:
    """Flask has logged the exception."""
    return _refuse(ServiceError("internal", say("Something went wrong on our side.")))


def _name_route(response: Response) -> Response:
    """Tell the gateway which route this was, for its metrics."""
    if request.url_rule and (scope := request.environ.get("asgi.scope")):
        scope["route"] = request.url_rule.rule
    return response


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.blueprint == routes.blueprint.name:
        response.headers["Cache-Control"] = "no-store"
        return response
    response.headers.update(_PAGE_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
