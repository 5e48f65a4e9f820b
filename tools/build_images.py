"""Draw the app icons and the link preview from the site's own logo, type and colours.

Run `python -m tools.build_images`.
"""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from letterhall_web.pages.catalogue import GAMES
from letterhall_web.pages.diagrams import showcase
from tests.support.browser import chromium

WEB = Path(__file__).parent.parent / "web" / "letterhall_web"
IMAGES = WEB / "static" / "images"

# The logo keeps to the middle, since phones cut an icon to their own shape.
ICON = """
<style>body { display: grid; place-items: center; background: var(--wall) }</style>
<img src="images/logo.svg" style="width: 54vw">
"""

PREVIEW = """
{% from "diagram.html" import diagram %}
<style>
  body { place-content: center; align-items: center; gap: 40px; background: var(--wall) }
  h1 { display: flex; align-items: center; gap: 20px; color: var(--page); font-size: 88px }
  div { display: grid; grid-template-columns: repeat(3, 330px); gap: 40px }
  .arch { outline: 8px solid var(--board) }
</style>
<h1><img src="images/logo.svg" width="88">Letterhall</h1>
<div>{% for picture in pictures %}<p class="arch">{{ diagram(picture) }}</p>{% endfor %}</div>
"""


def main() -> None:
    templates = Environment(loader=FileSystemLoader(WEB / "templates"), autoescape=True)
    preview = templates.from_string(PREVIEW).render(pictures=map(showcase, GAMES))
    sheets = "".join(
        f'<link rel="stylesheet" href="css/{name}.css">'
        for name in ("tokens", "base", "pages/diagrams")
    )
    with chromium() as browser:
        page = browser.new_page(color_scheme="light")
        page.goto((WEB / "static").as_uri() + "/")
        for name, width, height, body in (
            ("app-192", 192, 192, ICON),
            ("app-512", 512, 512, ICON),
            ("preview", 1200, 630, preview),
        ):
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(f"<!doctype html>{sheets}{body}")
            page.evaluate("document.fonts.load('1em \"Bricolage Grotesque\"')")
            page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
