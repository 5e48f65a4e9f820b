"""Finds text that a reader cannot see whole: cut off, off the screen, or under something else."""

from tests.support.browser import overflows

# Each line of text is measured where the browser laid it, which an ellipsis does not change.
_FIND_CLIPPED = """([selector, isWholePage]) => {
  const SLACK = 1.5, faults = [];
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".visually-hidden") &&
    !(isWholePage && element.closest(".skip-link, svg, #recent")); // Cropped by design.
  // A page scrolls under its bars, and the final scores can be put away: neither hides for good.
  const barOf = (element) =>
    !isWholePage || !element ? null
    : /sticky|fixed/.test(getComputedStyle(element).position) || element.id === "result" ? element
    : barOf(element.parentElement);
  const linesOf = (node) => {
    const range = new Range();
    range.selectNodeContents(node);
    // A font's box is taller than its letters, so only the middle of a line counts.
    return [...range.getClientRects()].filter(({ width }) => width > 0).map(
      ({ x, y, width, height }) => new DOMRect(x, y + height / 4, width, height / 2));
  };
  const textsIn = (root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    return texts.filter((text) => text.data.trim() && isShown(text.parentElement));
  };
  const isPainted = (style) => style.backgroundColor !== "rgba(0, 0, 0, 0)";
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const escapes = (line, element) => {
    for (let box = element; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const scrolls = ["auto", "scroll"].includes(style.overflowY);
      if (style.overflowX === "visible" && !isPainted(style)) continue;
      if (box.id === "chart" && style.overflowX === "auto") return false; // It scrolls sideways.
      if (line.left < left - SLACK || line.right > right + SLACK) return true;
      if (scrolls) return false;
      if (line.top < top - SLACK || line.bottom > bottom + SLACK) return true;
    }
    return line.left < -SLACK || line.right > document.documentElement.clientWidth + SLACK;
  };

  const roots = [...document.querySelectorAll(selector)].filter(isShown);
  if (!roots.length) return [`nothing matches ${selector}`];
  const texts = roots.flatMap(textsIn);
  const patches = roots.flatMap((root) => [...root.querySelectorAll("*")]).filter(
    (element) => isShown(element) && isPainted(getComputedStyle(element)));
  const laid = new Map(texts.map((text) => [text, linesOf(text)]));
  for (const text of texts) {
    const lines = laid.get(text), element = text.parentElement;
    const touches = (rect) => lines.some((line) => meet(line, rect));
    const isBackdrop = (patch) =>
      isWholePage && patch.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING;
    const isBeside = (other) => barOf(other) === barOf(element);
    if (lines.some((line) => escapes(line, element))) faults.push(`cut: ${text.data}`);
    else if (
      texts.some((other) =>
        other !== text && laid.get(other).some(touches) && isBeside(other.parentElement)) ||
      patches.some((patch) =>
        !patch.contains(text) && touches(patch.getBoundingClientRect()) &&
        isBeside(patch) && !isBackdrop(patch))
    ) faults.push(`covered: ${text.data}`);
  }
  return faults;
}"""


def clipped_text(page, selector):
    """What is wrong with the text inside the elements that match."""
    return page.evaluate(_FIND_CLIPPED, [selector, False])


def clipped_on_page(page):
    """The same for all that is in front, pictures aside."""
    page.evaluate("document.fonts.ready")
    front = "dialog[open]" if page.locator("dialog[open]").count() else "body"
    sideways = [f"{page.url} scrolls sideways"] if overflows(page) else []
    return page.evaluate(_FIND_CLIPPED, [front, True]) + sideways
