"""The daily puzzle, from the home page to a shared result."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Player
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.puzzles import lesser_words

pytestmark = pytest.mark.heavy


def test_a_stranger_misses_solves_and_shares_on_a_phone(start_hall, new_page):
    # Its own hall, so that the crowd is known.
    hall = start_hall("--no-rate-limits")
    page, replies = new_page(url=hall.url, device=SMALL_PHONE, allow=["status of 503"]), []
    page.goto("/")
    page.locator('a[href="/puzzles/letterpress"]').tap()
    expect(page.locator("#remainder")).to_have_text("4 tries left", timeout=120_000)
    shown = page.locator("#puzzle").evaluate("(data) => JSON.parse(data.textContent)")
    spy = Player.guest(hall.url, "Ben")
    puzzle = spy.post(f"/puzzles/{shown['id']}/give-up")
    answer = puzzle["answer"]

    def send(action):
        for cell in action["cells"]:
            page.locator(f'#board [data-at="{cell}"]').tap()
        with page.expect_response("**/tries") as reply:
            page.locator("#play").tap()
        replies.append(reply.value.text())

    send(*lesser_words(puzzle, 1))
    expect(page.locator("#remainder")).to_have_text("3 tries left")
    page.goto(f"/puzzles/letterpress?day={shown['day']}")
    expect(page.locator("#try-list li")).to_have_count(1)
    assert f'"{answer["word"]}"' not in page.content() + replies[0]

    send(answer["action"])
    expect(page.locator("#headline")).to_have_text("Solved!")
    expect(page.locator("#crowd-list [aria-current]")).to_have_text("2 tries1 · 50%")
    page.locator("#share-result").tap()
    shared = page.locator("#result-text").input_value()
    heading, miss, hit, link = shared.split("\n")
    assert (heading, hit) == (f"Letterpress {shown['day']} 2/4", "🟩" * 5)
    assert set(miss) <= set("🟨⬜")
    assert link == f"{hall.url}/puzzles/letterpress?words=standard&day={shown['day']}"
    assert not overflows(page)
    assert accessibility_faults(page) == []
