# /// script
# dependencies = ["fonttools[woff]==4.69.1"]
# ///
"""Cut Bricolage Grotesque down to the weights and characters that the site uses.

Run `npm ci`, then `uv run --script tools/build_font.py`.
"""

import shutil
from io import BytesIO
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "node_modules/@fontsource-variable/bricolage-grotesque"
FONTS = ROOT / "web/letterhall_web/static/fonts"

# ASCII, the Western European letters that names need, and our punctuation.
CHARACTERS = "20-7E,A0,B1,B7,C0-FF,2013,2014,2018,2019,201C,201D,2026,2212"


def main() -> None:
    source = PACKAGE / "files/bricolage-grotesque-latin-wght-normal.woff2"
    font = TTFont(source, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern", "tnum"], hinting=False))
    subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    subsetter.subset(font)
    # The instancer needs the subset's tables compiled afresh.
    font.save(compiled := BytesIO())
    font = instantiateVariableFont(TTFont(compiled, recalcTimestamp=False), {"wght": (400, 800)})
    font.save(FONTS / "bricolage-grotesque.woff2")
    shutil.copyfile(PACKAGE / "LICENSE", FONTS / "OFL.txt")


if __name__ == "__main__":
    main()
