"""Keeps every page from those whom the game service does not admit, unless it says otherwise.

The hall's data is safe without this, since each call is judged. It turns a refusal into the way in,
and closes the pages that make no call.
"""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlencode

from flask import current_app, g, redirect, request
from flask.typing import ResponseReturnValue

from letterhall.runtime.errors import ServiceError
from letterhall.v1.club_pb2 import GetHallRequest, GetHallResponse
from letterhall_web import visitor

View = TypeVar("View", bound=Callable[..., object])

_views_for_strangers: set[object] = set()


def for_strangers(view: View) -> View:
    """Opens a page in a members' hall too. It must show nothing of the hall but its name."""
    _views_for_strangers.add(view)
    return view


def current_hall() -> GetHallResponse:
    """While the game service is unreachable, the hall is as this process last knew it."""
    if "hall" not in g:
        try:
            g.hall = hall = visitor.ask(visitor.club.GetHall, GetHallRequest())
            current_app.extensions["hall"] = GetHallResponse(
                name=hall.name,
                welcome=hall.welcome,
                access=hall.access,
                admitted=hall.access != "members",
            )
        except ServiceError as error:
            g.hall_error = error
            unknown = GetHallResponse(access="open", admitted=True)
            g.hall = current_app.extensions.get("hall", unknown)
    hall_now: GetHallResponse = g.hall
    return hall_now


def is_hall_unreachable() -> bool:
    """Whether this request has already waited for the game service in vain."""
    return "hall_error" in g


def keep_out_strangers() -> ResponseReturnValue | None:
    if current_app.view_functions[request.endpoint or ""] in _views_for_strangers:
        return None
    return None if current_hall().admitted else ask_to_sign_in()


def ask_to_sign_in() -> ResponseReturnValue:
    """An outage raises, lest a member be taken for a stranger."""
    if error := g.get("hall_error"):
        raise error
    back = request.full_path.removesuffix("?")
    return redirect("/sign-in" if back == "/" else f"/sign-in?{urlencode({'next': back})}")
