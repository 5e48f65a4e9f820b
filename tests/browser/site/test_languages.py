"""Every text of every page comes from the catalogue, and German fits a small phone."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.game.moves import own_turn
from tests.browser.site.steps import expect_board, give_turn, open_table, win_by_resignation
from tests.browser.site.test_tournaments import games_of, open_event
from tests.support.api import PASSWORD, Player, start_game
from tests.support.browser import SMALL_PHONE
from tests.support.clipping import clipped_on_page
from tests.support.processes import Hall, letterhall
from tests.support.pseudo_language import TAG, untranslated, write_pseudo_language

pytestmark = pytest.mark.heavy

ADMIN_PAGES = ("hall", "family", "invitations", "members", "reports", "games", "log")


@pytest.fixture(scope="module")
def translated(tmp_path_factory, with_ai_cache):
    folder = with_ai_cache(tmp_path_factory.mktemp("languages") / "data").parent
    write_pseudo_language(folder)
    with Hall(folder, "--no-rate-limits", translations=folder) as hall:
        yield hall


@pytest.fixture(scope="module")
def url(translated):
    return translated.url


@pytest.fixture(scope="module")
def people(url):
    """Two members and a guest, with no English in their names."""
    members = [Player(url)._become("/accounts", name=n, password=PASSWORD) for n in ("一", "二")]
    return *members, Player.guest(url, "三")


@pytest.fixture(scope="module")
def warden(translated):
    account = Player(translated.url)._become("/accounts", name="七", password=PASSWORD)
    letterhall("accounts", "promote", account.name, data_dir=translated.data_dir).check_returncode()
    return account


class Walk:
    """Gathers the faults that `find` sees, with the place where each was first seen."""

    def __init__(self, page, find):
        self.page, self.find, self.missed = page, find, {}

    def look(self):
        for text in self.find(self.page):
            self.missed.setdefault(text, self.page.url)

    def visit(self, *paths):
        for path in paths:
            self.page.goto(path)
            self.look()

    def press(self, selector, shows):
        self.page.locator(f"{selector}:not(.is-settling)").locator("visible=true").first.press(
            "Enter"
        )
        expect(self.page.locator(shows).locator("visible=true").first).to_be_visible()
        self.look()

    def unfold(self):
        self.page.locator("details").evaluate_all("(all) => all.forEach((one) => one.open = true)")
        self.look()

    def dialog(self, selector):
        self.press(selector, "dialog[open]")
        self.page.keyboard.press("Escape")
        expect(self.page.locator("dialog[open]")).to_have_count(0)

    def game(self, game, suffix=""):
        self.page.goto(f"/games/{game}{suffix}")
        expect_board(self.page)
        self.look()


@pytest.fixture(params=["nothing left in English", "German whole at 360 px"])
def walk(new_page, url, request):
    is_german = request.param.startswith("German")
    reader = {"locale": "de", "device": SMALL_PHONE} if is_german else {"locale": TAG}

    def walk(player=None):
        refusals = [r"status of 4\d\d"]
        page = new_page(player, url=url, reduced_motion="reduce", allow=refusals, **reader)
        return Walk(page, clipped_on_page if is_german else untranslated)

    return walk


def test_the_walk_finds_english(new_page, url):
    page = new_page(url=url, locale=TAG)
    page.goto("/credits")
    page.locator("h1").evaluate("(h1) => { h1.append('Text'); h1.title = 'Title'; }")
    assert untranslated(page) == {"Text", "Title"}


def test_a_strangers_pages(walk, people):
    ada, ben, _ = people
    kept, closed = open_table(ada, rated=True), open_table(ada)
    ada.post(f"/games/{kept}/invite", name=ben.name)
    ada.post(f"/games/{closed}/leave")
    stranger = walk()
    stranger.visit("/", "/games", "/lobby", "/register", "/credits", "/offline", "/nowhere")
    stranger.visit("/rules", "/rules/letterio", "/rules/literati", "/rules/letterpress")
    stranger.visit("/rules/classic")
    stranger.visit("/rules?words=de", "/rules/letterio?words=nl", "/join/none", "/tournaments")
    stranger.visit("/leaderboard/literati", "/games/none", f"/games/{kept}", f"/games/{closed}")
    stranger.visit("/sign-in")
    page = stranger.page
    page.fill("[name=name]", ada.name)
    page.fill("#password", "not the password")
    stranger.press("#password", ".problem")
    page.fill("[name=name]", "\u200b")
    page.locator("#credentials").evaluate("(form) => form.dataset.call = '/accounts'")
    stranger.press("#password", ".problem")
    assert stranger.missed == {}


def test_a_members_pages(walk, people):
    ada, ben, guest = people
    win_by_resignation(ada, ben, rated=True)
    running = start_game(ada, guest, listed=True, clock={"turn_seconds": 86400})
    give_turn(running, guest, ada)
    give_turn(running, ada, guest)
    start_game(ada, computers=["relaxed"])
    matched = start_game(ada, computers=["matched"])
    ada.move(own_turn(ada, matched))
    ada.act(own_turn(ada, matched), {"type": "resign"})
    table = open_table(ada, "letterpress", ["open", "open", "local", "matched"], listed=True)
    guest.post(f"/games/{table}/join")
    for game in (running, table):
        guest.post(f"/games/{game}/chat", text="四")
    member = walk(ada)
    page = member.page
    member.visit("/", "/lobby", "/games", "/leaderboard/letterio", f"/players/{ada.id}")
    member.visit("/people", f"/players/{ben.id}", f"/players/{guest.id}", f"/games/{table}")
    for control in ("#seats button.person", "[data-key=sliders-1]", "#add-seat", "#change-options"):
        member.dialog(control)
    page.click("#by-name summary")
    page.fill("#invite input", "五")
    member.press("#invite input", "#invite .problem")

    member.visit("/new?rules=letterpress")
    page.click("#more-options summary")
    page.check("[name=clock][value=turn]")
    page.fill("#turn", "9")
    member.press("#create", ".problem")

    member.visit("/notices", "/account")
    member.unfold()
    member.dialog("#become-bot")
    page.fill("#delete-account [name=password]", "wrong")
    member.dialog("#delete-account [name=password]")
    visitor = walk(guest)
    visitor.visit("/account")
    visitor.dialog("#sign-out")
    assert member.missed | visitor.missed == {}


@pytest.mark.parametrize("rules", ["letterio", "letterpress"])
def test_a_game_and_its_review(walk, people, rules):
    ada, _, guest = people
    game = start_game(ada, guest, rules=rules, challenge="strict", clock={"turn_seconds": 86400})
    give_turn(game, guest, ada)
    give_turn(game, ada, guest)
    player = walk(ada)
    player.game(game)
    if rules == "letterio":
        player.dialog("#swap")
    if player.page.locator("#show-keys").is_visible():
        player.dialog("#show-keys")
    else:
        player.press("[data-toggles=panel]", "#resign")
    player.dialog("#resign")
    ada.act(ada.view(game), {"type": "challenge"})
    guest.move(guest.view(game))
    player.game(game)
    guest.act(guest.view(game), {"type": "resign"})
    expect(player.page.locator("#review")).to_be_visible()
    player.look()

    player.game(game, "/review")
    expect(player.page.locator("#progress")).to_be_hidden()
    player.look()
    player.page.locator("#first").press("Enter")
    player.look()
    player.press("#try-again", "#answer")

    player.game(start_game(ada, rules=rules, computers=["relaxed"]))
    assert player.missed == {}


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_a_tournaments_pages(walk, people, kind):
    ada = people[0]
    path = open_event(ada, people, name="六", format=kind)
    director = walk(ada)
    director.visit(path)
    director.dialog("#computer")
    director.press("#start-event", "#extend")
    for control in ("#extend", "#remove", "#end"):
        director.dialog(control)
    director.page.check("[name=view][value=games]")
    director.look()
    director.dialog("#boards button:not(.person)")
    [pairing] = games_of(ada, path, 1)
    ada.post(f"{path}/result", round=1, board=pairing["board"], scores=[412, 398])
    ada.post(f"{path}/end")
    expect(director.page.locator("#podium")).to_be_visible()
    for view in ("standings", "games", "chart"):
        director.page.check(f"[name=view][value={view}]")
        director.look()
    director.visit(f"{path}/projector", "/tournaments", f"/players/{ada.id}")
    assert director.missed == {}


def test_an_organisers_pages(walk, people):
    ada = people[0]
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat(timespec="minutes")
    plan = {"name": "六", "rules": "literati", "format": "round_robin", "starts_at": tomorrow}
    series = ada.post("/series", **plan, every_days=7)
    organiser = walk(ada)
    organiser.visit(f"/series/{series['id']}", "/tournaments", "/tournaments/new")
    organiser.unfold()
    assert organiser.missed == {}


def test_an_administrators_pages(walk, people, warden):
    _, ben, guest = people
    rude = Player.guest(warden.url, "八")
    game = start_game(guest, rude)
    rude.post(f"/games/{game}/chat", text="九")
    guest.post("/reports", player_id=rude.id, reason="十", game_id=game)
    invite = warden.post("/invites", label="十")["invite"]
    warden.send("PUT", f"/admin/members/{rude.id}/silence", json={"seconds": 3600, "reason": "十"})
    report = warden.get("/admin/reports")["reports"][0]

    desk = walk(warden)
    desk.visit("/", "/admin", f"/admin/reports/{report['id']}")
    desk.visit(*(f"/admin/{page}" for page in ADMIN_PAGES))
    for member in (rude, ben):
        desk.visit(f"/admin/members/{member.id}")
        desk.unfold()
    silenced, invited = walk(rude), walk()
    silenced.visit("/games")
    invited.visit(f"/join/{invite['code']}")
    assert desk.missed | silenced.missed | invited.missed == {}


def test_the_pages_for_study(walk, people):
    early = Player(people[1].url)
    early.tries = 30  # Whoever asks first waits for the day's puzzle to be made.
    early.get("/puzzles/daily/letterio")
    student = walk(people[1])
    student.visit("/analysis", "/analysis/classic/setup", "/rules/classic", "/practice")
    for path in ("/analysis/classic?racks=RETAINS&scores=0_0", "/puzzles/letterio?words=standard"):
        student.page.goto(path)
        expect_board(student.page)
        student.look()
    assert student.missed == {}


def test_a_reader_chooses_a_language_and_it_is_kept(new_page, url, people):
    page = new_page(people[0], url=url, locale="en-GB")
    page.goto("/new?rules=literati")
    page.get_by_role("link", name="Nederlands").click()
    expect(page).to_have_url("/new?rules=literati")
    page.goto("/games")
    assert untranslated(page) == set()
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_have_text("My games")
