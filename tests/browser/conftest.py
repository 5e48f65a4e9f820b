"""Pages in a real browser. An error that a page logs or throws fails its test."""

import pytest

from tests.support.browser import NoChromium, Visit, chromium


# Not for the whole session: Playwright keeps an event loop running, which breaks `asyncio.run`.
@pytest.fixture(scope="package")
def browser():
    try:
        with chromium() as running:
            yield running
    except NoChromium as reason:
        pytest.skip(str(reason))


@pytest.fixture
def new_page(browser, hall):
    """`new_page(player=None, device=DESKTOP, theme="light", allow=(), url=hall.url, **options)`.

    Each call is another person's browser. `allow` holds patterns of errors that the test provokes,
    such as "status of 422". Other options are those of Playwright's `new_context`.
    """
    visits = []

    def new_page(player=None, *, allow=(), url=None, **options):
        visit = Visit(browser, url or (player or hall).url, player, **options)
        visits.append((visit, allow))
        return visit.page

    yield new_page
    errors = [error for visit, allow in visits for error in visit.errors_but(allow)]
    for visit, _ in visits:
        visit.close()
    assert errors == []
