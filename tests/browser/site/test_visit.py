"""The tests' own browser, which any test may leave in the middle of a navigation."""

import pytest

from tests.support.browser import Visit


@pytest.mark.parametrize("stage", ["request", "response", "framenavigated", "domcontentloaded"])
def test_a_visit_closes_while_its_page_is_navigating(browser, hall, stage):
    visit = Visit(browser, hall.url)
    visit.page.goto("/lobby")
    with visit.page.expect_event(stage):
        visit.page.evaluate("setTimeout(() => location.assign('/games'))")
    visit.close()
    assert visit.context not in browser.contexts
