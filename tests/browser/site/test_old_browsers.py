"""What stands in for features that the oldest browsers lack, and the notice for older ones."""

import time

from playwright.sync_api import expect

from tests.support.browser import PHONE

ASK = """async () => {
  const { confirmDialog } = await import("/static/js/lib/dialog.js");
  window.answers = [];
  const ask = async () => answers.push(await confirmDialog({ title: "Sure?", action: "Yes" }));
  document.querySelector("main").addEventListener("click", ask);
}"""


def tap_twice(page, x, y):
    """The touches carry their own times, so a slow machine cannot part them."""
    devtools, start = page.context.new_cdp_session(page), time.time()
    for delay in (0, 0.3):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + delay}
            devtools.send("Input.dispatchTouchEvent", touch)
        time.sleep(0.3)


def test_a_tap_outside_closes_a_dialog_but_half_a_double_tap_does_nothing(new_page):
    page = new_page(device=PHONE, reduced_motion="reduce")
    page.goto("/credits")
    page.evaluate(ASK)
    dialog, outside = page.locator("dialog:not(.is-settling)"), (4, 200)

    tap_twice(page, *outside)
    expect(dialog).to_be_visible()
    yes = dialog.get_by_role("button", name="Yes").bounding_box()
    tap_twice(page, *outside)
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate("answers") == [False]

    page.evaluate("for (const link of document.querySelectorAll('main a')) link.replaceWith('')")
    tap_twice(page, yes["x"] + 20, yes["y"] + 20)
    expect(dialog).to_be_visible()
    assert page.evaluate("answers") == [False]


def test_the_menu_needs_no_popover(new_page):
    page = new_page(device=PHONE)
    page.goto("/credits")
    menu, button = page.locator("#site-nav"), page.get_by_role("button", name="Menu")
    expect(page.locator("[popover], #old-browser:visible")).to_have_count(0)
    for close in (lambda: page.touchscreen.tap(20, 600), lambda: page.keyboard.press("Escape")):
        button.tap()
        expect(menu).to_be_visible()
        close()
        expect(menu).to_be_hidden()
        expect(button).to_have_attribute("aria-expanded", "false")


def test_an_older_browser_gets_a_notice_without_modules(new_page):
    page = new_page()
    page.add_init_script("delete Array.prototype.toSorted")
    page.route(
        lambda url: url.endswith(".js") and "old-browser" not in url,
        lambda route: route.fulfill(content_type="text/javascript", body=""),
    )
    page.goto("/")
    expect(page.get_by_role("alert").filter(has_text="too old")).to_contain_text("Safari 16")
