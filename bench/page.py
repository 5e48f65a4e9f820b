"""What the game page weighs, whether it shifts as it loads, and how smoothly a tile drags."""

import json
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import median

from tests.browser.game.moves import own_turn
from tests.support.api import Player, start_game
from tests.support.browser import DESKTOP, PHONE, NoChromium, Visit, chromium
from tests.support.game_page import Finger, GamePage, centre
from tests.support.processes import Hall

MOVES = 8
DRAGS = 4
STEPS = 40
CPU_SLOWDOWN = 4
FRAME_MS = 1000 / 60
MOBILE_NETWORK = {
    "offline": False,
    "latency": 100,
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": 5e6 / 8,
}

WATCH_SHIFTS = """window.shift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });"""

# Frames are timed from the press to the first frame after the release.
WATCH_FRAMES = """() => {
  window.drags = [];
  let frames = null, isHeld = false;
  addEventListener("pointerdown", () => { isHeld = true; drags.push(frames = []); }, true);
  addEventListener("pointerup", () => { isHeld = false; }, true);
  requestAnimationFrame(function tick(time) {
    frames?.push(time);
    if (!isHeld) frames = null;
    requestAnimationFrame(tick);
  });
}"""


def midgame(hall, rules):
    player = Player.guest(hall.url)
    game = start_game(player, rules=rules, computers=["relaxed"], clock={"bank_seconds": 3600})
    for _ in range(MOVES if rules != "letterpress" else 2):
        player.move(own_turn(player, game))
    own_turn(player, game)
    return player, game


def report_load(browser, player, game, device, language="en"):
    visit = Visit(browser, player.url, player, device=device, locale=language)
    page, table = visit.page, GamePage(visit.page, player, game)
    page.add_init_script(WATCH_SHIFTS)
    devtools, sizes = visit.context.new_cdp_session(page), []
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", MOBILE_NETWORK)
    for name in ("first visit", "next visit"):
        sizes.clear()
        table.open()
        seconds = page.evaluate("performance.now()") / 1000
        page.wait_for_load_state("networkidle")
        fetched = [size for size in sizes if size]
        print(
            f"  {device['viewport']['width']:>4} px, {language}, {name:<11}"
            f" {sum(fetched) / 1000:6.1f} KB in {len(fetched):2} requests,"
            f" ready in {seconds:.1f} s, layout shift {page.evaluate('shift'):.4f}"
        )
    visit.close()


def report_drag(browser, player, game):
    visit = Visit(browser, player.url, player, device=PHONE)
    table = GamePage(visit.page, player, game).open()
    table.press("close-tips")
    devtools = visit.context.new_cdp_session(visit.page)
    finger, is_crossword = Finger(visit.page), table.hand.count() > 0

    def slide(start, end):
        finger.carry(start, end, steps=STEPS)
        finger.let_go()

    def drag_tiles():
        for column in "ABCDE"[:DRAGS]:
            square = centre(table.square(f"{column}1"))
            if is_crossword:
                slide(centre(table.rack_tile(table.rack().replace("?", "")[0])), square)
            else:
                slide(square, centre(table.page.locator("#hand")))
        assert table.hand.count() != (7 if is_crossword else 0), "the drags moved no tile"
        table.page.keyboard.press("Escape")

    def count_frames(name):
        drags = visit.page.evaluate("drags.splice(0)")
        gaps = [b - a for frames in drags for a, b in pairwise(frames)]
        dropped = sum(max(0, round(gap / FRAME_MS) - 1) for gap in gaps)
        print(f"  {name}: {dropped} of {len(gaps) + dropped} frames dropped")

    # CPU time, unlike dropped frames, does not depend on what else the machine is doing.
    browser.start_tracing(page=visit.page, categories=["toplevel", "devtools.timeline"])
    drag_tiles()
    costs = frame_costs(json.loads(browser.stop_tracing())["traceEvents"])
    print(
        f"  CPU for a frame of a drag: median {median(costs):.1f} ms, worst {max(costs):.1f} ms;"
        f" {FRAME_MS / CPU_SLOWDOWN:.1f} ms fits a CPU {CPU_SLOWDOWN} times slower"
    )

    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    visit.page.evaluate(WATCH_FRAMES)
    drag_tiles()
    count_frames(f"Dragging with the CPU slowed {CPU_SLOWDOWN} times")
    for _ in range(DRAGS):
        slide(centre(table.scores.first), centre(table.scores.last))
    count_frames("The same with no tile under the finger")
    visit.close()


def frame_costs(events):
    """The milliseconds of CPU in each task that handled a movement of the finger."""
    moves = [e for e in events if e.get("args", {}).get("data", {}).get("type") == "pointermove"]
    tasks = [
        e
        for e in events
        if e["name"] == "ThreadControllerImpl::RunTask" and e["tid"] == moves[0]["tid"]
    ]
    return [
        task["tdur"] / 1000
        for task in tasks
        if any(0 <= move["ts"] - task["ts"] < task.get("dur", 0) for move in moves)
    ]


def main():
    print("Targets: under 150 KB with headers and font, no layout shift, no dropped frame")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, Hall(Path(folder)) as hall:
        for rules in ("letterio", "letterpress"):
            print(rules)
            player, game = midgame(hall, rules)
            for device in (PHONE, DESKTOP):
                report_load(browser, player, game, device)
            for language in ("nl", "de", "fr", "es"):
                report_load(browser, player, game, PHONE, language)
            report_drag(browser, player, game)


if __name__ == "__main__":
    try:
        main()
    except NoChromium as reason:
        print(f"Not measured: {reason}")
