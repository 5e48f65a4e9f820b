"""Whether a profile slows as its player's games pile up: 10,000 games against 1,000.

It times all that the game service reads for a profile or for the list of people, with no gRPC or
page round it to dilute a change. The target is that nothing slows by 20%.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import sqlalchemy as sa

from bench.storage import measure, on_each_database, report
from bench.storage_filling import Stock
from game_svc.model.clock import system_clock
from game_svc.model.player import Player
from game_svc.model.results import results_of
from game_svc.people.counting import BATCH
from game_svc.people.directory import people_of
from game_svc.people.profiles import profile_of
from game_svc.storage import schema
from game_svc.storage.engines import database_url, is_postgresql, lift_limits
from game_svc.storage.loading import load_table
from game_svc.storage.records import count_results, find_uncounted

FEW, MANY = 1_000, 10_000
ROUNDS = 100
# The oldest games are listed and the rest private, which is the worst case for another's view.
LISTED_GAMES = 30
GAMES_AT_ONCE = 2_000


class Career(Stock):
    """The regular has played all of the games, against a tenth as many opponents."""

    regulars_share = 1.0
    live_games = open_tables = 0

    def __init__(self, url: sa.URL, games: int) -> None:
        super().__init__(url, games + 1)
        with self._writing.begin() as connection:
            lift_limits(connection)
            self._hide_later_games(connection)
            self._add_rating_history(connection, games)
            self._count(connection)
        with self._reading.connect() as connection:
            if is_postgresql(connection):
                # Filling left two dead rows for each seat, which autovacuum clears as they come.
                connection.exec_driver_sql("VACUUM ANALYZE")
        own = self._look(self._regular.id)
        stranger = self._look(None)
        assert (own.records[0].games, len(stranger.games)) == (games, len(own.games))

    def jobs(self, turn: int) -> dict[str, Callable[[], object]]:
        def list_people() -> None:
            self._read(find_uncounted, self._regular.id, BATCH + 1, ())
            self._read(people_of, self._regular.id, "", system_clock())

        return {
            "one's own profile": lambda: self._look(self._regular.id),
            "an opponent's view of it": lambda: self._look(self._players[1 + turn % 50].id),
            "the list of people": list_people,
        }

    def _look(self, viewer_id: str | None):
        assert not self._read(find_uncounted, self._regular.id, BATCH + 1, ())
        return self._read(profile_of, self._regular.id, "", viewer_id, system_clock())

    def _hide_later_games(self, connection: sa.Connection) -> None:
        at = schema.seats.c.ended_at_ms
        last = connection.scalar(
            sa.select(at).distinct().order_by(at).offset(LISTED_GAMES).limit(1)
        )
        private = schema.ShownTo.PLAYER.value
        connection.execute(schema.seats.update().where(at >= last).values(shown_to=private))

    def _add_rating_history(self, connection: sa.Connection, games: int) -> None:
        point = {"player_id": self._regular.id, "rules": "letterio", "game_id": "", "rating": 1500}
        rows = [point | {"games": n, "at_ms": n} for n in range(games)]
        connection.execute(schema.rating_history.insert(), rows)

    def _count(self, connection: sa.Connection) -> None:
        """The games differ only in their players, so one is read and stands for them all."""
        seated: dict[str, list[str]] = {}
        for row in connection.execute(sa.select(schema.seats).order_by(*schema.seats.primary_key)):
            seated.setdefault(row.game_id, []).append(row.player_id)
        ids = list(seated)
        model = load_table(connection, ids[0], None)

        def table(game_id: str):
            pairs = zip(model.seats, seated[game_id], strict=True)
            seats = tuple(replace(seat, player=Player(id_, "")) for seat, id_ in pairs)
            return replace(model, id=game_id, seats=seats)

        for start in range(0, len(ids), GAMES_AT_ONCE):
            some = ids[start : start + GAMES_AT_ONCE]
            count_results(connection, some, [r for id_ in some for r in results_of(table(id_))])


def compare(kind: str, urls: list[str]) -> None:
    with ExitStack() as stack:
        careers = [
            stack.enter_context(Career(database_url(url, Path()), games))
            for url, games in zip(urls, (FEW, MANY), strict=True)
        ]
        report(kind, (FEW, MANY), measure(careers, ROUNDS))
        print()


if __name__ == "__main__":
    on_each_database(__doc__, compare)
