"""Reviews of single turns, over real gRPC."""

from random import Random

import pytest

from ai_svc import main
from ai_svc.computer import position_in
from ai_svc.engine.budget import Budget
from ai_svc.rpc.workload import Workload
from letterhall import rules, wire
from letterhall.levels import Level
from letterhall.positions import position_message
from letterhall.runtime.channels import open_channel
from letterhall.runtime.errors import ServiceError
from letterhall.v1.ai_pb2 import AnalyseRequest, AnalyseTurnRequest, FamilyWords
from letterhall.v1.ai_pb2_grpc import AiServiceStub
from letterhall.v1.analysis_pb2 import Position
from lexicon_svc.lists import standard_list
from tests.rules.table import Table, across, cells, letterpress

ONE_CORE = Workload(cores=1, think_seconds=1)


@pytest.fixture(scope="module")
def ai(lexicon_service, tmp_path_factory, with_ai_cache):
    folder = with_ai_cache(tmp_path_factory.mktemp("review"))
    settings = main.Settings(port=0, data_dir=folder, lexicon_address=lexicon_service.address)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(main, "Workload", lambda *_: ONE_CORE)
        server, library = main.build(settings)
    library.warm()
    with open_channel("ai", f"127.0.0.1:{server.start()}", settings, timeout=120) as channel:
        yield AiServiceStub(channel)
    server.stop()


@pytest.fixture
def analyse(ai):
    def analyse(game, played, **fields):
        request = AnalyseTurnRequest(
            view=wire.view_message(rules.view(game, game.to_move, 0)),
            words_hash=standard_list().hash,
            played=wire.action_message(played),
            **fields,
        )
        return ai.AnalyseTurn(request).analysis

    return analyse


def position_of(game):
    return position_message(rules.view(game, game.to_move, 0))


def opening(rule_set, rack):
    return Table(rule_set, 2, {}, racks=[rack, "DGILOOU"]).game


@pytest.mark.parametrize("rule_set", [rules.LETTERIO, rules.LITERATI], ids=lambda r: r.name)
def test_a_missed_bingo_is_a_blunder(analyse, rule_set):
    game = opening(rule_set, "AEQRRTU")
    analysis = analyse(game, across("H8", "AT"))
    best = analysis.best[0]
    assert (analysis.verdict, best.words, best.leave) == ("blunder", ["QUARTER"], "")
    assert (analysis.played.words, analysis.played.leave) == (["AT"], "EQRRU")
    assert analysis.cost == pytest.approx(best.value - analysis.played.value)
    assert analysis.accuracy < 30
    assert best.win_chance > analysis.played.win_chance

    retried = wire.action_from_message(best.action)
    again = analyse(game, rules.Play(retried.tiles[::-1]))
    assert (again.verdict, again.cost, again.accuracy) == ("best", 0, 100)


def test_passing_up_a_letterpress_win_is_a_blunder(analyse):
    table = letterpress("CAT DOG SEN")
    table.take_turns(cells("A2 B2 C2"), cells("A1 B1 C1"))
    analysis = analyse(table.game, cells("B3 C3"))
    assert analysis.verdict == "blunder"
    assert not analysis.played.HasField("win_chance")
    winning = wire.action_from_message(analysis.best[0].action)
    after = rules.apply(table.game, 0, winning, now_ms=0, words=standard_list().words, rng=None)
    assert after.result.places == (1, 2)


@pytest.mark.parametrize("name", rules.RULE_SETS)
def test_every_alternative_in_a_whole_game_is_legal(analyse, everyday_computer, name):
    rule_set, rng, words = rules.rule_set(name), Random(4), set(standard_list().words)
    game = rules.start(rule_set, rules.parse_options(rule_set), [False] * 3, now_ms=0, rng=rng)
    while not game.result:
        move = everyday_computer.choose(position_in(game), Level.GREEDY, Budget(0.01), rng)
        analysis = analyse(game, move)
        values = [each.value for each in analysis.best]
        assert values == sorted(values, reverse=True)
        assert analysis.cost >= 0
        assert not analysis.played.HasField("win_chance")
        for each in analysis.best:
            action = wire.action_from_message(each.action)
            after = rules.apply(game, game.to_move, action, now_ms=0, words=words, rng=Random(0))
            assert after.history[-1].outcome.score == each.score
        game = rules.apply(game, game.to_move, move, now_ms=0, words=words, rng=rng)


