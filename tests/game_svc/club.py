"""Replicas of the game service on one real database, with a clock that only the test moves."""

import asyncio
import itertools
import threading
from contextlib import AsyncExitStack, ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

import uvloop
from sqlalchemy import select, update

from game_svc.main import Settings, open_server
from game_svc.storage import schema
from game_svc.storage.engines import database_url, lift_limits, open_engine
from game_svc.storage.loading import load_table
from game_svc.storage.migrate import migrate
from game_svc.storage.players import set_admin
from game_svc.storage.saving import Change, save_tables
from game_svc.tables.worker import table_jobs
from letterhall import rules
from letterhall.runtime.channels import open_channel
from letterhall.runtime.settings import ClientSettings
from letterhall.v1.analysis_board_pb2_grpc import AnalysisBoardServiceStub
from letterhall.v1.club_pb2_grpc import ClubServiceStub
from letterhall.v1.family_pb2_grpc import FamilyServiceStub
from letterhall.v1.game_pb2_grpc import GameServiceStub
from letterhall.v1.mail_pb2_grpc import MailServiceStub
from letterhall.v1.moderation_pb2_grpc import ModerationServiceStub
from letterhall.v1.players_pb2_grpc import PlayerServiceStub
from letterhall.v1.puzzles_pb2_grpc import PuzzleServiceStub
from letterhall.v1.series_pb2_grpc import SeriesServiceStub
from letterhall.v1.tournaments_pb2_grpc import TournamentServiceStub
from lexicon_svc.lists import standard_list
from tests.game_svc.client import PASSWORD, PATIENCE_SECONDS, Client
from tests.game_svc.relay import Relay
from tests.support.startup.seeded_luck import Luck
from tests.support.waiting import wait_until

NEW_YEAR_MS = 1_767_225_600_000
PLAIN_BOARD = ["." * 15] * 15


@cache
def _loop():
    """One for every replica, since gRPC's asyncio layer serves one loop well."""
    loop = uvloop.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def on_loop(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop()).result(PATIENCE_SECONDS)


class Replica:
    def __init__(self, settings, clock, rng):
        self._stopping = asyncio.Event()
        started = threading.Event()

        async def serve():
            async with AsyncExitStack() as stack:
                stack.callback(started.set)
                self.hall, server = await stack.enter_async_context(
                    open_server(settings, clock, rng)
                )
                self.address = f"127.0.0.1:{await server.start()}"
                stack.push_async_callback(server.stop)
                started.set()
                await self._stopping.wait()

        self.address = None
        self._serving = asyncio.run_coroutine_threadsafe(serve(), _loop())
        started.wait()
        if self.address is None:
            self._serving.result()
        channel = open_channel("game", self.address, ClientSettings(), timeout=PATIENCE_SECONDS)
        self.channel = channel
        self.games, self.players = GameServiceStub(channel), PlayerServiceStub(channel)
        self.analysis = AnalysisBoardServiceStub(channel)
        self.family = FamilyServiceStub(channel)
        self.mail = MailServiceStub(channel)
        self.tournaments = TournamentServiceStub(channel)
        self.puzzles = PuzzleServiceStub(channel)
        self.series = SeriesServiceStub(channel)
        self.moderation = ModerationServiceStub(channel)
        self.club = ClubServiceStub(channel)

    def wake(self):
        """Have it look for due jobs now."""
        _loop().call_soon_threadsafe(self.hall.jobs.wake)

    def stop(self):
        self.channel.close()
        _loop().call_soon_threadsafe(self._stopping.set)
        self._serving.result(PATIENCE_SECONDS)


