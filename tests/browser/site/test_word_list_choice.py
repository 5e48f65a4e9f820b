"""Which word list the pages offer, and what the rules say of each."""

from playwright.sync_api import expect

from lexicon_svc.bundled import summaries
from tests.browser.site.steps import opened_game
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows

CHOICE = "select[name=words]"


def test_the_home_page_offers_the_visitors_language_and_remembers_their_choice(new_page, hall):
    page = new_page(locale="de-AT", device=SMALL_PHONE)
    page.goto("/")
    expect(page.locator(CHOICE)).to_have_value("de")
    page.select_option(CHOICE, "es")
    page.locator("[data-rules=letterpress][data-opponent=friend]").click()
    assert opened_game(page, hall)["options"]["words"] == "es"
    for path in ("/", "/lobby", "/new"):
        page.goto(path)
        expect(page.locator(CHOICE)).to_have_value("es")


def test_a_remembered_list_that_is_gone_is_passed_over(new_page, hall):
    page = new_page()
    page.context.add_cookies([{"name": "letterhall_words", "value": "gone", "url": hall.url}])
    page.goto("/?words=nor-this")
    expect(page.locator(CHOICE)).to_have_value("standard")


def test_the_lobby_pairs_people_in_their_list(new_page, hall):
    page = new_page()
    page.goto("/lobby")
    page.get_by_label("Word list").select_option(label="French")
    page.get_by_role("group", name="Literati").get_by_role("button", name="Club").click()
    assert opened_game(page, hall)["options"]["words"] == "fr"
    expect(page.get_by_text("Word list: French")).to_be_visible()
    page.get_by_role("link", name="How to play").click()
    expect(page.locator(".word-lists [aria-current]")).to_have_text("French")


def test_the_rules_show_a_lists_tiles_short_words_and_credits(new_page):
    page, german = new_page(device=SMALL_PHONE), summaries()["de"]
    page.goto("/rules/letterio")
    page.get_by_role("link", name="German").click()
    row = page.get_by_role("row").filter(has_text="Ö")
    expect(row.get_by_role("rowheader")).to_have_text(str(german["tiles"]["letterio_values"]["Ö"]))
    expect(page.locator(".two-letter-words")).to_have_text(" ".join(german["two_letter_words"]))
    expect(page.locator("#tiles")).to_contain_text("Markus Enzenberger")
    assert (overflows(page), accessibility_faults(page)) == (False, [])

    page.get_by_role("link", name="Letterpress").click()
    expect(page.locator(".pieces li")).to_have_count(29)
    page.get_by_role("link", name="Play Letterpress").click()
    expect(page.locator(CHOICE)).to_have_value("de")
