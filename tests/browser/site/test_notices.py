"""Offering notices, choosing them, and a real service worker showing what a real hall pushed.

A browser's own `subscribe` would call its maker's push service, so the pages get ours in its place.
"""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD, Player, in_turn_order, start_game
from tests.support.browser import PHONE, SMALL_PHONE, Visit, accessibility_faults, overflows
from tests.support.push_service import PushService
from tests.support.waiting import wait_until

BY_THE_DAY = {"turn_seconds": 86_400}
OUR_PUSH_SERVICE = """(subscription) => {
  const held = () => localStorage.key64 && {
    options: { applicationServerKey: Uint8Array.from(
      atob(localStorage.key64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0)) },
    toJSON: () => subscription,
    unsubscribe: async () => delete localStorage.key64,
  };
  if (!window.PushManager) return;
  PushManager.prototype.getSubscription = async () => held() ?? null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.key64 = applicationServerKey;
    return held();
  };
  navigator.setAppBadge = async (count) => { window.badge = count; };
}"""
SHOWN = """async () => (await registration.getNotifications()).map((n) => [n.title, n.body])"""
NOTE_CLEARING = """{
  const list = ServiceWorkerRegistration.prototype.getNotifications;
  ServiceWorkerRegistration.prototype.getNotifications = function () {
    return list.call(this).finally(() => { window.hasCleared = true; });
  };
}"""
# No automation can tap a notification, and only a tap lets a worker open a window.
TAP = """async () => new Promise(async (resolve) => {
  clients.openWindow = async (path) => resolve(`open ${path}`);
  WindowClient.prototype.focus = async function () { resolve(`focus ${this.url}`); };
  NotificationEvent.prototype.waitUntil = () => {};
  const [notification] = await registration.getNotifications();
  dispatchEvent(new NotificationEvent("notificationclick", { notification }));
})"""
UNASKED = """
Object.defineProperty(Notification, "permission", { value: "default", configurable: true });
Notification.requestPermission = async () => {
  Object.defineProperty(Notification, "permission", { value: "denied" });
  return "denied";
};"""


@pytest.fixture
def whole_browser(browser):
    """The headless shell has no notifications."""
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    whole = browser.browser_type.launch(executable_path=path, args=["--disable-gpu"])
    yield whole
    whole.close()


def deliver(page, url, push):
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", found.append)
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and any(each["registrations"] for each in found))
    registration = next(r for each in found for r in each["registrations"])["registrationId"]
    message = {"origin": url, "registrationId": registration, "data": push.text}
    devtools.send("ServiceWorker.deliverPushMessage", message)
    devtools.detach()


@pytest.mark.heavy
def test_from_the_offer_to_a_tap_on_the_notice(whole_browser, start_hall):
    with PushService() as service:
        hall, phone = start_hall("--push-host", service.host), service.subscriber()
        players = Player.account(hall.url), Player.account(hall.url)
        game = start_game(*players, clock=BY_THE_DAY)
        mover, waiter = in_turn_order(game, *players)
        allowed = {"service_workers": "allow", "permissions": ["notifications"]}
        visit = Visit(whole_browser, hall.url, waiter, device=PHONE, **allowed)
        visit.context.add_init_script(f"({OUR_PUSH_SERVICE})({json.dumps(phone.subscription)})")
        page = visit.page
        page.goto(f"/games/{game}")
        page.get_by_role("button", name="Turn on").tap()
        expect(page.locator("#push-offer")).to_be_hidden()
        page.goto("/rules")
        (worker,) = visit.context.service_workers
        worker.evaluate("void (navigator.setAppBadge = async (count) => { self.badge = count; })")

        mover.act(mover.view(game), {"type": "pass"})
        push = phone.next()
        page.wait_for_function("() => window.badge === 1")
        notice = [f"Your turn in Letterio with {mover.name}", f"{mover.name} passed."]

        def shown_after_push():
            worker.evaluate("self.badge = null")
            deliver(page, hall.url, push)
            wait_until(lambda: worker.evaluate("self.badge") == 1, "the push")
            return worker.evaluate(SHOWN)

        assert shown_after_push() == shown_after_push() == [notice]
        assert worker.evaluate(TAP) == f"open /games/{game}"
        page.add_init_script(NOTE_CLEARING)
        page.goto(f"/games/{game}")
        expect(page.locator("#headline")).to_have_text("Your turn")
        expect(page.locator("#push-offer")).to_be_hidden()
        # As it opens, a game takes down its notices, and would take this one too.
        page.wait_for_function("() => window.hasCleared")
        assert shown_after_push() == [notice]
        assert worker.evaluate(TAP) == f"focus {hall.url}/games/{game}"

        visit.context.clear_cookies()
        page.goto("/sign-in?next=/notices")
        page.fill("[name=name]", mover.name)
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        wait_until(lambda: page.wait_for_timeout(20) or mover.get("/me/notices")["devices"])
        assert waiter.get("/me/notices")["devices"] == 0
        page.get_by_role("switch", name="On this device").tap()
        expect(page.locator("#device-state")).to_have_text("No notices come to this device.")
        assert (mover.get("/me/notices")["devices"], visit.errors) == (0, [])


