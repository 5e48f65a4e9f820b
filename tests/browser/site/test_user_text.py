"""Names and chat stay text, under a Content-Security-Policy that would catch a slip."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import open_table, win_by_resignation
from tests.support.api import PASSWORD, Player
from tests.support.browser import SMALL_PHONE, overflows

MARKUP = '"></script><img src=x onerror=alert(1)>'
EMOJI = "Zoë 👩‍👩‍👧 🎲 &amp; {{7*7}}"
RIGHT_TO_LEFT = "مريم שלום \u202eabc"


def member(hall, text):
    name = f"{text} {uuid.uuid4().hex[:6]}"
    reply = Player(hall.url).post("/accounts", name=name, password=PASSWORD)
    player = Player(hall.url, reply["token"])
    player.id, player.name = reply["player"]["id"], name
    return player


def expect_as_text(page, within, *texts):
    for text in texts:
        expect(page.locator(within).locator("bdi", has_text=text).first).to_have_text(text)
    assert page.locator("main img, .site-nav img").count() == 0
    assert not overflows(page)


def test_odd_names_and_chat_show_as_written_on_every_page(new_page, hall):
    players = host, *others = [member(hall, text) for text in (MARKUP, EMOJI, RIGHT_TO_LEFT)]
    names = [player.name for player in players]
    for other in others:
        win_by_resignation(host, other, rules="literati", rated=True)
    game = open_table(host, opponents=["open"] * 3, listed=True)
    page = new_page(host, device=SMALL_PHONE)

    page.goto(f"/games/{game}")
    for other in others:
        other.post(f"/games/{game}/join")
        other.post(f"/games/{game}/chat", text=other.name)
    for text in (MARKUP, "W" * 500):
        page.get_by_label("Message").fill(text)
        page.keyboard.press("Enter")
    expect_as_text(page, "#chat", MARKUP, "W" * 500, *names[1:])
    expect_as_text(page, "#seats", *names)
    expect_as_text(page, "h1", host.name)
    assert host.name in page.locator("meta[property='og:title']").get_attribute("content")

    page.goto("/lobby")
    expect_as_text(page, "#tables", *names[1:])
    host.send("PUT", f"/me/relations/{others[1].id}", json={"relation": "muted"})
    for path, shown in {
        "/games": names[1:],
        "/leaderboard/literati": names,
        f"/players/{host.id}": names,
        "/account": [host.name, others[1].name],
    }.items():
        page.goto(path)
        expect_as_text(page, "main", *shown)

    stranger = new_page(device=SMALL_PHONE)
    stranger.goto(f"/players/{host.id}")
    stranger.get_by_role("link", name="Invite to a game").tap()
    expect_as_text(stranger, "#opponents", host.name)


def test_a_right_to_left_name_does_not_turn_the_words_around_it(new_page, hall):
    host = Player.guest(hall.url, RIGHT_TO_LEFT)
    page = new_page(host)
    page.goto(f"/games/{open_table(host)}")
    lefts = page.locator("#known-as .person").evaluate(
        """(name) => [[name.previousSibling, 0], [name.previousSibling, 6], [name.nextSibling, 0]]
            .map(([text, at]) => {
                const range = new Range();
                range.setStart(text, at);
                range.setEnd(text, at + 1);
                return range.getBoundingClientRect().left;
            })"""
    )
    assert lefts[0] < lefts[1] < lefts[2]


@pytest.mark.parametrize(
    "markup", ['<img src="data:," onerror="window.ran = true">', '<p style="color: red">']
)
def test_the_policy_stops_inline_script_and_style(new_page, markup):
    page = new_page(allow=["Content Security Policy"])
    page.goto("/credits")
    page.evaluate(
        """(markup) => new Promise((resolve) => {
            document.addEventListener("securitypolicyviolation", (e) => resolve(e.disposition));
            document.body.insertAdjacentHTML("beforeend", markup);
        }).then((disposition) => { window.disposition = disposition; })""",
        markup,
    )
    assert page.evaluate("[window.disposition, window.ran ?? false]") == ["enforce", False]
