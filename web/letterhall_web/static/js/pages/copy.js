import { find } from "../lib/dom.js";
import { say } from "../lib/sentences.js";
import { onPress } from "./forms.js";

const CONFIRMATION_MS = 2500;

/** @param {HTMLInputElement | HTMLTextAreaElement} input */
export async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, and a hall on a home network is plain HTTP.
    return document.execCommand("copy");
  }
}

/**
 * The button itself confirms, since a toast would lie behind an open dialog.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} button
 */
export async function copyFrom(input, button) {
  const label = find("span", HTMLElement, button);
  const copied = await copy(input);
  label.textContent = copied ? say("Copied") : say("Selected");
  if (copied) button.focus();
  setTimeout(() => label.replaceChildren(say("Copy")), CONFIRMATION_MS);
}

/** Fills the page's #link, and runs its #copy and #share. @param {string} path */
export function offerLink(path) {
  const link = find("#link", HTMLInputElement);
  link.value = `${location.origin}${path}`;
  link.addEventListener("focus", () => link.select());
  onPress("#copy", (button) => copyFrom(link, button));
  find("#share").hidden = !("share" in navigator);
  // Closing the share sheet rejects, and is no fault.
  onPress("#share", () => navigator.share({ url: link.value }).catch(() => {}));
}
