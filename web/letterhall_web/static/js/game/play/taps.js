// Safe taps, for every button of a page. Two rules make a second tap harmless:
//
// - A press on a button is not repeated at once: not on that button, nor on whatever has come to
//   lie in its place.
// - A button that has only just appeared takes no press, since the finger was meant for another.
//
// Dialogs keep the same rules for themselves.

import { DOUBLE_TAP_MS, isRepeatOf } from "../../lib/double-tap.js";

/** @type {WeakMap<Element, { until: number, timer: number }>} */
const settling = new WeakMap();

/**
 * @param {Element} button
 * @param {number} from
 */
function settle(button, from) {
  clearTimeout(settling.get(button)?.timer);
  button.classList.add("is-settling");
  const timer = setTimeout(() => button.classList.remove("is-settling"), DOUBLE_TAP_MS);
  settling.set(button, { until: from + DOUBLE_TAP_MS, timer });
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Each is a selector. Leave out whatever is meant to be tapped twice.
 * @param {{ buttons: string, tiles: string }} guarded A tile only ignores a repeated tap.
 */
export function guardTaps({ buttons, tiles }) {
  /** @type {MouseEvent | null} */
  let lastTap = null;
  let isRepeat = false;

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    const isInDialog = event.target instanceof Element && event.target.closest("dialog");
    isRepeat = !isInDialog && lastTap !== null && isRepeatOf(event, lastTap);
  }

  /** @param {MouseEvent} click */
  function onClick(click) {
    const isByKey = click.detail === 0;
    if (isRepeat && !isByKey) return swallow(click);
    if (!(click.target instanceof Element) || click.target.closest("dialog")) return;
    if (!isByKey && click.target.closest(tiles)) lastTap = click;
    const button = click.target.closest(buttons);
    if (!button) return;
    if (click.timeStamp < (settling.get(button)?.until ?? 0)) return swallow(click);
    if (!isByKey) lastTap = click;
    settle(button, click.timeStamp);
  }

  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", () => {
    lastTap = null;
  });
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const hasAppeared = target instanceof HTMLElement && !target.hidden;
      if (hasAppeared && target.matches(buttons)) settle(target, performance.now());
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["hidden"] });
}
