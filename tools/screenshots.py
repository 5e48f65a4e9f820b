"""Retake the README's screenshots: each game in mid-play, on a desktop and on a phone.

Run `make screenshots`. The games are real ones against the computer, in which the player takes
every hint, so each run gives other positions.
"""

import argparse
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from letterhall.rules import Json
from tests.support.api import Player, start_game
from tests.support.browser import DESKTOP, PHONE, Visit, chromium
from tests.support.game_page import GamePage
from tests.support.processes import Hall
from tests.support.tools import ROOT
from tests.support.waiting import wait_until

WEBP_QUALITY = 85
FRAME_SIZE = {"width": 1800, "height": 920}
FRAME = """<!doctype html>
<style>
  body {{ display: flex; align-items: center; justify-content: center; gap: 40px; height: 100vh;
          margin: 0; background: #bfdccf }}
  img {{ height: 812px; border-radius: 14px; box-shadow: 0 12px 36px #0e403859 }}
  img + img {{ height: 792px; border: 10px solid #06120f; border-radius: 34px }}
</style>
<img src="data:image/png;base64,{desktop}"><img src="data:image/png;base64,{phone}">
"""


@dataclass(frozen=True)
class Scene:
    rounds: int
    theme: str = "light"
    computers: tuple[str, ...] = ("expert",)
    options: Json = field(default_factory=dict)


SCENES = {
    "letterio": Scene(rounds=6),
    "literati": Scene(6, "dark", options={"clock": {"bank_seconds": 480, "increment_seconds": 5}}),
    "letterpress": Scene(2, computers=("expert", "normal"), options={"board": "large"}),
}


def own_turn(player: Player, game: str) -> Json:
    def view_on_turn() -> Json | None:
        view = player.view(game)
        if view["status"] != "playing":
            raise SystemExit("A game ended before its picture was taken. Run this again.")
        return view if view["to_move"] == view["you"] else None

    return wait_until(view_on_turn, "the computer's move")


def hinted_move(player: Player, game: str) -> Json:
    actions = [move["action"] for move in player.post(f"/games/{game}/hint")["moves"]]
    return next((action for action in actions if action["type"] in ("play", "word")), actions[0])


def picture_game(browser: Browser, url: str, rules: str, scene: Scene) -> list[bytes]:
    """The position after the scene's rounds, with the next move laid out but not yet played."""
    player = Player.guest(url)
    game = start_game(player, rules=rules, computers=scene.computers, **scene.options)
    for _ in range(scene.rounds):
        player.act(own_turn(player, game), hinted_move(player, game))
    own_turn(player, game)
    draft, pictures = hinted_move(player, game), []
    for device in (DESKTOP, PHONE):
        page = open_page(browser, url, player, device, scene.theme)
        board = GamePage(page, player, game).open()
        page.click("#close-tips")
        board.lay(draft)
        pictures.append(picture_of(page))
    return pictures


def picture_home(browser: Browser, url: str) -> list[bytes]:
    pages = [open_page(browser, url, None, device, "light") for device in (DESKTOP, PHONE)]
    for page in pages:
        page.goto("/")
    return [picture_of(page) for page in pages]


def open_page(browser: Browser, url: str, player: Player | None, device: Json, theme: str) -> Page:
    options = {"device": device, "theme": theme, "reduced_motion": "reduce"}
    page = Visit(browser, url, player, device_scale_factor=2, **options).page
    # The typeface is only used if it is at hand for the first paint, so fetch it beforehand.
    page.goto("/credits")
    page.evaluate("document.fonts.ready")
    return page


def picture_of(page: Page) -> bytes:
    """Closes the page."""
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    picture = page.screenshot(animations="disabled")
    page.context.close()
    return picture


def side_by_side(browser: Browser, desktop: bytes, phone: bytes) -> bytes:
    with browser.new_page(viewport=FRAME_SIZE) as page:
        page.set_content(
            FRAME.format(desktop=b64encode(desktop).decode(), phone=b64encode(phone).decode())
        )
        # Playwright itself offers only PNG and JPEG, which are several times the size.
        devtools = page.context.new_cdp_session(page)
        reply = devtools.send("Page.captureScreenshot", {"format": "webp", "quality": WEBP_QUALITY})
    return b64decode(reply["data"])


def main() -> None:
    names = ["home", *SCENES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=names, help="retake just this picture")
    parser.add_argument("--folder", type=Path, default=ROOT / "docs" / "images")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory() as scratch,
        Hall(Path(scratch), "--no-rate-limits") as hall,
        chromium() as browser,
    ):
        for name in [arguments.only] if arguments.only else names:
            if name == "home":
                pictures = picture_home(browser, hall.url)
            else:
                pictures = picture_game(browser, hall.url, name, SCENES[name])
            path = arguments.folder / f"{name}.webp"
            size = path.write_bytes(side_by_side(browser, *pictures))
            print(f"{path}: {size // 1000} kB")


if __name__ == "__main__":
    main()
