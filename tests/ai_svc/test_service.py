"""The service over real gRPC, with a real lexicon service behind it."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from random import Random

import pytest
from prometheus_client import REGISTRY

from ai_svc import main
from ai_svc.computer import Computer, position_in
from ai_svc.engine.budget import Budget
from ai_svc.rpc import library
from ai_svc.words.word_list import EngineWords
from letterhall import rules, wire
from letterhall.levels import Level
from letterhall.runtime.channels import open_channel
from letterhall.runtime.errors import ServiceError
from letterhall.v1 import ai_pb2, view_pb2
from letterhall.v1.ai_pb2_grpc import AiServiceStub
from lexicon_svc.lists import standard_list
from lexicon_svc.main import Settings as LexiconSettings
from lexicon_svc.main import build_server
from lexicon_svc.usage import offensive_words
from tests.support.processes import free_port
from tests.support.waiting import wait_until

GAMES = list(rules.RULE_SETS)
MALFORMED_VIEWS = 200
WORDS = EngineWords(standard_list().hash, standard_list().as_bytes())


@pytest.fixture(scope="module")
def start(lexicon_service, tmp_path_factory, with_ai_cache):
    """Starts a server in this process. All of them share one data folder."""
    usual = {
        "port": 0,
        "data_dir": with_ai_cache(tmp_path_factory.mktemp("ai")),
        "lexicon_address": lexicon_service.address,
        "ai_think_seconds": 0.005,
    }
    with ExitStack() as stack:

        def start(**changes):
            settings = main.Settings(**usual | changes)
            server, lists = main.build(settings)
            lists.warm()
            address = f"127.0.0.1:{server.start()}"
            stack.callback(server.stop)
            channel = stack.enter_context(open_channel("ai", address, settings, timeout=60))
            return AiServiceStub(channel)

        yield start


@pytest.fixture(scope="module")
def ai(start):
    return start()


@pytest.fixture
def lexicon_of():
    """Starts a lexicon in this process with a folder's word files, and gives its address."""
    with ExitStack() as stack:

        def lexicon_of(folder):
            lists = tuple(f"{file.stem}={file}" for file in folder.glob("*.txt"))
            server = build_server(LexiconSettings(port=0, data_dir=folder, words=lists))
            stack.callback(server.stop)
            return f"127.0.0.1:{server.start()}"

        yield lexicon_of


def new_game(name, seats=2, **options):
    rule_set = rules.rule_set(name)
    options = rules.parse_options(rule_set, options)
    return rules.start(rule_set, options, [False] * seats, now_ms=0, rng=Random(3))


def view_of(game, **changes):
    return wire.view_message(rules.view(game, game.to_move, 0) | changes)


def choose(ai, view, level="expert", words_hash=None, **options):
    words_hash = WORDS.hash if words_hash is None else words_hash
    request = ai_pb2.ChooseMoveRequest(view=view, words_hash=words_hash, level=level)
    return wire.action_from_message(ai.ChooseMove(request, **options).action)


def played(game, action):
    return rules.apply(game, game.to_move, action, now_ms=0, words=WORDS, rng=Random(game.turn))


@pytest.mark.parametrize("name", GAMES)
def test_every_level_plays_a_game_to_its_end(ai, name):
    game, rng = new_game(name, 3, clock={"bank_seconds": 60}), Random(1)
    thought = ("letterhall_ai_think_seconds_count", {"level": "master"})
    before = REGISTRY.get_sample_value(*thought)
    while game.to_move is not None:
        level = Level.MASTER if game.turn == 5 else rng.choice(list(Level))
        game = played(game, choose(ai, view_of(game), level))
    assert game.status == "finished"
    assert len(game.settled_words) > 5
    assert REGISTRY.get_sample_value(*thought) > before


@pytest.mark.parametrize("name", GAMES)
def test_hints_are_legal_different_and_best_first(ai, name):
    game = new_game(name)
    moves = ai.SuggestMoves(ai_pb2.SuggestMovesRequest(view=view_of(game), count=2)).moves
    assert moves[0].words != moves[1].words
    assert moves[0].value >= moves[1].value
    for move in moves:
        outcome = played(game, wire.action_from_message(move.action)).history[-1].outcome
        assert (outcome.words, outcome.score) == (tuple(move.words), move.score)


