"""What administrators read about the hall: how it is doing, and what they have done."""

from sqlalchemy import Connection

from game_svc.model.player import Player
from game_svc.storage import census
from game_svc.storage.admin_log import list_acts
from game_svc.storage.paging import page_after, start_of
from game_svc.storage.players import DELETED_NAME, find_players
from game_svc.storage.presence import list_here
from letterhall import wire
from letterhall.v1 import club_pb2 as pb
from letterhall.v1 import players_pb2

ACTS_ON_A_PAGE = 50
NAMED_AS_HERE = 100


def read_status(connection: Connection, now: int, asker_id: str) -> pb.GetHallStatusResponse:
    accounts, guests = census.count_players(connection)
    games, here = census.count_games(connection), list_here(connection, now, asker_id)
    named = find_players(connection, here[:NAMED_AS_HERE])
    counts = pb.HallCounts(
        accounts=accounts,
        guests=guests,
        here=len(here),
        tables_waiting=games.get("waiting", 0),
        games_in_play=games.get("playing", 0),
        games_finished=games.get("finished", 0),
    )
    listed = [named[each].to_message() for each in here if each in named]
    return pb.GetHallStatusResponse(counts=counts, here=listed)


def read_log(connection: Connection, page: str) -> pb.ListAdminActsResponse:
    found = list_acts(connection, start_of(page), ACTS_ON_A_PAGE + 1)
    shown = found[:ACTS_ON_A_PAGE]
    ids = {each for _, act in shown for each in (act.admin_id, act.player_id) if each}
    known = find_players(connection, ids)

    def named(player_id: str | None) -> players_pb2.Player | None:
        # One whose row has been purged must not be taken for the operator.
        return (
            known.get(player_id, Player(player_id, DELETED_NAME)).to_message()
            if player_id
            else None
        )

    reply = pb.ListAdminActsResponse()
    for _, act in shown:
        reply.acts.add(
            at_ms=act.at_ms,
            admin=named(act.admin_id),
            what=wire.sentence_message(act.what),
            player=named(act.player_id),
            game_id=act.game_id,
            until_ms=act.until_ms,
            note=act.note,
        )
    if len(found) > len(shown):
        last_id, last = shown[-1]
        reply.next_page = page_after(last.at_ms, last_id)
    return reply
