"""The tests' own browser, which any test may leave in the middle of a navigation."""

import time

import pytest

from tests.support.browser import Visit


@pytest.mark.parametrize("delay_ms", range(10, 90, 10))
def test_a_visit_closes_while_its_page_is_navigating(browser, hall, delay_ms):
    visit = Visit(browser, hall.url)
    visit.page.goto("/lobby")
    visit.page.evaluate("setTimeout(() => location.assign('/games'))")
    time.sleep(delay_ms / 1000)
    visit.close()
    assert visit.context not in browser.contexts
