"""Lets a reader choose the language, by `?language=de` on any page's address."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import quote, urlencode

from flask import Flask, redirect, request
from flask.typing import ResponseReturnValue

from letterhall.runtime.errors import ServiceError
from letterhall.runtime.languages import Language
from letterhall.v1.notices_pb2 import SetLanguageRequest
from letterhall_web import visitor
from letterhall_web.language import LANGUAGE_COOKIE


def offer_languages(app: Flask, offered: Mapping[str, Language]) -> None:
    app.jinja_env.globals.update(offered_languages=offered, language_url=_url_in)

    @app.before_request
    def remember_choice() -> ResponseReturnValue | None:
        tag = request.args.get("language", "")
        if tag not in offered or request.path.startswith(("/api/", "/static/")):
            return None
        visitor.set_cookie(LANGUAGE_COOKIE, tag)
        if visitor.has_credentials():
            # The pages change their language even while the game service is away.
            with suppress(ServiceError):
                visitor.call(visitor.players.SetLanguage, SetLanguageRequest(language=tag))
        # Or an address copied for a friend would choose for them too.
        return redirect(_url_in(None))


def _url_in(tag: str | None) -> str:
    """This page's address, which chooses that language."""
    query = [(name, value) for name, value in request.args.items(multi=True) if name != "language"]
    query += [("language", tag)] if tag else []
    # Two slashes would begin another site's address.
    path = "/" + quote(request.path.lstrip("/"))
    return path + (f"?{urlencode(query)}" if query else "")
