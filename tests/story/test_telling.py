"""The story's own words, in the cases that are easiest to tell wrongly."""

import json

import pytest

from letterhall import rules, story
from letterhall.rules import Challenge, Pass, Resign
from letterhall.story import Standing, Viewer
from tests.rules.table import across, crossword, down, letterpress

NAMES = story.seat_names(("Ann", None), ("Bo", None), (None, "expert"))
ANN, BO, WATCHER = Viewer(NAMES, (0,)), Viewer(NAMES, (1,)), Viewer(NAMES)


def news(table, viewer):
    stored = json.loads(json.dumps(Standing.stored(table.game)))
    return story.news(Standing.from_stored(stored), viewer)


def headline(table, viewer):
    return story.headline(Standing.of(table.game), viewer)


def test_a_timeout_after_a_move_of_several_words_is_told_as_one():
    clock = {"turn_seconds": 20}
    table = crossword("ATOXXXX", "GOXXXXX", "DOGXXXX", challenge="strict", clock=clock)
    table.take_turns(across("H8", "AT"))
    table.wait(6)
    table.take_turns(down("J7", "GO"))
    table.wait(26)
    assert news(table, ANN) == [
        "Bo played GO and ATO for 7.",
        "Computer (expert) ran out of time.",
    ]
    assert headline(table, Viewer(NAMES, (2,))) == "You have left. Ann to move"


def test_a_failed_challenge_costs_a_turn_now_or_later():
    now, later = (crossword("CAT", "DOG", "TOGA", challenge="strict") for _ in range(2))
    for table, challenger in ((now, 1), (later, 2)):
        table.take_turns(across("H8", "CAT"))
        table.act(challenger, Challenge())
    assert news(now, BO) == [
        "Challenge failed: you doubted CAT, but it is a word.",
        "You lost a turn for a failed challenge.",
    ]
    later.take_turns(Pass())
    assert news(later, ANN)[1:] == [
        "That will cost Computer (expert) a turn.",
        "Bo passed.",
        "Computer (expert) lost a turn for an earlier failed challenge.",
    ]


@pytest.mark.parametrize(
    ("mode", "tries", "outcome", "who_moves"),
    [
        ("strict", 1, "You lost that turn and its 18 points.", "Bo to move"),
        (
            "friendly",
            2,
            "You lost 18 points but kept the turn, as this table is friendly.",
            "Your turn",
        ),
        ("friendly", 3, "You lost that turn and its 18 points, after three tries.", "Bo to move"),
    ],
)
def test_a_word_challenged_off_says_who_moves_and_why(mode, tries, outcome, who_moves):
    table = crossword("QX", "DOG", challenge=mode)
    for _ in range(tries):
        table.take_turns(across("H8", "QX"))
        table.act(1, Challenge())
    verdict = "Challenge upheld: Bo showed that QX is not a word."
    assert news(table, ANN) == [verdict, outcome]
    assert headline(table, ANN) == who_moves


def test_a_pass_that_ends_the_game_or_lets_others_end_it_is_warned_of():
    press = letterpress("PINX NIPX GOXX", seats=3)
    warning = "If you pass, Bo and Computer (expert) can end the game by passing too."
    assert [story.pass_warning(press.game, v) for v in (ANN, BO, WATCHER)] == [warning, None, None]

    table, warnings = crossword("CAT", "DOG"), []
    for viewer in (ANN, BO, ANN):
        warnings.append(story.pass_warning(table.game, viewer))
        table.take_turns(Pass())
    assert warnings == [
        None,
        "If you pass, Ann can end the game by passing too.",
        "A pass now ends the game.",
    ]


def test_a_standing_of_the_first_release_still_has_a_headline():
    table = crossword("CAT", "DOG")
    table.take_turns(across("H8", "CAT"), Resign())
    old = {"scores": [5, 0], "places": [1, 2], "to_move": None, "awaited": []}
    standing = Standing.from_stored(old)
    assert (story.headline(standing, BO), story.news(standing, BO)) == ("Ann won", [])
    assert news(table, BO) == ["You resigned.", "Only one player was left."]
    assert story.tell(table.game, BO)[-1].text == "Ann won. Final scores: 5 for Ann and 0 for you."


def test_a_late_turn_is_told_without_reading_the_early_ones():
    table = crossword("CAT", "DOG", challenge="strict")
    table.take_turns(*(rules.Swap(tile) for tile in "CDAOTG"))
    game = table.game
    # Whatever reached back to them would trip over these.
    gutted = rules.Game(
        *(game.rules, game.options, game.people, game.position),
        events=(None,) * 4 + game.events[4:],
        history=(None,) * 4 + game.history[4:],
    )
    assert [line.text for line in story.tell(gutted, BO, since=5)] == ["You swapped G."]
    assert Standing.stored(gutted) == Standing.stored(game)


def test_every_seat_has_a_name_of_its_own_that_cannot_turn_a_sentence():
    seats = [("مريم", None), (None, None), (None, "master"), (None, "master"), (None, "relaxed")]
    assert story.seat_names(*seats) == (
        "\u2068مريم\u2069",
        "Player 2",
        "Computer 1 (master)",
        "Computer 2 (master)",
        "Computer (relaxed)",
    )


def test_a_computer_on_a_numbered_level_is_named_for_its_step():
    names = story.seat_names((None, "level-10"), (None, "level-4"), (None, "level-4"))
    assert names == ("Computer (step 10)", "Computer 1 (step 4)", "Computer 2 (step 4)")