def test_the_offer_comes_once_in_a_slow_game_and_says_what_is_missing(new_page, hall):
    ada, ben = Player.guest(hall.url), Player.guest(hall.url)
    quick = start_game(ada, ben, clock={"bank_seconds": 600})
    slow, later = (start_game(ada, ben, clock=BY_THE_DAY) for _ in range(2))

    def offer_in(page, game):
        page.goto(f"/games/{game}")
        page.wait_for_selector("main.is-ready")
        return page.locator("#push-offer")

    page = new_page(ada, device=SMALL_PHONE)
    page.add_init_script(UNASKED)
    expect(offer_in(page, quick)).to_be_hidden()
    offer_in(page, slow).get_by_role("button", name="Turn on").tap()
    expect(page.locator("#push-offer")).to_contain_text("blocks notices")
    assert not overflows(page)
    expect(offer_in(page, later)).to_be_hidden()

    iphone = """delete window.PushManager; delete window.Notification;
        Object.defineProperty(navigator, "userAgent", { value: "iPhone" });
        Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });"""
    plain = "Object.defineProperty(window, 'isSecureContext', { value: false })"
    for script, words in ((iphone, "Add to Home Screen"), (plain, "HTTPS")):
        page.evaluate("localStorage.clear()")
        page.add_init_script(script)
        expect(offer_in(page, slow).get_by_text(words)).to_be_visible()


def test_choosing_kinds_and_quiet_hours(new_page, hall):
    ada = Player.guest(hall.url)
    page = new_page(ada, device=SMALL_PHONE, timezone_id="Asia/Tokyo", allow=["status of 400"])
    page.goto("/account")
    page.get_by_role("link", name="Notices").tap()
    # By key, since a quick tap at the same spot of the screen counts as half of a double tap.
    page.get_by_role("switch", name="A chat message").press("Space")
    page.get_by_role("switch", name="Quiet hours").press("Space")
    page.get_by_label("Until", exact=True).fill("22:00")
    expect(page.locator("#choices .problem")).to_contain_text("Not saved.")
    page.get_by_label("Until", exact=True).fill("07:30")
    expect(page.locator("#choices .problem")).to_be_empty()
    choices = ada.get("/me/notices")
    assert choices["push"] == ["turn", "invitation", "end", "warning"]
    assert choices["mail"] == ["turn", "invitation", "warning"]
    assert choices["quiet_hours"] == {"start": "22:00", "end": "07:30", "time_zone": "Asia/Tokyo"}

    page.reload()
    expect(page.get_by_label("Until", exact=True)).to_have_value("07:30")
    expect(page.get_by_role("switch", name="A chat message")).not_to_be_checked()
    assert (overflows(page), accessibility_faults(page)) == (False, [])
