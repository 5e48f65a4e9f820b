"""Each page and dialog: no axe-core violation in either theme, and no sideways scrolling."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.browser.site.steps import button, give_turn, open_table, win_by_resignation
from tests.support.api import Player, start_game
from tests.support.browser import DESKTOP, SMALL_PHONE, TABLET, accessibility_faults, overflows

pytestmark = pytest.mark.heavy

STRANGERS_PAGES = [
    "/",
    "/games",
    "/games/{open}",
    "/games/{rated}",
    "/games/{closed}",
    "/sign-in",
    "/register",
    "/rules",
    "/rules/letterio",
    "/rules/literati",
    "/rules/letterpress",
    "/credits",
    "/analysis",
    "/offline",
    "/nowhere",
]
MEMBERS_PAGES = [
    "/",
    "/lobby",
    "/games",
    "/games/{hosted}",
    "/people",
    "/analysis",
    "/analysis/classic/setup",
    "/analysis/letterpress/setup",
    "/tournaments",
    "/series/{series}",
    "/players/{member}",
    "/leaderboard/letterpress",
]


@pytest.fixture(scope="module")
def regular(hall):
    """A member with something in every list, and the ids that the pages' paths need."""
    member, *others = (Player.account(hall.url) for _ in range(3))
    win_by_resignation(member, others[0], rules="letterpress", rated=True)
    win_by_resignation(others[1], member, rules="letterpress", rated=True)
    give_turn(start_game(member, others[0], listed=True), member, others[0])
    hosted = open_table(member, "letterpress", ["open", "open", "relaxed"], listed=True)
    others[0].post(f"/games/{hosted}/join")
    others[0].post(f"/games/{hosted}/start")
    for player in (member, others[0]):
        player.post(f"/games/{hosted}/chat", text="Hello")
    member.send("PUT", f"/me/relations/{others[1].id}", json={"relation": "blocked"})
    closed = open_table(others[0])
    others[0].post(f"/games/{closed}/leave")
    first = (datetime.now(UTC) + timedelta(days=2)).isoformat()
    weekly = {"name": "Club night", "rules": "letterio", "format": "swiss", "every_days": 7}
    ids = {
        "series": member.post("/series", **weekly, starts_at=first)["id"],
        "member": member.id,
        "hosted": hosted,
        "closed": closed,
        "open": open_table(others[0], listed=True),
        "rated": open_table(others[0], rated=True),
    }
    return SimpleNamespace(player=member, ids=ids)


def faults_of(page):
    """axe-core runs at the page's own size; the widths are tried after it."""
    faults, own_size = accessibility_faults(page), page.viewport_size
    for size in [device["viewport"] for device in (SMALL_PHONE, TABLET, DESKTOP)]:
        page.set_viewport_size(size)
        if overflows(page):
            faults.append(f"wider than {size['width']}")
    page.set_viewport_size(own_size)
    return [f"{page.url}: {fault}" for fault in faults]


def tour(page, paths, ids):
    faults = []
    for path in paths:
        page.goto(path.format(**ids))
        faults += faults_of(page)
    return faults


def test_a_strangers_pages(new_page, regular):
    page = new_page(device=SMALL_PHONE, allow=[r"status of 404.*/nowhere"])
    assert tour(page, STRANGERS_PAGES, regular.ids) == []


def test_a_members_pages(new_page, regular):
    assert tour(new_page(regular.player), MEMBERS_PAGES, regular.ids) == []


def test_folds_dialogs_and_the_menu(new_page, hall, regular):
    page = new_page(regular.player, device=SMALL_PHONE)
    page.goto("/new?rules=letterpress")
    page.get_by_text("More options").tap()
    for choice in ("Draw one", "After set rounds", "Per game"):
        page.get_by_role("radio", name=choice).check()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    faults = faults_of(page)
    button(page, "Add a seat").tap()
    page.get_by_role("dialog").wait_for()
    faults += faults_of(page)

    page.goto(f"/games/{regular.ids['hosted']}")
    button(page, "Options").tap()
    faults += faults_of(page)

    page.goto("/account")
    page.locator("details").evaluate_all("(folds) => folds.forEach((fold) => fold.open = true)")
    faults += faults_of(page)

    guest = new_page(Player.guest(hall.url), device=SMALL_PHONE)
    guest.goto("/account")
    button(guest, "Menu").tap()
    assert faults + faults_of(guest) == []


def test_the_check_can_fail_in_each_theme(new_page):
    page = new_page()
    page.goto("/offline")
    page.locator("h1").evaluate("(heading) => heading.style.color = '#222'")
    page.locator(".lead").evaluate("(lead) => lead.style.color = '#ddd'")
    found = [fault.split(":")[:2] for fault in accessibility_faults(page)]
    assert found == [["light", " color-contrast at p"], ["dark", " color-contrast at h1"]]