class Club:
    """Its clients call whichever replica is `replica` at the time, so they outlive a restart."""

    def __init__(self, url, lexicon_address, ai_address, *, now_ms=NEW_YEAR_MS, **settings):
        self.url, self.now_ms, self.rng = url, now_ms, Luck(1)
        self._numbers = itertools.count(1)
        self._stack = stack = ExitStack()
        self.lexicon, self.ai = Relay(lexicon_address), Relay(ai_address)
        stack.callback(self.lexicon.close)
        stack.callback(self.ai.close)
        migrate(database_url(url, Path()))
        self.engine = open_engine(database_url(url, Path()))
        stack.callback(self.engine.dispose)
        self._settings = Settings(
            port=0,
            database_url=url,
            lexicon_address=self.lexicon.address,
            ai_address=self.ai.address,
            grace_seconds=0,
            **{"no_rate_limits": True} | settings,
        )
        self.replica = self.add_replica()
        self.anyone = Client(self)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stack.close()

    @property
    def address(self):
        return self.replica.address

    @property
    def games(self):
        return self.replica.games

    @property
    def players(self):
        return self.replica.players

    @property
    def analysis(self):
        return self.replica.analysis

    @property
    def family(self):
        return self.replica.family

    @property
    def puzzles(self):
        return self.replica.puzzles

    @property
    def series(self):
        return self.replica.series

    @property
    def mail(self):
        return self.replica.mail

    @property
    def club(self):
        return self.replica.club

    @property
    def moderation(self):
        return self.replica.moderation

    @property
    def tournaments(self):
        return self.replica.tournaments

    def add_replica(self):
        replica = Replica(self._settings, lambda: self.now_ms, self.rng)
        self._stack.callback(replica.stop)
        return replica

    def restart(self, down_for=0):
        self.replica.stop()
        self.skip(down_for)
        self.replica = self.add_replica()

    def wait(self, seconds):
        """Let time pass in which the hall is up: the heartbeat is moved on without a gap."""
        later = self.now_ms + round(seconds * 1000)
        self.execute(update(schema.heartbeat).values(served_at_ms=later))
        self.now_ms = later

    def skip(self, seconds):
        """Let time pass in which no replica serves."""
        self.now_ms += round(seconds * 1000)

    def execute(self, statement):
        with self.engine.begin() as connection:
            result = connection.execute(statement)
            return result.all() if result.returns_rows else None

    def rows(self, table, **where):
        return self.execute(select(table).filter_by(**where))

    def stored(self, game):
        """The table as a replica that has never seen it would read it."""
        with self.engine.begin() as connection:
            return load_table(connection, game, None)

    def wait_for_stored(self, game, condition):
        """Waits without calling the service, so nothing prompts it."""
        wait_until(lambda: condition(self.stored(game)), "the stored game")

    def wait_for_no_row(self, table, **where):
        wait_until(lambda: not self.rows(table, **where), f"a row to leave {table.name}")

    @contextmanager
    def locking(self, game):
        """Keeps any change to the game from being stored until the block ends."""
        with self.engine.begin() as connection:
            lift_limits(connection)
            connection.execute(select(schema.games).filter_by(id=game).with_for_update())
            yield

    def wait_for_commit(self, game):
        wait_until(lambda: self.replica.hall.store.commit_under_way(game), "a commit to begin")

    def guest(self, name=None, address="192.0.2.1"):
        nobody = Client(self, address=address)
        return nobody.becomes(nobody.CreateGuest(name=name or f"Guest {next(self._numbers)}"))

    def account(self, name=None):
        name = name or f"Member {next(self._numbers)}"
        return self.anyone.becomes(self.anyone.Register(name=name, password=PASSWORD))

    def admin(self, name=None):
        account = self.account(name)
        with self.engine.begin() as connection:
            set_admin(connection, account.id, True)
        return account

    def start(self, rules="letterio", players=2, computers=(), **options):
        """A game dealt by the service. Returns its id, then its people in playing order."""
        players = self._people(players, options)
        game = self._seat(rules, [*players, *computers], options)
        for player in players:
            player.StartGame(game_id=game)
        return game, *sorted(players, key=lambda player: player.view(game)["you"])

    def crossword(self, *racks, bag="E" * 20, rules="letterio", players=None, **options):
        """A game with these tiles on a plain board. `players` are clients and levels, in order."""
        deal = {"racks": racks, "bag": "".join(sorted(bag)), "layout": PLAIN_BOARD}
        return self._rigged(rules, players or len(racks), options, deal)

    def letterpress(self, rows, players=2, **options):
        return self._rigged("letterpress", players, options, {"board": rows.split()})

    def _people(self, players, options):
        make = self.account if options.get("rated") else self.guest
        players = [None] * players if isinstance(players, int) else players
        return [player or make() for player in players]

    def _seat(self, rules, players, options):
        host, *others = players
        game = host.create(rules, [p if isinstance(p, str) else "open" for p in others], **options)
        for player in others:
            if isinstance(player, Client):
                player.JoinGame(game_id=game)
        return game

    def _rigged(self, rules_name, players, options, deal):
        """Stores the deal just as another replica would have."""
        players = self._people(players, options)
        table = self.stored(self._seat(rules_name, players, options))
        people = [seat.level is None for seat in table.seats]
        fair = rules.start(table.rules, table.options, people, now_ms=self.now_ms, rng=self.rng)
        (first,) = fair.events
        began = replace(first, fact=replace(first.fact, deal=first.fact.deal | deal))
        dealt = replace(
            table,
            version=table.version + 1,
            seats=tuple(replace(seat, ready=True) for seat in table.seats),
            game=rules.replay([began]),
            words_hash=standard_list().hash,
        )
        with self.engine.begin() as connection:
            save_tables(connection, Change(table, dealt, jobs=tuple(table_jobs(table, dealt))))
        return table.id, *(player for player in players if isinstance(player, Client))