def test_an_offensive_word_is_neither_played_nor_suggested(ai):
    word = min(w for w in offensive_words() if len(w) == 7 and w in WORDS)
    grid = view_of(new_game("letterpress"), board=[word], owners=["." * 7])
    rack = view_of(new_game("letterio"), rack=word)
    for view in (grid, rack):
        hints = ai.SuggestMoves(ai_pb2.SuggestMovesRequest(view=view, count=20)).moves
        assert hints
        assert not offensive_words() & {word for hint in hints for word in hint.words}
    for level in Level:
        spelled = "".join(word[cell.column] for cell in choose(ai, grid, level).cells)
        laid = "".join(tile.letter for tile in getattr(choose(ai, rack, level), "tiles", ()))
        assert not offensive_words() & {spelled, laid}


@pytest.mark.parametrize(
    ("level", "least", "most"),
    [("relaxed", 5, 20), ("normal", 21, 35), ("expert", 40, 40), ("master", 40, 40)],
)
def test_challenges(ai, level, least, most):
    game = new_game("letterio", challenge="strict")

    def challenges(words, final):
        move = {"seat": 1, "words": words, "final": final}
        views = (view_of(game, turn=turn, open_challenge=move) for turn in range(40))
        requests = (
            ai_pb2.JudgeMoveRequest(view=view, level=level, words_hash=WORDS.hash) for view in views
        )
        return sum(ai.JudgeMove(request).challenge for request in requests)

    assert least <= challenges(["CAT", "QZX"], final=False) <= most
    assert challenges(["CAT", "QZX"], final=True) == 40
    assert challenges(["CAT", min(offensive_words())], final=True) == 0


def test_a_long_think_ends_within_the_deadline(start):
    move = choose(start(ai_think_seconds=60), view_of(new_game("letterpress")), "master", timeout=3)
    assert isinstance(move, rules.Word)


def test_a_restart_needs_no_lexicon_for_a_list_that_it_has_seen(ai, start):
    alone, view = start(lexicon_address=f"127.0.0.1:{free_port()}"), view_of(new_game("letterio"))
    assert choose(alone, view) == choose(ai, view)
    with pytest.raises(ServiceError) as refusal:
        choose(alone, view, words_hash="0" * 64)
    assert refusal.value.code == "unavailable"


def test_a_game_is_played_with_its_own_list(start, lexicon_of, tmp_path):
    (tmp_path / "tiny.txt").write_text("cat\n")
    ai = start(lexicon_address=lexicon_of(tmp_path))
    view = view_of(new_game("letterio", words="tiny"), rack="CATERED")
    assert len(choose(ai, view).tiles) == 7
    for gone_or_unsaid in ("0" * 64, ""):
        assert len(choose(ai, view, "greedy", gone_or_unsaid).tiles) == 3


def test_a_list_is_prepared_once_while_other_games_go_on(start, lexicon_of, tmp_path, monkeypatch):
    for name in ("slow", "quick"):
        (tmp_path / f"{name}.txt").write_text(f"cat\n{name}\n")
    ai, release, warmed = (
        start(lexicon_address=lexicon_of(tmp_path)),
        threading.Event(),
        [],
    )

    def warm(computer):
        if "SLOW" in computer.words:
            warmed.append(release.wait(60))

    def move(words):
        try:
            return len(
                choose(
                    ai, view_of(new_game("letterio", words=words), rack="CAT"), "greedy", ""
                ).tiles
            )
        except ServiceError as refusal:
            return refusal.code, refusal.details

    monkeypatch.setattr(Computer, "warm", warm)
    monkeypatch.setattr(library, "PATIENCE_SECONDS", 0)
    try:
        assert (
            move("slow") == move("slow") == ("unavailable", {"preparing": True, "retry_after": 1})
        )
        assert move("standard") == 3
        wait_until(lambda: move("quick") == 3)
        release.set()
        wait_until(lambda: move("slow") == 3)
        assert warmed == [True]
    finally:
        release.set()


@pytest.mark.parametrize("name", GAMES)
def test_a_level_that_an_engine_lacks_is_an_error(everyday_computer, name):
    with pytest.raises(NotImplementedError, match="no level novice"):
        everyday_computer.choose(position_in(new_game(name)), "novice", Budget(0), Random(0))


