"""The figures that the rules pages draw from the rule sets, against those of the games' rules."""

import re

import pytest
from playwright.sync_api import expect

from letterhall.rules import LETTERIO, LITERATI
from letterhall_web.pages.diagrams import crossword_lesson


def tile_table(page):
    rows = page.locator(".tile-table tbody tr").evaluate_all(
        """(rows) => rows.map((row) => [
            row.cells[0].textContent,
            [...row.querySelectorAll("li")].map((tile) =>
                tile.firstChild.firstChild.textContent
                + (tile.querySelector("small")?.textContent.slice(1) ?? "")),
        ])"""
    )
    return {int(points): " ".join(sorted(tiles)) for points, tiles in rows}


def test_letterio_shows_counts_values_and_three_boards(new_page):
    page = new_page()
    page.goto("/rules/letterio")
    table = tile_table(page)
    assert (table[0], table[1], table[10]) == ("blank2", "A7 E12 I6 N7 O9 T9", "Q1")
    assert sum(map(int, re.findall(r"\d+", " ".join(table.values())))) == 105
    expect(page.get_by_text("worth 40 more")).to_be_visible()
    opening = page.locator("figure").first
    expect(opening.locator(".tag")).to_have_text("DW")
    expect(opening).to_contain_text("(2 + 1 + 2 + 2) × 2 = 14")
    expect(page.get_by_role("img", name="The bonus squares")).to_have_count(3)


def test_literati_shows_values_but_no_counts(new_page):
    page = new_page()
    page.goto("/rules/literati")
    table = tile_table(page)
    assert [table[points] for points in (2, 3, 4, 5)] == ["B H P", "F K Y", "V W", "J Q X Z"]
    expect(page.get_by_text("worth 35 more")).to_be_visible()


def test_the_letterpress_pictures_show_what_their_captions_say(new_page):
    page = new_page()
    page.goto("/rules/letterpress")
    _, blue, red = page.locator("figure").all()
    expect(blue.locator(".blocked")).to_have_text(["C", "A"])
    expect(red.locator("[data-seat='1']")).to_have_text(["R", "N", "K"])
    expect(red.locator(".blocked")).to_have_text(["C"])


@pytest.mark.parametrize("rules", [LETTERIO, LITERATI])
def test_each_examples_working_adds_up_to_its_score(rules):
    for step in crossword_lesson(rules):
        totals = []
        for line in step.sums:
            working, total = line.partition(": ")[2].split("=")
            assert eval(working.replace("×", "*")) == int(total)
            totals.append(int(total))
        assert sum(totals) == step.outcome.score


def test_the_credits_name_each_source_of_data(new_page):
    page = new_page()
    page.goto("/rules")
    page.get_by_role("link", name="credits", exact=True).click()
    for source in (
        "ENABLE",
        "VarCon",
        "WordNet",
        "FrequencyWords",
        "OpenSubtitles",
        "cuss",
        "OpenTaal",
    ):
        expect(page.get_by_role("main")).to_contain_text(source)
