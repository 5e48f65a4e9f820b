// The second half of a double tap must not press what has just come under the finger, whether on
// this page or on the one that the first half opened.

import { tabMemory } from "../lib/tab-memory.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

const lastTap = tabMemory("last-tap");
/** @type {Element | null} */
let lastControl = null;

/** @param {MouseEvent} event */
function ignoreIfStray(event) {
  // A click with no count comes from a key or a screen reader.
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const label = event.target.closest("label");
  const control = label?.control ?? event.target.closest("a, button, input, select, summary");
  const { clientX: x, clientY: y } = event;
  const last = lastTap.get();
  const isSecond =
    last && Date.now() - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
  if (isSecond && control !== lastControl && !isWhereItWas(lastControl, last)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastControl = control;
  lastTap.set(control && { x, y, at: Date.now() });
}

/** Then the tap was on its neighbour, and meant. @param {Element | null} control @param {{x: number, y: number}} tap */
function isWhereItWas(control, { x, y }) {
  return control?.contains(document.elementFromPoint(x, y));
}

document.addEventListener("click", ignoreIfStray, true);
