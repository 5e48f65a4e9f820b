"""A database with so many games in it, and the jobs that `bench.storage` times there.

Players, ratings and each player's own past all grow with the games. What is live does not.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

import sqlalchemy as sa

from game_svc.model.clock import MINUTE, system_clock
from game_svc.model.ids import new_id
from game_svc.model.job import Job
from game_svc.model.player import Player, hash_token
from game_svc.model.requests import Request
from game_svc.model.table import Table, Work
from game_svc.storage import schema
from game_svc.storage.engines import is_postgresql, lift_limits, open_engine, sqlite_path
from game_svc.storage.lists import list_lobby, list_own_games
from game_svc.storage.loading import find_request, load_table
from game_svc.storage.migrate import migrate
from game_svc.storage.overdue import has_overdue
from game_svc.storage.players import find_sessions
from game_svc.storage.ratings import list_leaders
from game_svc.storage.saving import Change, save_tables
from game_svc.tables import seating
from game_svc.tables.summaries import RECENT_RESULTS
from letterhall import rules
from tests.support.amateur import choose_move, short_words

MOVES = 10
GAMES_PER_PLAYER = 10
# The player whose list is timed has played this share of all the games.
REGULARS_SHARE = 0.02
LIVE_GAMES, OPEN_TABLES, REGULARS_LIVE_GAMES = 150, 60, 5
OPTIONS = {"listed": True, "clock": {"turn_seconds": 86_400}}

_copies = sa.Table(
    "copies",
    sa.MetaData(),
    *(sa.Column(name, sa.Text) for name in ("id", "first", "second")),
    sa.Column("at_ms", sa.BigInteger),
    prefixes=["TEMPORARY"],
)


class Stock:
    regulars_share, live_games, open_tables = REGULARS_SHARE, LIVE_GAMES, OPEN_TABLES

    def __init__(self, url: sa.URL, games: int) -> None:
        migrate(url)
        self._rng = Random(1)
        self._writing, self._reading = open_engine(url), open_engine(url, transactions=False)
        self._players = [Player(new_id(), f"P{n}", True) for n in range(games // GAMES_PER_PLAYER)]
        self._regular = self._players[0]
        with self._writing.begin() as connection:
            lift_limits(connection)
            self._add_players(connection)
            self._add_copies(connection, self._finished_game(connection), games - 1)
            for _ in range(self.open_tables):
                self._new_table(connection, self._rng.choice(self._players[1:]))
            self._live = [
                self._new_game(connection, regular=n < REGULARS_LIVE_GAMES)
                for n in range(self.live_games)
            ]
            if is_postgresql(connection):
                connection.exec_driver_sql("ANALYZE")  # As its autovacuum would have by now.
        self._servers = []
        for engine in (self._writing, self._reading):
            with engine.connect() as connection:
                if is_postgresql(connection):
                    self._servers.append(connection.scalar(sa.select(sa.func.pg_backend_pid())))

    def __enter__(self) -> "Stock":
        return self

    def __exit__(self, *error: object) -> None:
        self._writing.dispose()
        self._reading.dispose()

    def jobs(self, turn: int) -> dict[str, Callable[[], object]]:
        index, other = turn % LIVE_GAMES, (turn + 1) % LIVE_GAMES
        change, plain = self._next_move(self._live[index]), self._next_move(self._live[other])
        # What a move would cost if its deadline were in the queue.
        job = Job(Work.DEADLINE.value, plain.after.id, plain.after.due.at_ms)

        def store_move(index: int, change: Change) -> None:
            with self._writing.begin() as connection:
                (self._live[index],) = save_tables(connection, change)

        def read_for_move(connection: sa.Connection) -> None:
            find_sessions(connection, [change.token_hash])
            load_table(connection, change.after.id, None)
            find_request(connection, change.request)

        return {
            "reading a game for a move": lambda: self._read(read_for_move),
            "storing a move": lambda: store_move(index, change),
            "storing a move and a job": lambda: store_move(other, replace(plain, jobs=(job,))),
            "the lobby": lambda: self._read(list_lobby),
            "my games": lambda: self._read(list_own_games, self._regular.id, RECENT_RESULTS),
            "the leaderboard": lambda: self._read(list_leaders, "letterio", system_clock()),
            "looking for due work": lambda: self._read(
                has_overdue, [w.value for w in Work], system_clock()
            ),
        }

    def cpu_seconds(self) -> float:
        """Of this process and, as Linux counts it, of the PostgreSQL processes that serve it."""
        counts = (Path(f"/proc/{pid}/schedstat").read_text().split()[0] for pid in self._servers)
        return time.process_time() + sum(map(int, counts)) / 1e9

    def bytes_used(self) -> int:
        if path := sqlite_path(self._writing.url):
            return path.stat().st_size
        size = sa.select(sa.func.pg_database_size(sa.func.current_database()))
        return self._read(lambda connection: connection.scalar(size))

    def _read(self, query: Callable[..., object], *arguments: object):
        with self._reading.connect() as connection:
            return query(connection, *arguments)

    def _add_players(self, connection: sa.Connection) -> None:
        plain = {"bot": False, "banned": False, "deleted": False, "joined_at_ms": 0}
        rating = {"rules": "letterio", "deviation": 80, "volatility": 0.06, "games": 10}
        rows = {
            schema.players: lambda p: plain | {"id": p.id, "name": p.name, "name_key": p.name},
            schema.sessions: lambda p: {
                "player_id": p.id,
                "token_hash": hash_token(p.id),
                "created_at_ms": 0,
            },
            schema.ratings: lambda p: (
                rating | {"player_id": p.id, "rating": self._rng.gauss(1500, 200)}
            ),
        }
        for table, row in rows.items():
            connection.execute(table.insert(), [row(player) for player in self._players])

    def _pair(self, *, regular: bool) -> list[Player]:
        pair = [self._players[n] for n in self._rng.sample(range(1, len(self._players)), 2)]
        return [self._regular, pair[1]] if regular else pair

    def _new_table(self, connection: sa.Connection, host: Player) -> Table:
        options = rules.parse_options(rules.LETTERIO, OPTIONS)
        table = seating.new_table(new_id(), rules.LETTERIO, options, host, ["open"], system_clock())
        return save_tables(connection, Change(None, replace(table, version=1)))[0]

    def _new_game(self, connection: sa.Connection, *, regular: bool) -> Table:
        host, other = self._pair(regular=regular)
        table = self._new_table(connection, host)
        # Both databases get the same deals, and so the same moves.
        rng, now = Random(0), system_clock()
        game = rules.start(table.rules, table.options, [True, True], now_ms=now, rng=rng)
        dealt = replace(seating.join(table, other), game=game, version=2)
        return save_tables(connection, Change(table, dealt))[0]

    def _finished_game(self, connection: sa.Connection) -> Table:
        table = self._new_game(connection, regular=False)
        for turn in range(MOVES):
            last = rules.Resign() if turn == MOVES - 1 else None
            (table,) = save_tables(connection, self._next_move(table, last))
        return table

    def _next_move(self, table: Table, action: rules.Action | None = None) -> Change:
        game, now, rng = table.game, system_clock(), Random(table.version)
        action = action or rules.parse_action(choose_move(rules.view(game, game.to_move, now), rng))
        after = rules.apply(game, game.to_move, action, now_ms=now, words=short_words(), rng=rng)
        mover = table.seats[game.to_move].player
        moved = replace(table, game=after, version=table.version + 1, updated_at_ms=now)
        return Change(table, moved, Request.of(mover.id, new_id()), hash_token(mover.id))

    def _add_copies(self, connection: sa.Connection, original: Table, count: int) -> None:
        """Each has its own id, players, times and request ids."""
        _copies.create(connection)
        pairs = (self._pair(regular=self._rng.random() < self.regulars_share) for _ in range(count))
        began = original.created_at_ms - count * MINUTE
        rows = [
            {"id": new_id(), "first": first.id, "second": second.id, "at_ms": began + n * MINUTE}
            for n, (first, second) in enumerate(pairs)
        ]
        connection.execute(_copies.insert(), rows)

        def copy(table: sa.Table, key: str, **own: sa.ColumnElement) -> None:
            own[key] = _copies.c.id
            columns = [own.get(column.name, column) for column in table.c]
            source = sa.select(*columns).join_from(_copies, table, table.c[key] == original.id)
            connection.execute(table.insert().from_select(table.c.keys(), source))

        at, version = _copies.c.at_ms, schema.journal.c.version
        player = sa.case((schema.seats.c.seat == 0, _copies.c.first), else_=_copies.c.second)
        scattered = sa.func.substr(_copies.c.id, version, type_=sa.Text) + _copies.c.id
        copy(schema.games, "id", created_at_ms=at, updated_at_ms=at)
        copy(schema.seats, "game_id", player_id=player, ended_at_ms=at)
        copy(schema.journal, "game_id", request_key=scattered)
        _copies.drop(connection)
