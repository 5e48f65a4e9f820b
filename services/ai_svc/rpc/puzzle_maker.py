"""The gRPC face of the making of puzzles."""

import grpc
import orjson

from ai_svc.analysis.puzzles import make_puzzle
from ai_svc.rpc.families import MAX_WORDS
from ai_svc.rpc.library import STANDARD, Library
from ai_svc.rpc.workload import Workload
from letterhall import wire
from letterhall.rules import RULE_SETS, event_to_json
from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import say
from letterhall.v1 import puzzle_maker_pb2 as pb
from letterhall.v1.puzzle_maker_pb2_grpc import PuzzleMakerServiceServicer

MAX_SEED = 200
MAX_SECONDS = 20.0


class PuzzleMaker(PuzzleMakerServiceServicer):
    def __init__(self, library: Library, workload: Workload) -> None:
        self._library = library
        self._workload = workload

    def MakePuzzle(
        self, request: pb.MakePuzzleRequest, context: grpc.ServicerContext
    ) -> pb.MakePuzzleResponse:
        if request.rules not in RULE_SETS:
            raise ServiceError("bad_request", f"The games are {', '.join(RULE_SETS)}.")
        if len(request.seed) > MAX_SEED:
            raise ServiceError("bad_request", f"A seed has at most {MAX_SEED} characters.")
        if len(request.family.words) > MAX_WORDS:
            raise ServiceError("bad_request", f"Name at most {MAX_WORDS:,} words to avoid.")
        computer = self._library.computer(request.words or STANDARD, "")
        rules = computer.rule_sets[request.rules]
        avoided = set(map(computer.words.alphabet.fold, request.family.words))
        seconds_left = context.time_remaining() or float("inf")
        try:
            with self._workload.interruptible(seconds_left, MAX_SECONDS) as budget:
                puzzle = make_puzzle(computer, rules, request.seed, avoided, budget)
        except TimeoutError:
            raise unavailable(say("The computer is busy with live games.")) from None
        if puzzle is None:
            raise ServiceError("not_found", say("This word list has no daily puzzle."))
        return pb.MakePuzzleResponse(
            events=[orjson.dumps(event_to_json(event)).decode() for event in puzzle.game.events],
            answer=wire.action_message(puzzle.answer),
            words_hash=computer.words.hash,
        )
