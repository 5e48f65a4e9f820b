"""The gRPC face of the AI: it translates, delegates and translates back."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

import grpc
from prometheus_client import Histogram

from ai_svc.analysis.challenges import should_challenge
from ai_svc.analysis.hints import hints
from ai_svc.analysis.review import analyse_turn, seconds_for
from ai_svc.analysis.study import DEFAULT_MOVES, MAX_MOVES, analyse, seconds_to_refine
from ai_svc.computer import Computer
from ai_svc.engine import BadPosition
from ai_svc.rpc.families import Families
from ai_svc.rpc.library import STANDARD, Library
from ai_svc.rpc.workload import Workload, clock_allowance
from letterhall import wire
from letterhall.levels import MASTER_STEP, Level
from letterhall.positions import position_line
from letterhall.rules import ENGLISH, Json, Options, Refusal
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.metrics import SECONDS_BUCKETS
from letterhall.v1 import ai_pb2, view_pb2
from letterhall.v1.ai_pb2_grpc import AiServiceServicer

THINK_SECONDS = Histogram(
    "letterhall_ai_think_seconds",
    "How long the computer took to choose a move.",
    ["level"],
    buckets=SECONDS_BUCKETS,
)
DEFAULT_HINTS = 3
MAX_HINTS = 20
HINT_SECONDS = 0.25
MAX_ANALYSIS_MS = 10_000
# The computer reads none of these, so they are not worth converting or checking.
TEXTS_FOR_PEOPLE: list[Any] = [
    field.name
    for field in view_pb2.GameView.DESCRIPTOR.fields
    if field.message_type in (view_pb2.Sentence.DESCRIPTOR, view_pb2.StoryLine.DESCRIPTOR)
]


class AiServicer(AiServiceServicer):
    def __init__(self, library: Library, workload: Workload) -> None:
        self._library = library
        self._families = Families()
        self._workload = workload
        self._think_seconds = {level: THINK_SECONDS.labels(level) for level in Level}

    def ChooseMove(
        self, request: ai_pb2.ChooseMoveRequest, context: grpc.ServicerContext
    ) -> ai_pb2.ChooseMoveResponse:
        level, view = _level(request.level), _view(request.view)
        computer = self._player(request)
        with _refusing_bad_positions():
            position = computer.read_view(view)
            with (
                self._workload.live(
                    _seconds_left(context),
                    clock_allowance(view),
                    searches=level.step == MASTER_STEP,
                ) as budget,
                self._think_seconds[level].time(),
            ):
                action = computer.choose(position, level, budget, _luck(request.view))
        return ai_pb2.ChooseMoveResponse(action=wire.action_message(action))

    async def JudgeMove(
        self, request: ai_pb2.JudgeMoveRequest, context: object
    ) -> ai_pb2.JudgeMoveResponse:
        """A person's move waits for this, so it does not queue behind the turns."""
        level, move = _level(request.level), request.view.open_challenge
        if not move.words:
            raise ServiceError("nothing_to_challenge", "The view has no move to challenge.")
        words = (await asyncio.to_thread(self._computer, request.view, request.words_hash)).words
        formed = [word.upper() for word in move.words]
        challenge = should_challenge(
            formed, words, level, final=move.final, rng=_luck(request.view)
        )
        return ai_pb2.JudgeMoveResponse(challenge=challenge)

    def SuggestMoves(
        self, request: ai_pb2.SuggestMovesRequest, context: grpc.ServicerContext
    ) -> ai_pb2.SuggestMovesResponse:
        if not 0 <= request.count <= MAX_HINTS:
            raise ServiceError("bad_request", f"Ask for at most {MAX_HINTS} hints.")
        computer = self._player(request)
        with _refusing_bad_positions():
            position = computer.read_view(_view(request.view))
            with self._workload.live(_seconds_left(context), HINT_SECONDS) as budget:
                moves = hints(computer, position, request.count or DEFAULT_HINTS, budget)
        return ai_pb2.SuggestMovesResponse(moves=moves)

    def AnalyseTurn(
        self, request: ai_pb2.AnalyseTurnRequest, context: grpc.ServicerContext
    ) -> ai_pb2.AnalyseTurnResponse:
        computer = self._player(request)
        with _refusing_bad_positions():
            position = computer.read_view(_view(request.view))
            played = wire.action_from_message(request.played)
            with self._workload.interruptible(
                _seconds_left(context), seconds_for(computer, position)
            ) as budget:
                analysis = analyse_turn(
                    computer, position, played, budget, withdrawn=request.withdrawn
                )
        return ai_pb2.AnalyseTurnResponse(analysis=analysis)

    def Analyse(
        self, request: ai_pb2.AnalyseRequest, context: grpc.ServicerContext
    ) -> ai_pb2.AnalyseResponse:
        if not 0 <= request.count <= MAX_MOVES:
            raise ServiceError("bad_request", f"Ask for at most {MAX_MOVES} moves.")
        if not 0 <= request.ms <= MAX_ANALYSIS_MS:
            raise ServiceError("bad_request", f"`ms` must be from 0 to {MAX_ANALYSIS_MS:,}.")
        given = request.position
        computer = self._library.computer(given.words or STANDARD, given.words_hash)
        with _refusing_bad_positions():
            computer = computer.in_alphabet(given.alphabet or computer.words.alphabet.letters)
            if request.HasField("family"):
                computer = self._families.computer(computer, request.family.words)
            position = computer.read_for_study(position_line(given))
            played = (
                wire.action_from_message(request.played) if request.HasField("played") else None
            )
            seconds = request.ms / 1000
            if not request.HasField("ms"):
                seconds = self._workload.for_review(seconds_to_refine(computer, position))
            with self._workload.interruptible(_seconds_left(context), seconds) as budget:
                analysis = analyse(
                    computer,
                    position,
                    budget,
                    count=request.count or DEFAULT_MOVES,
                    played=played,
                    withdrawn=request.withdrawn,
                    kept=request.kept if request.HasField("kept") else None,
                )
        return ai_pb2.AnalyseResponse(analysis=analysis)

    def _player(
        self,
        request: ai_pb2.ChooseMoveRequest | ai_pb2.SuggestMovesRequest | ai_pb2.AnalyseTurnRequest,
    ) -> Computer:
        computer = self._computer(request.view, request.words_hash)
        if request.HasField("family"):
            return self._families.computer(computer, request.family.words)
        return computer

    def _computer(self, view: view_pb2.GameView, words_hash: str) -> Computer:
        computer = self._library.computer(view.options.words or STANDARD, words_hash)
        with _refusing_bad_positions():
            return computer.in_alphabet(view.alphabet or ENGLISH.letters)


@contextmanager
def _refusing_bad_positions() -> Iterator[None]:
    try:
        yield
    except (BadPosition, Refusal) as error:
        raise ServiceError("bad_request", str(error)) from error


def _view(message: view_pb2.GameView) -> Json:
    for name in TEXTS_FOR_PEOPLE:
        message.ClearField(name)
    view = wire.to_json(message)
    return view | {"options": view["options"] or Options().to_json()}


def _level(name: str) -> Level:
    try:
        return Level(name)
    except ValueError:
        raise ServiceError("bad_request", f"The levels are {', '.join(Level)}.") from None


def _luck(view: view_pb2.GameView) -> Random:
    """Fixed for a turn, so that a retry or another replica decides alike."""
    return Random(f"{view.id} {view.turn} {view.you}")


def _seconds_left(context: grpc.ServicerContext) -> float:
    remaining: float | None = context.time_remaining()
    return float("inf") if remaining is None else remaining
