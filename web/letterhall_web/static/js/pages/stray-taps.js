// The second half of a double tap must not press what has just come under the finger, whether on
// this page or on the one that the first half opened.

import { isRepeatOf } from "../lib/double-tap.js";
import { tabMemory } from "../lib/tab-memory.js";

/** @import { Tap } from "../lib/double-tap.js" */

const lastTap = tabMemory("last-tap");
/** @type {Element | null} */
let lastControl = null;

/** @param {MouseEvent} event */
function ignoreIfStray(event) {
  // A click with no count comes from a key or a screen reader.
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const label = event.target.closest("label");
  const control = label?.control ?? event.target.closest("a, button, input, select, summary");
  // An event's own time starts again on each page.
  const tap = { clientX: event.clientX, clientY: event.clientY, timeStamp: Date.now() };
  const last = lastTap.get();
  const isSecond = last && isRepeatOf(tap, last);
  if (isSecond && control !== lastControl && !isWhereItWas(lastControl, last)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastControl = control;
  lastTap.set(control && tap);
}

/** Then the tap was on its neighbour, and meant. @param {Element | null} control @param {Tap} tap */
function isWhereItWas(control, { clientX, clientY }) {
  return control?.contains(document.elementFromPoint(clientX, clientY));
}

document.addEventListener("click", ignoreIfStray, true);
