import { el } from "../../lib/dom.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { BLANK } from "./draft.js";

/**
 * @typedef {object} Face
 * @property {string} letter BLANK for a blank that has no letter yet.
 * @property {number | null} value Null for a blank.
 */

/**
 * @param {Record<string, number>} values
 * @param {string} letter
 * @returns {Face}
 */
export function faceOf(values, letter, blank = letter === BLANK) {
  return { letter, value: blank ? null : (values[letter] ?? 0) };
}

/**
 * @param {Face} face
 * @param {string} [state] Further class names.
 * @param {string} [dragId]
 */
export function tileElement({ letter, value }, state = "", dragId = undefined) {
  const tile = el("span", { class: `tile ${state}` }, letter === BLANK ? "" : letter);
  if (value === null) tile.classList.add("is-blank");
  else tile.dataset.value = String(value);
  if (dragId) tile.dataset.drag = dragId;
  return tile;
}

/** @param {Face} face */
export function describeFace({ letter, value }) {
  if (value !== null)
    return sayCounted("{letter}, {count} point", "{letter}, {count} points", value, { letter });
  return letter === BLANK ? say("blank") : say("blank as {letter}", { letter });
}
