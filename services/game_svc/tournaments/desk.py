"""What players and directors ask of a tournament. Each request is answered with its view."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import reduce

from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, forbidden, unauthenticated
from game_svc.model.ids import new_id
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.tournament import Status, Tournament
from game_svc.players.sessions import SESSION_ENDED
from game_svc.storage import tournament_lists as lists
from game_svc.storage.database import Conflict, Database
from game_svc.storage.players import find_gone, is_blocked
from game_svc.storage.tournament_lists import Scene
from game_svc.storage.tournaments import find_created
from game_svc.support import limits, metrics
from game_svc.support.threads import Threads
from game_svc.tournaments import directing, entries, plans
from game_svc.tournaments.boards import Boards
from game_svc.tournaments.conductor import Conductor
from game_svc.tournaments.store import TournamentStore
from game_svc.tournaments.views import TournamentViews, summary_of
from letterhall.runtime.calls import too_busy
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall.v1 import tournaments_pb2 as pb

MAX_ATTEMPTS = 50
MAX_DIRECTED = 50

Decide = Callable[[Scene], Awaitable[Tournament]]


class Desk:
    def __init__(
        self,
        store: TournamentStore,
        conductor: Conductor,
        boards: Boards,
        database: Database,
        lexicon: Lexicon,
        thread: Threads,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._store = store
        self._conductor = conductor
        self._boards = boards
        self._database = database
        self._lexicon = lexicon
        self._thread = thread
        self._limiter = limiter
        self._clock = clock
        self._views = TournamentViews()

    async def view(self, tournament_id: str) -> pb.Tournament:
        return await self._shown(await self._store.load(tournament_id))

    async def get(self, tournament_id: str) -> pb.Tournament:
        """Whoever has just seen a game end finds it counted, even ahead of its job."""
        scene = await self._store.load(tournament_id)
        is_laying = any(pairing.needs_table for pairing in scene.tournament.undecided)
        if is_laying or any(board.is_over for board in scene.boards.values()):
            return await self._advanced(tournament_id)
        return await self._shown(scene)

    async def summaries(self, player: Player | None) -> pb.ListTournamentsResponse:
        listed, now = await self._database.read(lists.list_listed), self._clock()
        own = await self._database.read(lists.list_own, player.id) if player else []
        return pb.ListTournamentsResponse(
            listed=[summary_of(each, now) for each in listed],
            yours=[summary_of(each, now) for each in own],
        )

    async def create(self, director: Player, asked: pb.CreateTournamentRequest) -> pb.Tournament:
        request_id = asked.request_id if asked.HasField("request_id") else None
        body = asked.SerializeToString(deterministic=True).hex()
        request = Request.if_given(director.id, request_id, "tournament", body)
        for _ in range(MAX_ATTEMPTS):
            if request and (made := await self._database.read(find_created, request)):
                return await self.view(made)
            tournament = await self._new(director, asked)
            if await self._is_stored(None, tournament, director, request):
                return await self.view(tournament.id)
        raise too_busy()

    async def join(self, tournament_id: str, player: Player) -> pb.Tournament:
        async def enter(scene: Scene) -> Tournament:
            tournament, rules = scene.tournament, scene.tournament.plan.rules.name
            ratings = await self._database.read(lists.find_ratings, rules, [player.id])
            if not tournament.entrant(player.id) and await self._database.read(
                is_blocked, player.id, [tournament.director.id]
            ):
                raise forbidden(say("You cannot enter this tournament."))
            return entries.join(tournament, player, ratings.get(player.id))

        return await self._change(tournament_id, player, enter)

    async def withdraw(self, tournament_id: str, player: Player) -> pb.Tournament:
        async def leave(scene: Scene) -> Tournament:
            return entries.withdraw(scene.tournament, player.id, self._clock())

        return await self._change(tournament_id, player, leave)

    async def start(self, tournament_id: str, director: Player) -> pb.Tournament:
        async def begin(scene: Scene) -> Tournament:
            tournament = _directed_by(director, scene)
            if tournament.status is Status.PLAYING:
                return tournament
            entries.check_unfinished(tournament)
            if len(tournament.field) < 2:
                raise bad_request(say("A tournament needs at least two players."))
            return await self._conductor.started(tournament)

        return await self._change(tournament_id, director, begin)

    async def swap(
        self, tournament_id: str, director: Player, players: Sequence[str]
    ) -> pb.Tournament:
        async def trade(scene: Scene) -> Tournament:
            before = _directed_by(director, scene)
            after = directing.swap(before, players, scene.begun, self._clock())
            for pairing in set(before.undecided) - set(after.undecided):
                # First, so that a Start at this very moment cannot begin a game that is to go.
                if pairing.game_id in scene.boards and not await self._boards.call_off(
                    pairing.game_id
                ):
                    raise forbidden(directing.HAS_BEGUN)
            return after

        return await self._change(tournament_id, director, trade)

    async def direct(
        self, tournament_id: str, director: Player, act: Callable[[Scene, int], Tournament]
    ) -> pb.Tournament:
        """For an act that follows from the scene and the time alone."""

        async def decide(scene: Scene) -> Tournament:
            _directed_by(director, scene)
            return await self._thread.run(act, scene, self._clock())

        return await self._change(tournament_id, director, decide)

    async def _new(self, director: Player, asked: pb.CreateTournamentRequest) -> Tournament:
        plan, now = plans.parse_plan(asked), self._clock()
        starts_at_ms = await asyncio.to_thread(plans.parse_start, asked, now)
        empty = Tournament(new_id(), plan, director, now, starts_at_ms)
        tournament = reduce(entries.add_computer, asked.computers, empty)
        await self._lexicon.check_offered(plan.options.words)
        directed = await self._database.read(lists.count_directed, director.id)
        if self._limiter.enabled and directed >= MAX_DIRECTED:
            raise forbidden(
                say("You direct {most} tournaments already. End one first.", most=MAX_DIRECTED)
            )
        self._limiter.take((limits.TOURNAMENTS, director.id))
        return tournament

    async def _change(self, tournament_id: str, player: Player, decide: Decide) -> pb.Tournament:
        self._limiter.take((limits.EDITS, player.id))
        async with self._store.turn(tournament_id):
            for _ in range(MAX_ATTEMPTS):
                scene = await self._store.load(tournament_id)
                before, after = scene.tournament, await decide(scene)
                if after is before or await self._is_stored(before, after, player):
                    break
            else:
                raise too_busy()
        is_waiting = after.status is Status.WAITING
        return await (self.view if is_waiting else self._advanced)(tournament_id)

    async def _is_stored(
        self,
        before: Tournament | None,
        after: Tournament,
        player: Player,
        request: Request | None = None,
    ) -> bool:
        try:
            await self._store.save(before, after, [player.id], request)
        except Conflict:
            metrics.WRITE_CONFLICTS.inc()
            if await self._database.read(find_gone, [player.id]):
                raise unauthenticated(SESSION_ENDED) from None
            return False
        return True

    async def _advanced(self, tournament_id: str) -> pb.Tournament:
        try:
            scene = await self._conductor.advance(tournament_id)
        except ServiceError:  # Its job goes on trying.
            scene = await self._store.load(tournament_id)
        return await self._shown(scene)

    async def _shown(self, scene: Scene) -> pb.Tournament:
        return await self._thread.run(self._views.of, scene, self._clock())


def _directed_by(player: Player, scene: Scene) -> Tournament:
    if scene.tournament.director.id != player.id:
        raise forbidden(say("Only the director can do that."))
    return scene.tournament