def test_calls_beyond_the_queue_are_refused_while_the_others_think(start, monkeypatch):
    ai, view = start(ai_cores=1, ai_queue=0), view_of(new_game("letterio"))
    release = threading.Event()
    monkeypatch.setattr(Computer, "choose", lambda *_: release.wait(60) and rules.Pass())
    with ThreadPoolExecutor(main.THREADS_PER_CORE) as pool:
        calls = [pool.submit(choose, ai, view) for _ in range(main.THREADS_PER_CORE)]
        wait_until(lambda: REGISTRY.get_sample_value("letterhall_ai_turns_waiting") == len(calls))
        with pytest.raises(ServiceError, match="busy"):
            choose(ai, view)
        release.set()
    assert {call.result() for call in as_completed(calls)} == {rules.Pass()}


def test_a_review_gives_way_to_a_live_turn(start, monkeypatch):
    ai, view = start(ai_cores=1), view_of(new_game("letterio"))
    review = ai_pb2.AnalyseTurnRequest(view=view, played=wire.action_message(rules.Pass()))
    release = threading.Event()
    monkeypatch.setattr(Computer, "choose", lambda *_: release.wait(60) and rules.Pass())
    with ThreadPoolExecutor(1) as pool:
        pool.submit(choose, ai, view)
        wait_until(lambda: REGISTRY.get_sample_value("letterhall_ai_turns_waiting") == 1)
        with pytest.raises(ServiceError, match="live games"):
            ai.AnalyseTurn(review)
        release.set()
    assert ai.AnalyseTurn(review).analysis.cost > 0


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"level": "god"}, "levels are"),
        ({"words_hash": "../../x"}, "hash"),
        ({"view": view_pb2.GameView()}, "player to move"),
    ],
)
def test_a_bad_request_names_its_cause(ai, changes, cause):
    with pytest.raises(ServiceError, match=cause) as refusal:
        choose(ai, **{"view": view_of(new_game("letterio"))} | changes)
    assert refusal.value.code == "bad_request"


def scramble(message, rng):
    """Spoil one field, at any depth."""
    field = rng.choice(message.DESCRIPTOR.fields)
    value = getattr(message, field.name)
    odd = {
        field.TYPE_STRING: ["", "?" * 7, "é", "\0", "#####", "55555", "z" * 15, "A" * 99, *GAMES],
        field.TYPE_BOOL: [True],
    }.get(field.type, [-(2**31), -1, 0, 1, 7, 99, 2**31 - 1])
    if rng.random() < 0.2 or hasattr(value, "items"):
        message.ClearField(field.name)
    elif field.message_type:
        inner = rng.choice([*value, value.add()]) if field.is_repeated else value
        scramble(inner, rng)
    elif not field.is_repeated:
        setattr(message, field.name, rng.choice(odd))
    elif value and rng.random() < 0.7:
        value[rng.randrange(len(value))] = rng.choice(odd)
    else:
        value.append(rng.choice(odd))


@pytest.mark.parametrize("name", GAMES)
def test_no_view_however_malformed_does_more_than_get_refused(ai, name):
    game, rng, codes = new_game(name, 3, challenge="strict"), Random(name), []
    for _ in range(2):
        game = played(game, choose(ai, view_of(game), "normal"))
    move = choose(ai, view_of(game), "normal")
    for _ in range(MALFORMED_VIEWS):
        view, action = view_of(game), wire.action_message(move)
        for _ in range(rng.randint(1, 8)):
            scramble(action if rng.random() < 0.1 else view, rng)
        known, level = {"view": view, "words_hash": WORDS.hash}, rng.choice(list(Level))
        try:
            ai.ChooseMove(ai_pb2.ChooseMoveRequest(level=level, **known))
            if rng.random() < 0.2:
                ai.SuggestMoves(ai_pb2.SuggestMovesRequest(**known))
                ai.AnalyseTurn(ai_pb2.AnalyseTurnRequest(played=action, **known))
            ai.JudgeMove(ai_pb2.JudgeMoveRequest(level=level, **known))
            codes.append("ok")
        except ServiceError as refusal:
            codes.append(refusal.code)
    assert {"ok", "bad_request"} <= set(codes) <= {"ok", "bad_request", "nothing_to_challenge"}
