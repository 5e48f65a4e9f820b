// Modal questions. Escape or a press outside dismisses one, and focus returns to where it was.

import { el } from "./dom.js";
import { DOUBLE_TAP_MS, isRepeatOf } from "./double-tap.js";
import { say } from "./sentences.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{label: string, value: string, kind?: "primary" | "danger" | "quiet"}} Choice */

let count = 0;

/**
 * @param {Element} element
 * @param {MouseEvent} event
 */
function isOutside(element, { target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return target === element && (x < left || x > right || y < top || y > bottom);
}

/** A click that a key made is always meant. @param {MouseEvent} click */
function swallow(click) {
  if (click.detail === 0) return;
  click.preventDefault();
  click.stopImmediatePropagation();
}

/**
 * Keeps a repeat of the press that closed a dialog from whatever lay beneath it.
 * @param {MouseEvent} press
 */
function ignoreRepeatOf(press) {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let isRepeat = false;
  /** @param {PointerEvent} next */
  const judge = (next) => {
    isRepeat = isRepeatOf(next, press);
    if (!isRepeat) listening.abort();
  };
  addEventListener("pointerdown", judge, options);
  addEventListener("click", (click) => isRepeat && swallow(click), options);
}

/**
 * Shows a dialog. The second half of a double tap neither dismisses it nor answers it.
 * @param {HTMLDialogElement} dialog
 * @param {{closesOutside?: boolean}} [manner]
 */
export function openModal(dialog, { closesOutside = true } = {}) {
  const settledAt = performance.now() + DOUBLE_TAP_MS;
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  /** @type {PointerEvent | null} */
  let press = null;
  /** @param {PointerEvent} event */
  const onPress = (event) => {
    press = event;
  };
  /** @param {MouseEvent} click */
  const onClick = (click) => {
    if (!press) return;
    if (press.timeStamp < settledAt) swallow(click);
    // A selection that is dragged out of a field ends outside, too.
    else if (closesOutside && isOutside(dialog, press) && isOutside(dialog, click))
      dialog.close("");
  };
  const onClose = () => {
    listening.abort();
    if (press) ignoreRepeatOf(press);
  };
  dialog.addEventListener("pointerdown", onPress, options);
  dialog.addEventListener("click", onClick, options);
  dialog.addEventListener("close", onClose, options);
  dialog.classList.add("is-settling");
  setTimeout(() => dialog.classList.remove("is-settling"), DOUBLE_TAP_MS);
  dialog.showModal();
}

/**
 * Resolves to the value chosen, or to "" if dismissed. The first control takes the focus.
 * @param {{title: Child, body?: Child, choices: Choice[]}} question
 * @returns {Promise<string>}
 */
export function choose({ title, body, choices }) {
  const id = `dialog-${++count}`;
  const buttons = choices.map(({ label, value, kind = "" }) => {
    const onclick = () => dialog.close(value);
    return el("button", { type: "button", class: `button ${kind}`, onclick }, label);
  });
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "dialog", "aria-labelledby": id, "aria-describedby": `${id}-body` },
    el("h2", { id }, title),
    el("div", { id: `${id}-body`, class: "soft" }, body),
    el("div", { class: "dialog-actions" }, ...buttons),
  );
  document.body.append(dialog);
  openModal(dialog);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * @param {{title: Child, body?: Child, action: string, cancel?: string, danger?: boolean}} question
 */
export async function confirmDialog({
  title,
  body,
  action,
  cancel = say("Cancel"),
  danger = false,
}) {
  /** @type {Choice[]} */
  const choices = [
    { label: cancel, value: "" },
    { label: action, value: "yes", kind: danger ? "danger" : "primary" },
  ];
  return (await choose({ title, body, choices })) === "yes";
}
