"""Each name is whole, says whether it is a guest's or a bot's, and can be muted or blocked."""

from playwright.sync_api import expect

from tests.browser.site.steps import button, game_row, open_table, win_by_resignation
from tests.support.api import Player

NARROWEST = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


def relations(player):
    return {each["player"]["id"]: each["relation"] for each in player.get("/me")["relations"]}


def cut_names(page):
    names = page.locator("main bdi").locator("visible=true")
    expect(names.first).to_be_visible()
    return names.evaluate_all(
        """(names) => names.filter((name) => name.scrollWidth > name.clientWidth + 1
            || name.getBoundingClientRect().right > 320).map((name) => name.textContent)"""
    )


def test_names_are_whole_and_marked_on_the_narrowest_phone(new_page, hall):
    member, bot = Player.account(hall.url), Player.account(hall.url)
    bot.send("PATCH", "/me", json={"bot": True})
    win_by_resignation(member, bot, rules="letterpress", rated=True)
    guests = [Player.guest(hall.url, name) for name in ("Computer (master)", member.name, "W" * 50)]
    game = open_table(member, "letterpress", [*["open"] * 4, "master"], listed=True)
    own_table = open_table(guests[0], listed=True)
    for player in (*guests, bot):
        player.post(f"/games/{game}/join")
        player.post(f"/games/{game}/start")
        player.post(f"/games/{game}/chat", text="Hello")
    page = new_page(member, device=NARROWEST)

    page.goto(f"/games/{game}")
    for place in ("#seats", "#chat"):
        expect(page.locator(f"{place} .person-mark")).to_have_text(["Guest"] * 3 + ["Bot"])
    assert cut_names(page) == []
    for path in ("/games", "/leaderboard/letterpress", f"/players/{guests[2].id}", "/lobby"):
        page.goto(path)
        assert cut_names(page) == [], path
    expect(game_row(page, "tables", own_table).locator(".person-mark")).to_have_text("Guest")


def test_someone_who_never_chats_is_muted_then_blocked_then_forgiven(new_page, hall):
    ada, ben = Player.account(hall.url), Player.account(hall.url)
    win_by_resignation(ada, ben, rules="literati", rated=True)
    page = new_page(ada, reduced_motion="reduce")
    for path, control, choice, left in (
        ("/games", "Profile, star, mute, block or report", "Mute", {ben.id: "muted"}),
        ("/leaderboard/literati", ben.name, "Block", {ben.id: "blocked"}),
        (f"/players/{ben.id}", ben.name, "Unblock", {}),
    ):
        page.goto(path)
        expect(button(page, ada.name)).to_have_count(0)
        button(page, control).click()
        button(page, choice).click()
        expect(page.locator("#toast")).to_contain_text(ben.name)
        assert relations(ada) == left
