"""A tournament's standings and results as CSV. Programs read the headings, so they are English."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from letterhall.v1.tournaments_pb2 import Tournament

Row = Sequence[str | float | None]

_FORMULA_STARTS = ("=", "+", "-", "@")


def standings_csv(event: Tournament) -> bytes:
    heading = ("place", "player", "wins", "draws", "losses", "spread", "state", "rating", "id")
    rows = (
        (
            *(line.place, line.player.name),
            int(line.wins) if line.wins.is_integer() else line.wins,
            *(line.draws, line.losses, line.spread, line.state),
            line.rating if line.HasField("rating") else None,
            line.player.id,
        )
        for line in event.standings
    )
    return _written(heading, rows)


def results_csv(event: Tournament) -> bytes:
    heading = (
        *("round", "board", "first", "second", "first_score", "second_score"),
        *("winner", "margin", "outcome", "game"),
    )
    return _written(heading, _results(event))


def _results(event: Tournament) -> Iterator[Row]:
    name_of = {line.player.id: line.player.name for line in event.standings}
    for number, played in enumerate(event.pairings, start=1):
        for pairing in played.pairings:
            names = [name_of[player_id] for player_id in pairing.players]
            yield (
                *(number, pairing.board),
                *(*names, None)[:2],
                *(pairing.scores or (None, None)),
                names[pairing.winner] if pairing.HasField("winner") else None,
                pairing.margin if pairing.outcome else None,
                *(pairing.outcome or pairing.state, pairing.game),
            )


def _written(heading: Row, rows: Iterable[Row]) -> bytes:
    """Without its byte order mark, Excel takes UTF-8 for a local encoding."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(heading)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """Spreadsheets run a formula even in quotes, and some take a full-width sign for the plain."""
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
