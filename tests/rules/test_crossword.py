from collections import Counter
from random import Random

import pytest

from letterhall import rules
from letterhall.rules import LETTERIO, LITERATI, Pass, Play, Resign, Swap
from tests.rules.table import across, cells, crossword, down

# In Letterio C is worth 3, G 3, S, R and D 2, and A, E, I, N, O and T 1.


@pytest.mark.parametrize(
    ("bonuses", "play", "points"),
    [
        pytest.param({}, across("H8", "CAT"), 5, id="plain"),
        pytest.param({"H8": "t"}, across("H8", "CAT"), 11, id="letter bonus"),
        pytest.param({"H8": "d", "J8": "T"}, across("H8", "CAT"), 24, id="letter before word"),
        pytest.param({"H8": "D", "J8": "T"}, across("H8", "CAT"), 30, id="word bonuses multiply"),
        pytest.param({"H8": "D"}, across("H8", "cAT"), 4, id="a blank keeps the word bonus"),
        pytest.param({"H8": "D"}, down("H8", "ReTAINS"), 8 * 2 + 40, id="the bingo comes last"),
    ],
)
def test_opening_scores(bonuses, play, points):
    table = crossword("CAT?RINS", "E", bonuses=bonuses)
    table.act(0, play)
    assert table.game.scores == (points, 0)


@pytest.mark.parametrize(
    ("play", "words", "points"),
    [
        pytest.param(across("K8", "S"), ("CATS",), 7, id="one tile after; the old bonus is spent"),
        pytest.param(across("G8", "S"), ("SCAT",), 7, id="one tile before"),
        pytest.param(down("J9", "O"), ("TO",), 4, id="one tile below"),
        pytest.param(down("K5", "DOGS"), ("DOGS", "CATS"), 8 + 7, id="a hook"),
        pytest.param(across("I9", "TO"), ("TO", "AT", "TO"), 4 + 2 + 4, id="a bonus both ways"),
    ],
)
def test_whole_words_are_found(play, words, points):
    table = crossword("CAT", "DOGST", bonuses={"H8": "T", "J9": "D"})
    table.take_turns(across("H8", "CAT"), play)
    outcome = table.game.history[-1].outcome
    assert (outcome.words, outcome.score) == (words, points)


@pytest.mark.parametrize(
    ("move", "refusal", "cause"),
    [
        (Play(()), rules.BadPlacement, "at least one"),
        (across("A1", "GO"), rules.BadPlacement, "touch"),
        (across("A1", "G"), rules.BadPlacement, "touch"),
        (across("H8", "GO"), rules.BadPlacement, "H8 already"),
        (across("O8", "GO"), rules.BadPlacement, "P8 is not on"),
        (across("K8", "S.O"), rules.BadPlacement, "gap"),
        (Play(across("K8", "S").tiles + across("L9", "O").tiles), rules.BadPlacement, "one row"),
        (Play(across("K8", "S").tiles + across("K8", "O").tiles), rules.BadPlacement, "both"),
        (across("K8", "Z"), rules.TilesNotHeld, "no Z"),
        (across("K8", "s"), rules.TilesNotHeld, "no blank"),
        (across("K8", "SS"), rules.TilesNotHeld, "no further S"),
        (down("K7", "GO"), rules.NotAWord, "^CATO is not"),
        (Swap("Z"), rules.TilesNotHeld, "no Z"),
        (Swap(""), rules.SwapNotAllowed, "1 to 7"),
        (cells("A1 A2"), rules.BadRequest, "`play`"),
    ],
)
def test_refusals_name_their_cause(move, refusal, cause):
    table = crossword("CAT", "DOGS")
    table.act(0, across("H8", "CAT"))
    with pytest.raises(refusal, match=cause):
        table.act(1, move)


def test_after_a_pass_the_second_player_opens():
    table = crossword("CAT", "DOG")
    table.act(0, Pass())
    with pytest.raises(rules.BadPlacement, match="centre"):
        table.act(1, across("A1", "DOG"))
    with pytest.raises(rules.BadPlacement, match="two tiles"):
        table.act(1, across("H8", "D"))
    table.act(1, across("F8", "DOG"))
    assert table.game.scores == (0, 6)


