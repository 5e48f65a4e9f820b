// Modal questions. Escape or a press outside dismisses one, and focus returns to where it was.

import { el } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{label: string, value: string, kind?: "primary" | "danger" | "quiet"}} Choice */

let count = 0;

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
    { class: "dialog", "aria-labelledby": id, "aria-describedby": `${id}-body`, closedby: "any" },
    el("h2", { id }, title),
    el("div", { id: `${id}-body`, class: "soft" }, body),
    el("div", { class: "dialog-actions" }, ...buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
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
export async function confirmDialog({ title, body, action, cancel = "Cancel", danger = false }) {
  /** @type {Choice[]} */
  const choices = [
    { label: cancel, value: "" },
    { label: action, value: "yes", kind: danger ? "danger" : "primary" },
  ];
  return (await choose({ title, body, choices })) === "yes";
}
