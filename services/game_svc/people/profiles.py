"""A player's page: ratings, records, past games, and how they stand with the viewer."""

from sqlalchemy import Connection

from game_svc.model.errors import no_such_player
from game_svc.storage.contacts import load_contacts
from game_svc.storage.lists import list_results
from game_svc.storage.paging import page_after, start_of
from game_svc.storage.players import find_player
from game_svc.storage.ratings import list_ratings
from game_svc.storage.records import list_records
from game_svc.storage.titles import count_titles, list_titles
from game_svc.tables.summaries import summary_of
from letterhall.v1.players_pb2 import GetProfileResponse

PAGE_SIZE = 20


def profile_of(
    connection: Connection, player_id: str, page: str, viewer_id: str | None, now: int
) -> GetProfileResponse:
    """Others are shown only the games that were listed or rated."""
    found = find_player(connection, player_id)
    if found is None:
        raise no_such_player()
    (player, joined_at_ms), public = found, viewer_id != player_id
    results = list_results(connection, player_id, start_of(page), PAGE_SIZE + 1, public=public)
    shown = results[:PAGE_SIZE]
    profile = GetProfileResponse(
        player=player.to_message(),
        joined_at_ms=joined_at_ms,
        ratings=list_ratings(connection, player_id, now),
        records=list_records(connection, player_id, public=public),
        games=[summary_of(listing, player_id) for listing in shown],
        tournaments_won=count_titles(connection, player_id),
        tournament_wins=list_titles(connection, player_id, public=public),
    )
    if results != shown:
        profile.next_page = page_after(shown[-1].ended_at_ms, shown[-1].table.id)
    if viewer_id and public:
        for contact in load_contacts(connection, viewer_id, [player_id], now):
            profile.contact.CopyFrom(contact)
            profile.against_you.CopyFrom(contact.against_you)
    return profile
