// Dragging, by mouse, finger or pen, of any element that names itself in `data-drag`.

import { el } from "../../lib/dom.js";

/**
 * @template Target
 * @typedef {object} DragGestures
 * @property {() => (x: number, y: number) => Target | null} measure Called as a drag begins.
 * @property {(id: string, target: Target | null) => void} hover The target has changed.
 * @property {(id: string, target: Target | null) => void} drop
 * @property {() => void} cancel The drag ended without a drop.
 */

/** A press that strays fewer pixels than this is a tap. There is no hold delay. */
const SLOP = { mouse: 5, finger: 10 };

/**
 * @template Target
 * @param {HTMLElement} root
 * @param {DragGestures<Target>} gestures
 * @returns {() => void} Ends a drag that is under way, without a drop.
 */
export function enableDragging(root, gestures) {
  /** @type {AbortController | null} */
  let press = null;
  // It is always there, so that lifting a tile lays out nothing else.
  const ghost = root.appendChild(el("div", { class: "drag-ghost", "aria-hidden": "true" }));
  root.addEventListener("pointerdown", (event) => {
    const tile = event.target instanceof Element && event.target.closest("[data-drag]");
    if (!tile || event.button !== 0 || !event.isPrimary) return;
    // A release outside the window can go unheard, so a new press ends the one before.
    press?.abort();
    press = new AbortController();
    follow(ghost, tile, event, press, gestures);
  });
  return () => press?.abort();
}

/**
 * @template Target
 * @param {HTMLElement} ghost
 * @param {Element} tile
 * @param {PointerEvent} start
 * @param {AbortController} press
 * @param {DragGestures<Target>} gestures
 */
function follow(ghost, tile, start, press, gestures) {
  const id = tile.getAttribute("data-drag") ?? "";
  const byFinger = start.pointerType === "touch";
  const slop = byFinger ? SLOP.finger : SLOP.mouse;
  ghost.classList.toggle("above-finger", byFinger);
  /** @type {((x: number, y: number) => Target | null) | undefined} */
  let targetAt;
  /** @type {Target | null | undefined} */
  let hovered;

  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {(x: number, y: number) => void} listener
   */
  const on = (type, listener) =>
    addEventListener(
      type,
      (event) => event.pointerId === start.pointerId && listener(event.clientX, event.clientY),
      { signal: press.signal },
    );

  on("pointermove", (x, y) => {
    if (!targetAt) {
      if (Math.hypot(x - start.clientX, y - start.clientY) < slop) return;
      targetAt = gestures.measure();
      // The tile itself may be redrawn away while it is held.
      ghost.setPointerCapture(start.pointerId);
      ghost.append(tile.cloneNode(true));
    }
    ghost.style.transform = `translate(${x}px, ${y}px)`;
    const target = targetAt(x, y);
    if (target !== hovered) gestures.hover(id, target);
    hovered = target;
  });
  on("pointerup", (x, y) => {
    const target = targetAt?.(x, y);
    targetAt = undefined;
    press.abort();
    if (target !== undefined) gestures.drop(id, target);
  });
  on("pointercancel", () => press.abort());
  press.signal.addEventListener("abort", () => {
    ghost.replaceChildren();
    if (targetAt) gestures.cancel();
  });
}
