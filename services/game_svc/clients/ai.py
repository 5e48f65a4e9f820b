"""What the game service asks of the AI service. It sends views, never games."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import grpc
import orjson
from grpc_health.v1 import health_pb2, health_pb2_grpc

from game_svc.model.clock import Clock
from game_svc.model.family import Family
from game_svc.model.puzzle import Puzzle, puzzle_id
from game_svc.model.table import Table
from letterhall import wire
from letterhall.positions import kept_tiles, position_message
from letterhall.rules import Action, Game, Play, Word, event_from_json, replay, view
from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import say
from letterhall.v1 import ai_pb2 as pb
from letterhall.v1.ai_pb2_grpc import AiServiceStub
from letterhall.v1.analysis_pb2 import Analysis, Position
from letterhall.v1.puzzle_maker_pb2 import MakePuzzleRequest
from letterhall.v1.puzzle_maker_pb2_grpc import PuzzleMakerServiceStub
from letterhall.v1.review_pb2 import RatedMove, TurnAnalysis
from letterhall.v1.view_pb2 import GameView

T = TypeVar("T")

# Shorter than a lease, so that a turn is not thought about twice.
TIMEOUT_SECONDS = 5.0
# A person's move may be waiting on the answer.
JUDGE_SECONDS = 0.5
PROBE_SECONDS = 1.0
PUZZLE_SECONDS = 60.0
HINTS = 3


class Ai:
    def __init__(self, channel: grpc.aio.Channel, clock: Clock) -> None:
        self._stub = AiServiceStub(channel)
        self._puzzle_maker = PuzzleMakerServiceStub(channel)
        self._health: Any = health_pb2_grpc.HealthStub(channel)
        self._clock = clock
        self.was_up = True
        self.family: Callable[[], Family] = Family

    async def probe(self) -> bool:
        try:
            reply = await self._health.Check(health_pb2.HealthCheckRequest(), timeout=PROBE_SECONDS)
        except ServiceError:
            self.was_up = False
        else:
            self.was_up = bool(reply.status == health_pb2.HealthCheckResponse.SERVING)
        return self.was_up

    async def choose(self, table: Table, game: Game, seat: int) -> Action:
        request = pb.ChooseMoveRequest(
            view=view_for_computer(table.id, game, seat, self._clock()),
            words_hash=table.words_hash,
            level=table.seats[seat].level or "",
            family=self._family_words(),
        )
        return wire.action_from_message((await self._stub.ChooseMove(request)).action)

    async def challenges(self, table: Table, game: Game, seat: int) -> bool:
        request = pb.JudgeMoveRequest(
            view=view_for_computer(table.id, game, seat, self._clock()),
            words_hash=table.words_hash,
            level=table.seats[seat].level or "",
        )
        return (await self._stub.JudgeMove(request, timeout=JUDGE_SECONDS)).challenge

    async def suggest(self, table: Table, game: Game, seat: int) -> Sequence[RatedMove]:
        view = view_for_computer(table.id, game, seat, self._clock())
        request = pb.SuggestMovesRequest(
            view=view, words_hash=table.words_hash, count=HINTS, family=self._family_words()
        )
        return (await _for_a_person(self._stub.SuggestMoves(request))).moves

    async def analyse(
        self, table: Table, before: Game, seat: int, move: Action, *, withdrawn: bool = False
    ) -> TurnAnalysis:
        request = pb.AnalyseTurnRequest(
            view=view_for_computer(table.id, before, seat, before.flow.running_from_ms),
            words_hash=table.words_hash,
            played=wire.action_message(move),
            withdrawn=withdrawn,
            family=self._family_words(),
        )
        return (await _for_a_person(self._stub.AnalyseTurn(request))).analysis

    async def refine(
        self, table: Table, before: Game, seat: int, move: Action, *, withdrawn: bool = False
    ) -> TurnAnalysis:
        """As `analyse`, but slower: it looks ahead, and measures the luck of the rack."""
        request = pb.AnalyseRequest(
            position=position_before(table, before, seat),
            played=wire.action_message(move),
            withdrawn=withdrawn,
            kept=kept_tiles(before, seat),
            family=self._family_words(),
        )
        return (await _for_a_person(self._stub.Analyse(request))).analysis.turn

    async def analyse_position(
        self, position: Position, *, ms: int, count: int = 0, played: Action | None = None
    ) -> Analysis:
        """A position that no game could reach is a `bad_request`. The caller guards the list."""
        request = pb.AnalyseRequest(
            position=position,
            count=count,
            ms=ms,
            played=None if played is None else wire.action_message(played),
            family=self._family_words(),
        )
        timeout = TIMEOUT_SECONDS + 2 * ms / 1000
        return (await _for_a_person(self._stub.Analyse(request, timeout=timeout))).analysis

    async def make_puzzle(self, rules: str, words: str, day: int) -> Puzzle:
        request = MakePuzzleRequest(
            rules=rules, words=words, seed=puzzle_id(rules, words, day), family=self._family_words()
        )
        made = await self._puzzle_maker.MakePuzzle(request, timeout=PUZZLE_SECONDS)
        game = replay(event_from_json(orjson.loads(event)) for event in made.events)
        answer = wire.action_from_message(made.answer)
        assert isinstance(answer, Play | Word)
        return Puzzle(words, day, made.words_hash, game, answer)

    def _family_words(self) -> pb.FamilyWords | None:
        family = self.family()
        return pb.FamilyWords(words=family.words) if family.on else None


def view_for_computer(game_id: str, game: Game, seat: int, now: int) -> GameView:
    """All that the AI service is told: what a person in that seat would see of the game."""
    return wire.view_message(view(game, seat, now) | {"id": game_id})


def position_before(table: Table, before: Game, seat: int) -> Position:
    """One turn of a table's game, as its mover saw it."""
    return position_message(view(before, seat, before.flow.running_from_ms), table.words_hash)


async def _for_a_person(call: Awaitable[T]) -> T:
    try:
        return await call
    except ServiceError as error:
        if error.code in ("unavailable", "not_found"):
            raise unavailable(
                say("The computer is busy or cannot be reached. Try again in a moment.")
            ) from error
        raise
