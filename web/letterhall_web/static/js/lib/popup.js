// Menus and sheets, since the oldest browsers lack `popover`.
//
// A button's `data-toggles` names an element marked `data-popup`, which has the class `is-open`
// while it is open and fires "toggle" at each change. Escape or a tap outside closes it.

import { find } from "./dom.js";

/** @type {Element | null} */
let opener = null;

export function currentPopup() {
  return document.querySelector("[data-popup].is-open");
}

/** @param {Element} popup */
export function isOpen(popup) {
  return popup === currentPopup();
}

/**
 * @param {Element} popup
 * @param {boolean} opens
 */
export function setOpen(popup, opens) {
  const current = currentPopup();
  if (opens === (popup === current)) return;
  if (opens && current) setOpen(current, false);
  if (opens) opener = document.activeElement;
  else if (popup.contains(document.activeElement) && opener instanceof HTMLElement) opener.focus();
  popup.classList.toggle("is-open", opens);
  for (const button of document.querySelectorAll(`[data-toggles="${popup.id}"]`)) {
    button.ariaExpanded = String(opens);
  }
  if (opens && popup instanceof HTMLElement) {
    popup.tabIndex = -1;
    popup.focus({ preventScroll: true });
  }
  popup.dispatchEvent(new Event("toggle"));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target } = event;
  if (!(target instanceof Element) || target.closest("dialog")) return;
  const current = currentPopup();
  const id = target.closest("[data-toggles]")?.getAttribute("data-toggles");
  if (id) {
    const popup = find(`#${id}`);
    setOpen(popup, popup !== current);
  } else if (current && !current.contains(target)) {
    setOpen(current, false);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const current = currentPopup();
  if (event.key !== "Escape" || !current || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  setOpen(current, false);
}

// Safari on a phone tells the window of no tap on plain content, but it does tell the body.
document.body.addEventListener("click", onClick, { capture: true });
addEventListener("keydown", onKey, { capture: true });
// A window that is turned or widened may lay the popup out as part of the page.
addEventListener("resize", () => {
  const current = currentPopup();
  if (current && getComputedStyle(current).position !== "fixed") setOpen(current, false);
});
