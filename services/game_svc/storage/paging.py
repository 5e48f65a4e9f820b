"""Where a page of a list, latest first, begins: just before a time and an id."""

import re

from game_svc.model.errors import bad_request
from game_svc.storage.lists import NEWEST
from letterhall.sentences import say

_PAGE = re.compile(r"([0-9]{1,15})-([a-z0-9]{1,32})")


def page_after(at_ms: int | None, last_id: str) -> str:
    return f"{at_ms}-{last_id}"


def start_of(page: str) -> tuple[int, str]:
    if not page:
        return NEWEST
    if match := _PAGE.fullmatch(page):
        return int(match[1]), match[2]
    raise bad_request(say("`page` must be the `next_page` of an earlier reply."))