def test_a_swap_draws_before_it_returns():
    table = crossword("QZAAAAA", "DOG", bag="EEEEEEE")
    table.act(0, Swap("QZ"))
    assert (table.game.position.racks[0], table.game.position.bag) == ("AAAAAEE", "EEEEEQZ")


@pytest.mark.parametrize(
    ("rule_set", "bag", "cause"),
    [(LETTERIO, "E" * 6, "needs 7"), (LITERATI, "E", "needs 2"), (LITERATI, "", "empty")],
)
def test_a_swap_needs_enough_in_the_bag(rule_set, bag, cause):
    with pytest.raises(rules.SwapNotAllowed, match=cause):
        crossword("QZ", "DOG", bag=bag, rule_set=rule_set).act(0, Swap("QZ"))


def test_literati_swaps_as_many_as_the_bag_holds():
    table = crossword("QZ", "DOG", bag="AE", rule_set=LITERATI)
    table.act(0, Swap("QZ"))
    assert table.game.position.bag == "QZ"


def test_only_the_swapper_sees_the_letters():
    table = crossword("QZAAAAA", "DOG")
    table.take_turns(Swap("Q"), Pass(), Swap("ZA"))
    assert [entry.get("letters") for entry in table.view(0)["history"]] == ["Q", None, "ZA"]
    for other in (1, None):
        assert table.view(other)["history"][2] == {
            "type": "swap", "seat": 0, "count": 2, "words": [], "score": 0,
        }  # fmt: skip


def test_going_out_wins_the_racks_of_those_still_playing():
    table = crossword("CAT", "Q?", "Z", "DOG", bag="")
    table.act(2, Resign())
    table.act(0, across("H8", "CAT"))
    result = table.game.result
    assert (result.ending, result.scores) == ("went_out", (5 + 10 + 6, -10, 0, -6))
    assert result.places == (1, 3, 4, 2)
    assert [seat["rack"] for seat in table.view()["seats"]] == ["", "Q?", "Z", "DOG"]


def test_letterio_ends_on_three_passes_unless_a_swap_breaks_the_row():
    table = crossword("A", "E", "Q", "Z")
    table.take_turns(Pass(), Pass(), Swap("Q"), Pass(), Pass())
    assert table.view()["pass_ends_game"]
    table.take_turns(Pass())
    assert (table.game.result.ending, table.game.result.places) == ("passes", (1, 1, 1, 4))


def test_literati_ends_when_everyone_has_passed_twice():
    table = crossword("A", "B", "Q", rule_set=LITERATI)
    table.take_turns(*[Pass()] * 5)
    assert table.game.status == "playing"
    table.take_turns(Pass())
    assert table.game.scores == (-1, -2, -5)


def test_six_rounds_without_a_word_end_the_game():
    table = crossword("E", "E")
    table.take_turns(*[Swap("E")] * 11)
    assert table.game.status == "playing"
    table.take_turns(Swap("E"))
    assert table.game.result.ending == "wordless"


def test_letterio_has_105_tiles():
    position = _deal(LETTERIO, 4, seed=0)
    assert Counter(position.bag + "".join(position.racks)) == LETTERIO.tiles
    assert (len(position.bag), LETTERIO.tiles["E"], LETTERIO.values["Z"]) == (105 - 28, 12, 9)


def test_literati_deals_108_random_tiles_with_a_blank_each():
    deals = [_deal(LITERATI, 5, seed) for seed in range(40)]
    assert all(len(rack) == 7 and "?" in rack for deal in deals for rack in deal.racks)
    assert {len(deal.bag) for deal in deals} == {108 - 35}
    assert {(deal.bag + "".join(deal.racks)).count("Q") for deal in deals} >= {0, 1, 2, 3}


@pytest.mark.parametrize("layout", [*LETTERIO.layouts.values(), *LITERATI.layouts.values()])
def test_layouts_are_symmetric_and_have_every_bonus(layout):
    assert len(layout) == 15
    assert layout == layout[::-1] == tuple(map("".join, zip(*layout, strict=True)))
    assert set("".join(layout)) == set(".dtDT")


def _deal(rule_set, seats, seed):
    options = rules.parse_options(rule_set)
    return rules.start(rule_set, options, [True] * seats, now_ms=0, rng=Random(seed)).position
