"""Laying tiles by mouse and keyboard, and what the page says of them."""

import random
import re

from playwright.sync_api import expect

from letterhall.rules import BadPlacement
from tests.browser.game.moves import judge, non_word, own_turn, play_of, with_a_word
from tests.support.amateur import PASS, square
from tests.support.browser import accessibility_faults
from tests.support.game_page import centre


def letters_of(rack):
    return rack.replace("?", "")


def test_dragging_lays_swaps_reorders_and_takes_back(duel, visit):
    game, ada, _ = duel()
    table = visit(ada, game).open()
    rack = table.rack()
    table.drag(table.hand.first, table.slots.nth(3))
    assert table.rack() == rack[1:4] + rack[0] + rack[4:]

    one, two, three, *_ = letters_of(rack)
    table.drag(table.rack_tile(one), table.square("H8"))
    table.drag(table.rack_tile(two), table.square("I8"))
    table.drag(table.square("H8"), table.square("I8"))
    assert table.board()[7] == f".......{two}{one}......"

    table.drag(table.rack_tile(three), table.square("H8"))
    assert table.board()[7] == f".......{three}{one}......"
    table.drag(table.square("I8"), table.slots.first)
    assert table.rack()[0] == one
    table.drag(table.square("H8"), table.headline)
    assert sorted(table.rack()) == sorted(rack)


def test_typing_follows_the_arrow_and_skips_played_tiles(duel, visit):
    game, ada, ben = duel(challenge="strict")
    ada.act(view := ada.view(game), non_word(view))
    table = visit(ben, game).open()
    keyboard, (one, two, three, *_) = table.page.keyboard, letters_of(table.rack())

    table.square("H7").click()
    expect(table.square("H7")).to_have_accessible_name(re.compile("H7.*empty, typing across"))
    table.square("H7").click()
    keyboard.type((one + two + three).lower())
    expect(table.draft).to_have_text([one, two, three])
    expect(table.square("H9")).to_have_accessible_name(re.compile(f"H9.* {two}, .*not yet played"))
    score = judge(table.view(), play_of(["H7", "H9", "H10"], one + two + three)).score
    expect(table.page.locator(".score-bubble")).to_have_text(str(score))
    assert accessibility_faults(table.page) == []

    keyboard.press("Backspace")
    expect(table.draft).to_have_text([one, two])
    expect(table.square("H10")).to_be_focused()
    keyboard.press("Escape")
    expect(table.hand).to_have_count(7)

    keyboard.press("1")
    expect(table.announcer).to_contain_text(
        f"Rack: {', '.join(table.rack())}".replace("?", "blank")
    )
    rack = table.rack()
    table.slots.first.focus()
    keyboard.press("Shift+ArrowRight")
    assert table.rack() == rack[1] + rack[0] + rack[2:]


def test_a_blank_is_scored_before_it_is_named_and_is_free_once_taken_back(duel, visit):
    game, ada, _ = duel(rules="literati")
    table = visit(ada, game).open()
    keyboard, rack = table.page.keyboard, table.rack()
    letter = letters_of(rack)[0]
    table.drag(table.rack_tile(letter), table.square("H8"))
    table.drag(table.rack_tile("?"), table.square("I8"))
    score = str(judge(table.view(), play_of(["H8", "I8"], letter + "?")).score)
    expect(table.dialog).to_contain_text(f"scores {score} ")
    expect(table.page.locator(".score-bubble")).to_have_text(score)
    assert accessibility_faults(table.page) == []

    table.dialog.get_by_role("button", name="E", exact=True).click()
    expect(table.square("I8")).to_have_accessible_name(re.compile("blank as E"))
    expect(table.page.locator("#gain")).to_have_text(score)
    table.square("I8").click()
    assert table.rack().count("?") == rack.count("?")
    table.drag(table.rack_tile("?"), table.square("I8"))
    keyboard.press("x")
    expect(table.square("I8")).to_have_accessible_name(re.compile("blank as X"))

    not_held = min(set("ABCDEFGH") - set(rack))
    for key in (f"Shift+{letter}", not_held.lower()):
        keyboard.press("Escape")
        table.square("A1").click()
        keyboard.press(key)
        assert table.board()[0][0] == key[-1].lower()


