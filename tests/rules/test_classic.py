"""Classic, and the options that came with it: three challenge modes, and overtime."""

import json
from random import Random

import pytest

from letterhall import rules
from letterhall.rules import CLASSIC, BadRequest, Challenge, Pass, Resign, Swap
from lexicon_svc.lists import Traits
from tests.rules.table import across, crossword

OVERTIME = {"bank_seconds": 60, "increment_seconds": 5, "overtime_seconds": 180}


def classic(*racks, **options):
    return crossword(*racks, rule_set=CLASSIC, **options)


def stored(game):
    events = json.loads(json.dumps([rules.event_to_json(event) for event in game.events]))
    return rules.replay(map(rules.event_from_json, events))


def test_of_two_players_whoever_goes_out_gains_the_other_rack_twice():
    table = classic("CAT", "QZ", bag="")
    table.take_turns(across("H8", "CAT"))
    assert (table.game.result.adjustments, table.game.scores) == ((40, 0), (45, 0))


def test_of_three_players_each_rack_counts_once_for_and_once_against():
    table = classic("CAT", "QZ", "K", bag="")
    table.take_turns(across("H8", "CAT"))
    assert table.game.result.adjustments == (25, -20, -5)


def test_six_scoreless_turns_of_any_kind_end_the_game():
    table = classic("CATQZEE", "EEEEEEE", challenge="single")
    table.take_turns(Pass(), Swap("E"), across("H8", "QZ"))
    table.act(1, Challenge())
    table.take_turns(Swap("E"), Pass())
    assert table.view()["pass_ends_game"]
    table.take_turns(Swap("E"))
    assert (table.game.result.ending, table.game.scores) == ("scoreless", (-27, -7))


def test_a_word_starts_the_count_of_scoreless_turns_again():
    table = classic("CATQZEE", "DOGEEEE")
    table.take_turns(*[Pass()] * 5, across("H8", "DOG"), *[Pass()] * 5)
    assert table.game.status == "playing"


@pytest.mark.parametrize(
    ("name", "tiles", "letter", "value"),
    [
        ("modern", 100, "K", 5),
        ("nl", 102, "J", 4),
        ("de", 102, "Ö", 8),
        ("fr", 102, "K", 10),
    ],
)
def test_a_language_has_its_published_set_which_a_stored_game_keeps(name, tiles, letter, value):
    rule_set = CLASSIC.with_tiles(Traits.of_bundled(name).tiles)
    game = rules.start(rule_set, rules.parse_options(rule_set), [True] * 2, now_ms=0, rng=Random(1))
    view = rules.view(stored(game), 0, 0)
    assert (sum(view["tile_counts"].values()), view["values"][letter]) == (tiles, value)


def test_spanish_has_the_lists_own_tiles():
    tiles = Traits.of_bundled("es").tiles
    assert CLASSIC.with_tiles(tiles).tiles == tiles.bag


@pytest.mark.parametrize(("mode", "bonus"), [("single", 0), ("five_point", 5), ("ten_point", 10)])
class TestChallenges:
    def test_one_that_fails_costs_no_turn(self, mode, bonus):
        table = classic("CATEEEE", "DOGEEEE", challenge=mode)
        table.take_turns(across("H8", "CAT"))
        table.act(1, Challenge())
        assert (table.game.to_move, stored(table.game).scores) == (1, (5 + bonus, 0))
        assert table.view()["history"][-1].get("bonus", 0) == bonus

    def test_one_that_is_upheld_costs_the_turn_and_gives_nothing(self, mode, bonus):
        table = classic("CATEEEE", "DOGEEEE", challenge=mode)
        table.take_turns(across("H8", "TAC"))
        table.act(1, Challenge())
        assert (table.game.to_move, table.game.scores) == (1, (0, 0))

    def test_one_against_the_last_move_still_pays(self, mode, bonus):
        table = classic("CAT", "E", bag="", challenge=mode)
        table.take_turns(across("H8", "CAT"))
        table.act(1, Challenge())
        assert (table.game.status, table.game.scores) == ("finished", (7 + bonus, 0))


@pytest.mark.parametrize(("seconds", "penalty"), [(60, 0), (60.001, 10), (120, 10), (120.001, 20)])
def test_each_minute_of_overtime_begun_costs_ten_points(seconds, penalty):
    table = crossword("CAT", "E", bag="", clock=OVERTIME)
    table.wait(seconds)
    table.take_turns(across("H8", "CAT"))
    first, second = rules.view(stored(table.game), None, table.now_ms)["seats"]
    assert (first["score"], first["overtime_penalty"]) == (6 - penalty, penalty)
    assert (second["score"], second["place"]) == (-1, 1 if penalty else 2)


def test_overtime_earns_no_increment_and_ends_in_a_loss_on_time():
    table = classic("CATEEEE", "DOGEEEE", clock=OVERTIME)
    table.wait(62)
    table.take_turns(across("H8", "CAT"), Pass())
    assert (table.seconds_left, table.game.scores) == ([-2, 65], (5, 0))
    table.wait(177.999)
    assert table.game.status == "playing"
    table.wait(0.001)
    assert (table.game.result.ending, table.game.scores) == ("timeout", (-25, 0))


def test_time_given_back_in_overtime_costs_nothing():
    table = classic("CATEEEE", "DOGEEEE", clock=OVERTIME)
    table.take_turns(Pass())
    table.wait(70)
    table.now_ms += 500_000
    table.game = rules.give_back(table.game, 70_000, table.now_ms)
    table.act(0, Resign())
    assert table.game.result.penalties == (0, 10)


@pytest.mark.parametrize(
    ("rule_set", "options", "cause"),
    [
        (rules.LETTERPRESS, {"challenge": "five_point"}, "friendly or single"),
        (rules.LETTERPRESS, {"clock": OVERTIME}, "Only a crossword"),
        (CLASSIC, {"clock": OVERTIME | {"overtime_seconds": 3601}}, "from 0 to 3600"),
        (CLASSIC, {"clock": {"turn_seconds": 60, "overtime_seconds": 60}}, "`clock` must"),
    ],
)
def test_options_that_do_not_apply_are_refused(rule_set, options, cause):
    with pytest.raises(BadRequest, match=cause):
        rules.parse_options(rule_set, options)
