// Tells the player something without taking their focus.

import { ApiError } from "./api.js";
import { el, fill, find } from "./dom.js";

const ANNOUNCEMENT_MS = 10_000;
let toastTimer = 0;

/**
 * Speaks to screen readers only.
 * @param {string} message
 */
export function announce(message) {
  // A new node each time, so that a repeated message is read again.
  const line = el("p", {}, message);
  find("#announcer").append(line);
  setTimeout(() => line.remove(), ANNOUNCEMENT_MS);
}

/** Takes back what has been announced, which a screen reader could otherwise still find. */
export function forgetAnnouncements() {
  fill(find("#announcer"));
}

/**
 * Shows and announces a message for a few seconds, in place of any earlier one.
 * @param {string} message
 * @param {"info" | "error"} [kind]
 */
export function toast(message, kind = "info") {
  const slot = find("#toast");
  fill(slot, el("p", { class: `toast ${kind}` }, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(slot), 3000 + 50 * message.length);
}

/**
 * Shows a refusal. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function toastError(error) {
  if (!(error instanceof ApiError)) throw error;
  toast(error.message, "error");
}

/** @param {"online" | "offline"} status */
export function showConnection(status) {
  find("#connection").hidden = status === "online";
}
