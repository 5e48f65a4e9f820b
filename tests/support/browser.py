"""Real Chromium, for the browser tests and for the tools that draw pictures."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from letterhall_web.credentials import SESSION_COOKIE
from tests.support.tools import ROOT
from tests.support.waiting import wait_until

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 30_000
# The headless shell says "denied" here, whatever has been granted.
_NOTIFICATIONS_GRANTED = """if (window.Notification)
    Object.defineProperty(Notification, "permission", { value: "granted", configurable: true })"""


def _device(width, height, *, touch):
    return {"viewport": {"width": width, "height": height}, "has_touch": touch, "is_mobile": touch}


SMALL_PHONE = _device(360, 640, touch=True)
PHONE = _device(390, 844, touch=True)
TABLET = _device(768, 1024, touch=True)
DESKTOP = _device(1440, 900, touch=False)


class NoChromium(Exception):
    pass


def launch_options():
    """For the browser that CHROMIUM names, or else the first one on PATH.

    The headless shell is the same engine without a window, which takes most of a test's time.
    """
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (first, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        raise NoChromium("chromium is not installed")
    return {"executable_path": path, "args": ["--disable-gpu"]}


@contextmanager
def chromium():
    options = launch_options()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**options)
        yield browser
        browser.close()


class Visit:
    """One person's browser, signed in as `player` if given, and the errors that its pages log."""

    def __init__(self, browser, url, player=None, *, device=DESKTOP, theme="light", **options):
        defaults = {"base_url": url, "color_scheme": theme, "service_workers": "block"}
        self.context = browser.new_context(**defaults | device | options)
        self.context.set_default_timeout(PATIENCE_MS)
        if "notifications" in options.get("permissions", ()):
            self.context.add_init_script(_NOTIFICATIONS_GRANTED)
        if player and player.token:
            cookie = {"name": SESSION_COOKIE, "value": player.token, "url": url, "httpOnly": True}
            self.context.add_cookies([cookie])
        self.errors = []
        # Chromium reports a breach of the Content-Security-Policy as a console error.
        self.context.on("console", self._note_message)
        self.context.on("weberror", lambda event: self.errors.append(f"Uncaught {event.error}"))
        self.context.on("dialog", self._note_alert)
        self.page = self.context.new_page()

    def errors_but(self, patterns):
        return [e for e in self.errors if not any(re.search(p, e) for p in patterns)]

    def close(self):
        """Chromium may never finish closing a page that is navigating, so each is blanked first."""
        wait_until(lambda: all(map(_goes_blank, self.context.pages)), "the pages to come to rest")
        self.context.close()

    def _note_message(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _note_alert(self, dialog):
        self.errors.append(f"A browser alert: {dialog.message}")
        dialog.dismiss()


def _goes_blank(page):
    try:
        page.goto("about:blank")
    except Error:  # A navigation of its own came between.
        return False
    return True


def overflows(page):
    """Whether the page can be scrolled sideways. A phone widens its window to fit such a page."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def accessibility_faults(page):
    """What axe-core finds wrong with the page as it stands, in both themes."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    return page.evaluate(_RUN_AXE)


# Only colours differ between the themes, so the second pass checks only those.
_RUN_AXE = """async () => {
  const root = document.documentElement, before = root.dataset.theme, faults = [];
  const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
  for (const [theme, options] of [["light", {}], ["dark", colours]]) {
    root.dataset.theme = theme;
    const ending = document.getAnimations().filter((a) => a.effect.getTiming().iterations < 1e9);
    for (const animation of ending) animation.finish();
    const settings = { resultTypes: ["violations"], preload: false, ...options };
    for (const { id, nodes } of (await axe.run(settings)).violations) {
      faults.push(...nodes.map((n) => `${theme}: ${id} at ${n.target}: ${n.failureSummary}`));
    }
  }
  if (before) root.dataset.theme = before;
  else delete root.dataset.theme;
  return faults;
}"""
