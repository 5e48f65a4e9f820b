// Typing a move. It works wherever the focus is, except in a field or a dialog.

import { currentPopup } from "../../lib/popup.js";
import { lettersTyped } from "./alphabet.js";

/**
 * @typedef {object} KeyGestures
 * @property {() => string} alphabet
 * @property {(letter: string, shifted: boolean) => void} letter
 * @property {() => void} undo
 * @property {() => void} recall
 * @property {() => void} submit
 * @property {() => void} enterBoard An arrow key was pressed with the focus on nothing, or on an action.
 */

/**
 * Whether a key press is meant for something other than the game.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor(event) {
  return event.altKey || event.ctrlKey || event.metaKey || isElsewhere(event);
}

/** @param {KeyboardEvent} event */
function isElsewhere({ target, defaultPrevented }) {
  if (defaultPrevented || currentPopup() || document.querySelector("dialog[open]")) return true;
  return target instanceof Element && target.matches("input, textarea, select");
}

/**
 * @param {() => boolean} isEditable
 * @param {KeyGestures} gestures
 */
export function enableTyping(isEditable, gestures) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!isEditable() || isElsewhere(event) || !(target instanceof Element)) return;
    const letters = lettersTyped(event, gestures.alphabet());
    if (letters.length === 0 && isSpokenFor(event)) return;
    const onControl = target.matches("a, summary, button:not(.slot)");
    if (letters.length) for (const letter of letters) gestures.letter(letter, event.shiftKey);
    else if (key === "Backspace") gestures.undo();
    else if (key === "Escape") gestures.recall();
    else if (key === "Enter" && !onControl && !event.repeat) gestures.submit();
    else if (key.startsWith("Arrow") && target.matches("body, main, .controls *"))
      gestures.enterBoard();
    else return;
    event.preventDefault();
  });
}