def test_a_non_word_counts_if_it_stood_and_is_a_pass_if_it_was_withdrawn(analyse):
    game, phony = opening(rules.LETTERIO, "AEQRRTU"), across("B8", "QUARRET")
    assert analyse(game, phony).played.score > 40
    withdrawn = analyse(game, phony, withdrawn=True)
    assert (withdrawn.played.words, withdrawn.played.score) == (["QUARRET"], 0)
    assert withdrawn.cost == analyse(game, rules.Pass()).cost > 30


def test_a_slur_is_weighed_but_never_suggested(analyse):
    analysis = analyse(opening(rules.LETTERIO, "ABCEKTW"), across("B8", "WETBACK"))
    assert analysis.cost == 0
    assert all(each.words != ["WETBACK"] for each in analysis.best)


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        (across("H8", "ZA"), "not on the rack"),
        (across("A1", "AT"), "centre"),
        (rules.Swap("ZZ"), "on the rack"),
        (cells("A1 B1"), "`play`"),
        (rules.Resign(), "a word, a swap or a pass"),
    ],
)
def test_an_impossible_move_is_refused(analyse, played, cause):
    with pytest.raises(ServiceError, match=cause) as raised:
        analyse(opening(rules.LETTERIO, "AEQRRTU"), played)
    assert raised.value.code == "bad_request"


def test_a_review_gives_way_to_a_live_turn(analyse):
    game = opening(rules.LETTERIO, "AEQRRTU")
    with ONE_CORE.live(10, 10), pytest.raises(ServiceError, match="busy with live games"):
        analyse(game, rules.Pass())
    assert analyse(game, rules.Pass()).verdict == "blunder"


def test_a_refined_turn_has_its_chances_and_its_luck(ai):
    position = position_of(opening(rules.LETTERIO, "AEQRRTU"))
    request = AnalyseRequest(
        position=position, played=wire.action_message(across("H8", "AT")), kept=""
    )
    turn = ai.Analyse(request).analysis.turn
    assert (turn.refined, turn.verdict, turn.best[0].words) == (True, "blunder", ["QUARTER"])
    assert turn.best[0].win_chance > turn.played.win_chance > 0
    assert turn.luck > 20


def test_a_position_set_up_by_hand_needs_little_and_honours_the_family_setting(ai):
    position = Position(rules="letterio", board=["." * 15] * 15, rack="aeqrrtu")
    plain, family = (
        ai.Analyse(AnalyseRequest(position=position, count=20, ms=0, family=words)).analysis
        for words in (None, FamilyWords(words=["quarter"]))
    )
    assert (len(plain.moves), plain.moves[0].words, plain.deals) == (20, ["QUARTER"], 0)
    assert all(move.words != ["QUARTER"] for move in family.moves)


@pytest.mark.parametrize("name", rules.RULE_SETS)
def test_every_game_is_analysed_with_a_chance_of_winning(ai, name):
    rule_set = rules.rule_set(name)
    game = rules.start(
        rule_set, rules.parse_options(rule_set), [False] * 2, now_ms=0, rng=Random(1)
    )
    moves = ai.Analyse(AnalyseRequest(position=position_of(game), ms=20)).analysis.moves
    assert len(moves) == 5
    assert all(move.HasField("win_chance") and move.HasField("equity") for move in moves)


@pytest.mark.parametrize(
    ("fields", "asked", "cause"),
    [
        ({}, {"ms": 10_001}, "`ms`"),
        ({}, {"count": 21}, "at most 20"),
        ({"rules": "chess"}, {}, "`rules`"),
        ({"board": ["..."]}, {}, "`board`"),
        ({"rack": "A1"}, {}, "`rack`"),
        ({"opponent_rack": "ABCDEFGH"}, {}, "`opponent_rack`"),
        ({"opponent_rack": "????"}, {}, "3 blanks"),
        ({"opponent_rack": "A", "scores": [0, 0, 0]}, {}, "two players"),
        ({"rules": "literati"}, {}, "`bag`"),
        ({"values": {"A": 1}}, {}, "`values`"),
        ({"alphabet": "AA"}, {}, "`alphabet`"),
    ],
)
def test_a_bad_question_is_refused_by_name(ai, fields, asked, cause):
    position = Position(**{"rules": "letterio", "board": ["." * 15] * 15, "rack": "AT"} | fields)
    with pytest.raises(ServiceError, match=cause) as raised:
        ai.Analyse(AnalyseRequest(position=position, **asked))
    assert raised.value.code == "bad_request"
