"""Tournaments on a phone: the form, an event of five to its podium, and the director's controls."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from letterhall_web.credentials import SESSION_COOKIE
from tests.browser.site.steps import button, expect_board
from tests.support.api import Player
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.waiting import wait_until

EVENT_PATH = re.compile(r"/tournaments/\w{20}$")


def press(control):
    """By key. A tap just where the last one fell would be taken for half of a double tap."""
    expect(control).to_be_visible()
    control.press("Enter")


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).press("Space")


def save(page, action):
    dialog = page.get_by_role("dialog")
    press(button(dialog, action))
    expect(dialog).to_have_count(0)


def created(page):
    press(button(page, "Create the tournament"))
    page.wait_for_url(EVENT_PATH)
    return EVENT_PATH.search(page.url)[0]


def expect_sound(page):
    assert accessibility_faults(page) == []
    assert not overflows(page)


def open_event(director, people, **plan):
    plan = {"name": "Club night", "rules": "letterio", "format": "swiss"} | plan
    path = f"/tournaments/{director.post('/tournaments', **plan)['id']}"
    for player in people:
        player.post(f"{path}/join")
    return path


def games_of(watcher, path, number):
    rounds = wait_until(
        lambda: len(rounds := watcher.get(path)["pairings"]) == number and rounds, "the round"
    )
    return [pairing for pairing in rounds[-1] if pairing["game"]]


def play(pairing, people, started=None):
    """Each makes a move, and then the one who comes later in `people` resigns."""
    game, by_id = pairing["game"], {player.id: player for player in people}
    two = [by_id[each] for each in pairing["players"]]
    for player in two:
        if player is not started:
            player.post(f"/games/{game}/start")
    for player in two:
        player.move(player.view(game))
    loser = max(two, key=people.index)
    loser.act(loser.view(game), {"type": "resign"})


@pytest.mark.heavy
def test_an_event_of_five_from_its_form_to_its_podium(new_page, hall):
    ada = Player.account(hall.url)
    page = new_page(ada, device=SMALL_PHONE)
    page.goto("/tournaments")
    page.get_by_role("link", name="New tournament").tap()
    page.get_by_role("textbox", name="Name", exact=True).fill("Club <b>night</b>")
    expect_sound(page)
    path = created(page)
    expect(page.locator("h1")).to_have_text("Club <b>night</b>")
    press(button(page, "Enter the tournament"))
    expect(page.locator("#own")).to_contain_text("You are entered")

    visitor = new_page(device=SMALL_PHONE)
    visitor.goto(page.locator("#link").input_value())
    visitor.get_by_label("Your name").fill("=Ben")
    button(visitor, "Enter the tournament").tap()
    expect(visitor.locator("#own")).to_contain_text("You are entered")
    [token] = [c["value"] for c in visitor.context.cookies() if c["name"] == SESSION_COOKIE]
    ben = Player(hall.url, token)
    ben.id = ben.get("/me")["player"]["id"]
    people = [ada, ben, *(Player.guest(hall.url, name) for name in ("Cat", "Dan", "W" * 50))]
    for player in people[2:]:
        player.post(f"{path}/join")
    expect(page.locator("#standings tbody tr")).to_have_count(5)
    wall = new_page()
    wall.goto(f"{path}/projector")
    expect(wall.locator(".qr-code")).to_be_in_viewport(ratio=1)
    press(button(page, "Start the tournament"))

    for number in (1, 2, 3):
        games = games_of(ada, path, number)
        for shown in (page, wall):
            expect(shown.locator("#progress")).to_have_text(f"Round {number} of 3")
        expect(wall.locator("#boards li")).to_have_count(3)
        [own] = [pairing for pairing in games if ada.id in pairing["players"]]
        expect(page.locator("#own")).to_contain_text(re.compile(r"Press Start within \d:\d\d"))
        press(button(page, "Start"))
        page.wait_for_url(f"**/games/{own['game']}")
        expect(page.locator("#start")).to_have_text("You are ready")
        play(own, people, started=ada)
        expect_board(page)
        expect(page.locator(".fixture")).to_have_text(f"Club <b>night</b> · Round {number}")
        expect(page.locator("#rematch")).to_be_hidden()
        press(page.locator("#to-tournament:not(.is-settling)"))
        page.wait_for_url(EVENT_PATH)
        for pairing in games:
            if pairing is not own:
                play(pairing, people)

    for shown in (page, visitor, wall):
        expect(shown.locator("#podium [data-place='1']")).to_have_text(f"1{ada.name}")
    expect(page.locator("#own")).to_have_text(re.compile("Your place: 1 of 5"))
    expect(page.locator("#standings tr.is-me td").nth(1)).to_have_text("3")
    choose(page, "Cross table")
    expect(page.locator("#chart .cross-result")).to_have_count(15)
    expect(page.locator("#chart .is-me .won")).to_have_count(3)
    for shown in (page, wall):
        expect_sound(shown)
    with page.expect_download() as download:
        press(page.get_by_role("link", name="Standings (CSV)"))
    assert '"\'=Ben"' in download.value.path().read_text()
    page.goto(f"/players/{ada.id}")
    expect(page.locator("#titles")).to_contain_text("1 tournament won")


def test_the_form_refuses_in_its_own_words_and_makes_a_weekly_event(new_page, hall):
    director = Player.account(hall.url)
    refusal = r"status of 400.*/series"
    page = new_page(director, device=SMALL_PHONE, timezone_id="Asia/Tokyo", allow=[refusal])
    page.goto("/tournaments/new")
    rounds, start = page.get_by_label("Number of rounds"), page.get_by_label("Date and time")

    def expect_refusal(words):
        press(button(page, "Create the tournament"))
        expect(page.locator(".problem")).to_contain_text(words)

    expect_refusal("Give the tournament a name.")
    page.get_by_role("textbox", name="Name", exact=True).fill("Weekly")
    for bad in ("0", "51", "2.5", "-1", "four"):
        rounds.fill(bad)
        expect_refusal("The number of rounds must be from 1 to 50, or left empty.")
    expect(rounds).to_be_focused()
    rounds.fill("4")
    choose(page, "At a set time")
    page.get_by_label("Repeat").select_option(label="Every week")
    for bad, words in (
        ("", "Give the whole date and time of the start."),
        ("2001-01-01T20:00", "That date and time have passed."),
        ("2999-01-01T20:00", "The start must be within a year."),
    ):
        start.fill(bad)
        expect_refusal(words)
    day = datetime.now(UTC).date() + timedelta(days=3)
    start.fill(f"{day}T20:00")
    page.locator("[name=format]:checked").evaluate("(radio) => { radio.value = 'ladder'; }")
    expect_refusal("The format must be")
    page.locator("[name=format]:checked").evaluate("(radio) => { radio.value = 'swiss'; }")

    event = director.get(created(page))
    assert event["starts_at_ms"] == datetime.fromisoformat(f"{day}T11:00Z").timestamp() * 1000
    assert (event["rounds"], event["options"]["listed"]) == (4, True)
    press(page.get_by_role("link", name="Season table"))
    expect(page.locator("#schedule")).to_have_text("Every week · 20:00 (Asia/Tokyo)")
    press(button(page, "Stop repeating"))
    press(button(page.get_by_role("dialog"), "Stop repeating"))
    expect(page.locator("#schedule")).to_have_text("It no longer repeats.")


@pytest.mark.heavy
def test_each_of_the_directors_controls(new_page, hall):
    director = Player.account(hall.url)
    people = [Player.guest(hall.url, name) for name in ("Ada", "Ben", "Cat", "Dan", "Eve")]
    path = open_event(director, people, by_hand=True, rounds=3)
    page = new_page(director, device=SMALL_PHONE)
    page.goto(path)
    dialog, boards = page.get_by_role("dialog"), page.locator("#boards li")
    corrections = page.locator("#corrections li")

    def pick(*names):
        for index, name in enumerate(names):
            dialog.get_by_role("combobox").nth(index).select_option(label=name)

    press(button(page, "Add a computer"))
    save(page, "Add")
    expect(page.locator("#standings")).to_contain_text("Computer (step 5)")
    press(button(page, "Remove a player"))
    pick("Computer (step 5)")
    save(page, "Remove")
    expect(page.locator("#standings tbody tr")).to_have_count(5)
    press(button(page, "Start the tournament"))
    press(button(page, "Pair the next round"))
    pick("Eve", "Eve")
    press(button(dialog, "Pair the next round"))
    expect(dialog.locator(".problem")).to_have_text("You have chosen a player twice.")
    pick("Eve", "Ada", "Ben", "Cat")
    save(page, "Pair the next round")
    choose(page, "Games")
    expect(boards).to_have_text([re.compile(p) for p in ("Eve.*Ada", "Ben.*Cat", "Dan.*Bye")])

    press(button(page, "Change a pairing"))
    pick("Cat", "Dan")
    save(page, "Save")
    expect(boards.filter(has_text="Bye")).to_contain_text("Cat")
    [first, _] = games_of(director, path, 1)
    press(button(page, "Extend the round"))
    pick("15 minutes")
    save(page, "Extend the round")
    assert games_of(director, path, 1)[0]["start_by_ms"] >= first["start_by_ms"] + 900_000

    press(button(page, "Enter or correct the result of board 1"))
    dialog.get_by_role("spinbutton", name="Eve").fill("410")
    press(button(dialog, "Save"))
    expect(dialog.locator(".problem")).to_contain_text("Give both scores")
    expect_sound(page)
    dialog.get_by_role("spinbutton", name="Ada").fill("-3")
    save(page, "Save")
    expect(boards.first).to_have_text(re.compile("Eve.*410Ada.*\u22123Entered"))
    press(button(page, "Enter or correct the result of board 1"))
    pick("Both forfeit")
    save(page, "Save")
    expect(boards.first.locator(".is-winner")).to_have_count(0)
    expect(corrections.first).to_contain_text("corrected")

    press(button(page, "End early"))
    save(page, "End early")
    expect(page.locator("#progress")).to_contain_text("Ended early")
    expect(corrections).to_have_count(len(director.get(path)["corrections"]))
    expect_sound(page)


@pytest.mark.heavy
def test_a_watcher_follows_a_knockout_and_a_player_forfeits_from_the_table(new_page, hall):
    director = Player.account(hall.url)
    people = [Player.guest(hall.url, name) for name in ("Ada", "Ben", "Cat")]
    path = open_event(director, people, format="knockout")
    director.post(f"{path}/start")
    page = new_page(device=SMALL_PHONE)
    page.goto(path)
    expect(page.locator("#director, #own:visible, #enter:visible")).to_have_count(0)
    choose(page, "Bracket")
    expect(page.locator(".match.is-open")).to_have_count(1)
    [pairing] = games_of(director, path, 1)
    game, by_id = pairing["game"], {player.id: player for player in people}
    first, second = (by_id[each] for each in pairing["players"])
    for player in (first, second):
        player.post(f"/games/{game}/start")
    score = first.move(first.view(game))["seats"][0]["score"]
    expect(page.locator(f"a[href='/games/{game}'] .points")).to_have_text([str(score), "0"])
    second.act(second.view(game), {"type": "resign"})
    expect(page.locator(".match.is-open")).to_have_count(0)
    expect_sound(page)

    [final] = games_of(director, path, 2)
    own = new_page(first, device=SMALL_PHONE)
    own.goto(f"/games/{final['game']}")
    expect(own.locator("#start-by")).to_contain_text("to press Start")
    press(button(own, "Forfeit the game"))
    press(button(own.get_by_role("dialog"), "Forfeit the game"))
    own.wait_for_url(EVENT_PATH)
    expect(own.locator("#own")).to_contain_text("Your place: 2 of 3")
    expect(page.locator("#podium li")).to_have_count(3)


def test_entering_late_withdrawing_and_returning(new_page, hall):
    director = Player.account(hall.url)
    path = open_event(director, [Player.guest(hall.url) for _ in range(2)], rounds=3)
    director.post(f"{path}/start")
    page = new_page(Player.account(hall.url), device=SMALL_PHONE)
    page.goto(path)
    expect(page.locator("#enter")).to_contain_text("You would play from the next round.")
    press(button(page, "Enter the tournament"))
    press(button(page, "Withdraw"))
    save(page, "Withdraw")
    expect(page.locator("#standings .is-me")).to_contain_text("Withdrawn")
    press(button(page, "Return to the tournament"))
    expect(page.locator("#own-title")).to_have_text("You are entered")
