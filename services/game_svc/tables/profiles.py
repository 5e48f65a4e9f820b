"""A player's page: ratings and past games."""

import re

from sqlalchemy import Connection

from game_svc.model.errors import bad_request, not_found
from game_svc.storage.lists import NEWEST, list_results
from game_svc.storage.players import find_player
from game_svc.storage.ratings import list_ratings
from game_svc.tables.summaries import summary_of
from letterhall.sentences import say
from letterhall.v1.players_pb2 import GetProfileResponse

PAGE_SIZE = 20
_PAGE = re.compile(r"([0-9]{1,15})-([a-z0-9]{1,32})")


def profile_of(
    connection: Connection, player_id: str, page: str, viewer_id: str | None, now: int
) -> GetProfileResponse:
    """Others are shown only the games that were listed or rated."""
    found = find_player(connection, player_id)
    if found is None:
        raise not_found(say("There is no such player."))
    player, joined_at_ms = found
    results = list_results(
        connection, player_id, _start_of(page), PAGE_SIZE + 1, public=viewer_id != player_id
    )
    shown = results[:PAGE_SIZE]
    return GetProfileResponse(
        player=player.to_message(),
        joined_at_ms=joined_at_ms,
        ratings=list_ratings(connection, player_id, now),
        games=[summary_of(listing, player_id) for listing in shown],
        next_page=f"{shown[-1].ended_at_ms}-{shown[-1].table.id}" if results != shown else None,
    )


def _start_of(page: str) -> tuple[int, str]:
    if not page:
        return NEWEST
    if match := _PAGE.fullmatch(page):
        return int(match[1]), match[2]
    raise bad_request(say("`page` must be the `next_page` of an earlier reply."))
