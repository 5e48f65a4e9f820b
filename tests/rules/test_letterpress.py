from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from letterhall import rules
from letterhall.rules import LETTERPRESS, Pass, Resign, Square, Swap
from letterhall.rules.letterpress import WOODEN_SET
from tests.rules.table import cells, letterpress

BOARD = "CATSQ TOGAD PINNI NGEDS XXXXX"


def test_blocking_is_judged_as_the_turn_begins():
    table = letterpress("CTS AOG XXX")
    table.take_turns(cells("A1 A2 B1"))
    assert table.view()["blocked"] == ["A1"]
    table.take_turns(cells("A2 A1 B1"))
    assert table.view()["owners"] == ["01.", "1..", "..."]
    assert table.game.scores == (1, 2)


def test_a_hole_is_not_a_neighbour():
    table = letterpress("C#X ATX XXX")
    table.take_turns(cells("A1 A2 B2"))
    assert table.view()["blocked"] == ["A1"]


def test_the_tiles_of_a_player_who_left_are_never_blocked():
    table = letterpress("CTS AOG XXX", seats=3)
    table.take_turns(cells("A1 A2 B1"))
    table.act(0, Resign())
    assert table.view()["owners"][0] == "00."
    table.take_turns(cells("A2 A1 B1"))
    assert table.game.scores == (0, 3, 0)


@pytest.mark.parametrize(
    ("repeats", "word", "refused"),
    [
        *[("subsequence", word, True) for word in ("PINNING", "PIN", "PINING")],
        *[("subsequence", word, False) for word in ("SPINNING", "NIP", "PINNED")],
        *[("prefix", word, word != "PINING") for word in ("PINNING", "PIN", "PINING")],
    ],
)
def test_repeats(repeats, word, refused):
    table = letterpress(BOARD, repeats=repeats)
    table.act(0, table.spell("PINNING"))
    if refused:
        with pytest.raises(rules.WordRepeated, match="PINNING"):
            table.act(1, table.spell(word))
    else:
        table.act(1, table.spell(word))
        assert table.view()["played"] == ["PINNING", word]


@pytest.mark.parametrize(
    ("move", "refusal", "cause"),
    [
        (cells("A1"), rules.BadPlacement, "two letters"),
        (cells("A1 A1"), rules.BadPlacement, "only once"),
        (cells("A1 B1"), rules.BadPlacement, "no tile on B1"),
        (cells("A1 A0"), rules.BadPlacement, "no tile on A0"),
        (cells("A1 C1"), rules.NotAWord, "CX"),
        (Swap("A"), rules.SwapNotAllowed, "no tiles to swap"),
    ],
)
def test_refusals_name_their_cause(move, refusal, cause):
    with pytest.raises(refusal, match=cause):
        letterpress("C#X ATX XXX").act(0, move)


def test_a_full_board_ends_the_game():
    table = letterpress("CAT DOG")
    table.take_turns(table.spell("CAT"), table.spell("DOG"))
    assert (table.game.result.ending, table.game.result.places) == ("board_full", (1, 1))


def test_a_round_of_passes_ends_the_game():
    table = letterpress(BOARD, seats=3)
    table.take_turns(table.spell("CAT"), Pass(), Pass(), Pass())
    assert (table.game.result.ending, table.game.result.places) == ("passes", (1, 2, 2))


def test_fixed_rounds_go_on_over_a_full_board_and_count_tiles_taken():
    table = letterpress("CAT DOG", rounds=3)
    table.take_turns(*map(table.spell, ["CAT", "DOG", "TOGA"]), Pass(), Pass())
    assert (table.game.result.ending, table.game.scores) == ("passes", (5, 3))
    table = letterpress("CAT DOG", rounds=2)
    table.take_turns(*map(table.spell, ["CAT", "DOG", "TOGA"]), Pass())
    assert (table.game.result.ending, table.game.scores) == ("rounds", (5, 3))


@pytest.mark.parametrize(
    ("rounds", "ending", "turns"), [(None, "stalemate", 41), (30, "rounds", 60)]
)
def test_twenty_rounds_without_a_neutral_tile_end_all_but_a_fixed_game(rounds, ending, turns):
    table = letterpress("AT QQ", rounds=rounds)
    while table.game.status == "playing":
        table.take_turns(table.spell("AT"))
        table.game = replace(table.game, position=replace(table.game.position, played=()))
    assert (table.game.result.ending, table.game.turn) == (ending, turns)


@pytest.mark.parametrize(("board", "tiles"), [("square", 25), ("plus", 33), ("huge", 49)])
def test_letter_sets(board, tiles):
    sets = 2 if tiles > 40 else 1
    for seed in range(30):
        wooden, pairs, tricky = (
            Counter(_deal(seed, board=board, letters=name))
            for name in ("wooden", "pairs", "tricky")
        )
        assert wooden.total() == pairs.total() == tricky.total() == tiles
        assert all(count <= WOODEN_SET[letter] * sets for letter, count in wooden.items())
        assert max(pairs.values()) <= 2 * sets
        assert sum(tricky[vowel] for vowel in "AEIOU") >= tiles / 5


def test_the_wooden_set():
    counts = [4, 2, 2, 2, 4, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 2, 2, 3, 3, 3, 2, 2, 2, 1, 2, 1]
    assert [count for _, count in sorted(WOODEN_SET.items())] == counts


def test_a_drawn_shape_keeps_its_holes():
    options = rules.parse_options(LETTERPRESS, {"board": ["....", ".##.", "...."]})
    position = rules.start(LETTERPRESS, options, [True] * 2, now_ms=0, rng=Random(0)).position
    assert position.owners == ("....", ".##.", "....")
    assert position.board[Square.parse("B2").row][1:3] == "##"


def _deal(seed, **options):
    options = rules.parse_options(LETTERPRESS, options)
    game = rules.start(LETTERPRESS, options, [True] * 2, now_ms=0, rng=Random(seed))
    return game.position.letters_to_spell
