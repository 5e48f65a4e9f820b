"""Games in lists: the lobby, a player's own games, and their results."""

from collections.abc import Iterable, Iterator, Sequence

from game_svc.model import chat
from game_svc.model.table import Kind
from game_svc.storage.lists import Listing
from game_svc.tables.views import fixture_fields, seat_fields
from letterhall import story, wire
from letterhall.v1 import game_pb2 as pb
from letterhall.v1.view_pb2 import Fixture

RECENT_RESULTS = 10

Lobby = tuple[list[Listing], list[Listing]]


def summary_of(listing: Listing, player_id: str | None) -> pb.GameSummary:
    table, standing = listing.table, listing.standing or {}
    own = table.seat_of(player_id)
    is_waiting = listing.status == "waiting"
    invited = is_waiting and table.invitation_of(player_id) is not None
    if is_waiting:
        is_full = all(seat.kind is not Kind.OPEN for seat in table.seats)
        waits = invited or (is_full and own is not None and not table.seats[own].ready)
    else:
        waits = any(seat in standing.get("awaited", ()) for seat in table.seats_of(player_id))
    scores, places = standing.get("scores"), standing.get("places")
    left = dict(standing.get("left", ()))
    return pb.GameSummary(
        id=table.id,
        rules=table.rules.name,
        options=wire.options_message(table.options.to_json()),
        status=listing.status,
        seats=[
            pb.SeatSummary(
                **seat_fields(seat, number),
                score=scores[number] if scores else 0,
                place=places[number] if places else None,
                left=left.get(number),
            )
            for number, seat in enumerate(table.seats)
        ],
        you=own,
        to_move=standing.get("to_move"),
        waits_for_you=waits,
        invited=invited,
        updated_at_ms=listing.ended_at_ms or table.updated_at_ms,
        deadline_at_ms=standing.get("deadline_at_ms"),
        tournament=Fixture(**fixture_fields(table.fixture)) if table.fixture else None,
    )


def own_summary_of(listing: Listing, player_id: str, muted: frozenset[str]) -> pb.GameSummary:
    """With what only the player's own list tells them."""
    summary = summary_of(listing, player_id)
    if summary.HasField("you"):
        summary.unread_chat = chat.count_unread(listing.table, player_id, muted)
        if listing.standing:
            standing = story.Standing.from_stored(listing.standing)
            viewer = story.Viewer(listing.table.names, listing.table.seats_of(player_id))
            summary.headline.CopyFrom(wire.sentence_message(story.headline(standing, viewer)))
            summary.news.extend(map(wire.sentence_message, story.news(standing, viewer)))
    return summary


def lobby_of(
    lobby: Lobby, player_id: str | None, strangers: pb.GetLobbyResponse | None = None
) -> pb.GetLobbyResponse:
    """Given the lobby as `strangers` see it, only the player's own entries are made again."""

    def summaries(part: list[Listing], made: Sequence[pb.GameSummary]) -> Iterator[pb.GameSummary]:
        for index, listing in enumerate(part):
            is_alike = made and player_id not in listing.table.player_ids
            yield made[index] if is_alike else summary_of(listing, player_id)

    strangers = strangers or pb.GetLobbyResponse()
    return pb.GetLobbyResponse(
        tables=summaries(lobby[0], strangers.tables), games=summaries(lobby[1], strangers.games)
    )


def own_games_of(summaries: Iterable[pb.GameSummary]) -> pb.ListMyGamesResponse:
    games = sorted(summaries, key=_urgency)
    return pb.ListMyGamesResponse(games=games, waiting_for_you=sum(g.waits_for_you for g in games))


def _urgency(game: pb.GameSummary) -> tuple[int, float, int]:
    """Those that wait for the player, by deadline and then longest waiting; the rest by recency."""
    if game.waits_for_you:
        return 0, game.deadline_at_ms or float("inf"), game.updated_at_ms
    return 1 if game.status in ("waiting", "playing") else 2, 0, -game.updated_at_ms