def test_a_plan_survives_a_reload_and_a_move_but_for_the_tiles_in_its_way(duel, visit):
    game, ada, ben = duel(challenge="strict")
    table = visit(ben, game).open()
    table.press("shuffle")
    order = table.rack()
    one, two, held, *_ = letters_of(order)
    table.drag(table.rack_tile(one), table.square("H8"))
    table.drag(table.rack_tile(two), table.square("H9"))
    waiting = table.rack()
    table.reload()
    expect(table.draft).to_have_text([one, two])
    assert table.rack() == waiting

    # One more tile is held over a square as the word lands there.
    mouse = table.page.mouse
    mouse.move(*centre(table.rack_tile(held)))
    mouse.down()
    mouse.move(*centre(table.square("G8")), steps=2)
    after = ada.act(view := ada.view(game), non_word(view))
    table.wait_for_turn(1)
    mouse.up()

    expect(table.draft).to_have_text([two])
    assert table.board()[7] == after["board"][7]
    expect(table.page.locator("#board .is-last")).to_have_count(7)
    table.press("recall")
    assert table.rack() == order


def test_after_a_pass_with_tiles_out_the_second_player_opens_there(duel, visit):
    game, ada, ben = duel(challenge="friendly")
    first, second = visit(ada, game).open(), visit(ben, game).open()
    first.drag(first.rack_tile(letters_of(first.rack())[0]), first.square("H8"))
    first.pass_turn()
    second.wait_for_turn(1)

    second.drag(second.rack_tile(letters_of(second.rack())[0]), second.square("A1"))
    expect(second.detail).to_contain_text("must cover the centre")
    second.press("recall")
    opening = non_word(view := second.view())
    second.lay(opening)
    expect(second.page.locator("#gain")).to_have_text(str(judge(view, opening).score))
    second.press("play")

    first.wait_for_turn(2)
    second.wait_for_turn(2)
    assert first.board() == second.board() == first.view()["board"]
    expect(first.hand).to_have_count(7)


def test_swaps_show_their_letters_only_to_their_player(duel, visit):
    game, ada, ben = duel()
    table, swapped = visit(ada, game), []
    for turn in (0, 2):
        table.open()
        table.page.keyboard.press("3")
        tiles = table.dialog.locator(".slot")
        swapped.append(sorted(table.rack()[:2]))
        tiles.nth(0).click()
        tiles.nth(1).click()
        table.button("Swap 2 tiles").click()
        table.wait_for_turn(turn + 1)
        ben.act(ben.view(game), PASS)

    rows = table.page.locator("#moves li", has_text="Swapped").all_inner_texts()
    assert [sorted(row.rstrip(".").split()[-2:]) for row in reversed(rows)] == swapped
    other = visit(ben, game).open()
    expect(other.page.locator("#moves li", has_text="Swapped 2 tiles")).to_have_count(2)


def test_a_refused_word_stays_and_a_played_one_is_defined(duel, visit):
    game, ada, ben = duel()
    view, word = with_a_word(ada, game, ben)
    table = visit(ada, game, allow=["status of 422"]).open()
    table.lay(refused := non_word(view))
    table.press("play")
    expect(table.detail).to_contain_text(judge(view, refused).words[0])
    expect(table.page.locator("#status")).to_have_attribute("data-tone", "no-word")
    expect(table.draft).to_have_count(7)

    table.press("recall")
    table.play(word, view)
    (played,) = judge(view, word).words
    senses = ada.get(f"/games/{game}/definitions/{played}")["senses"]
    table.square("H8").click()
    expect(table.dialog.get_by_role("heading")).to_have_text(played)
    expect(table.dialog).to_contain_text(senses[0]["text"] if senses else "no definition")

    unseen = table.page.locator(".in-view li span").all_inner_texts()
    assert sum(map(int, unseen)) == table.view()["bag"] + 7


def test_the_preview_agrees_with_the_rules_on_any_placement(solo, visit):
    game, ada = solo(rules="literati")
    for _ in range(6):
        ada.move(own_turn(ada, game))
    view, rng = own_turn(ada, game), random.Random(1)
    free = [(r, c) for r in range(15) for c in range(15) if view["board"][r][c] == "."]
    plays, expected = [], []
    for _ in range(2000):
        start, axis = rng.choice(free), rng.randrange(2)
        line = [at for at in free if at[axis] == start[axis] and at >= start]
        places = {*line[: rng.randint(1, 7)]}
        if rng.random() < 0.1:
            places = {*sorted(places)[1:], rng.choice(free)}
        squares = [square(*at) for at in rng.sample(sorted(places), len(places))]
        plays.append(play := play_of(squares, rng.choices("AHKQV?", k=len(squares))))
        try:
            outcome = judge(view, play)
            expected.append([list(outcome.words), outcome.score])
        except BadPlacement:
            expected.append(None)

    previews = (
        visit(ada, game)
        .open()
        .page.evaluate(
            """async ([view, plays]) => {
            const { scorePlay } = await import("/static/js/game/crossword/scoring.js");
            const scored = plays.map(({ tiles }) => scorePlay(view, tiles));
            return scored.map(({ words, score }) => (words ? [words, score] : null));
        }""",
            [view, plays],
        )
    )
    assert 100 < expected.count(None) < 1900
    assert previews == expected
