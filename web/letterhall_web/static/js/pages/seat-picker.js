// Who sits in a seat: a friend, someone on this device, or the computer at some level.

import { choose } from "../lib/dialog.js";
import { el, icon } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { CatalogueEntry } from "./catalogue.js" */

const PEOPLE = new Map([
  ["open", { face: "link", title: "A friend", detail: "They join by your link." }],
  ["local", { face: "device", title: "Someone beside me", detail: "You share this device." }],
  ["none", { face: "close", title: "Nobody", detail: "Takes the seat away." }],
]);

/** @param {CatalogueEntry} game @param {string} opponent */
export function describeOpponent(game, opponent) {
  const title = `Computer (${opponent})`;
  return PEOPLE.get(opponent) ?? { face: "computer", title, detail: game.levels[opponent] };
}

/**
 * A mark beside two lines of text.
 * @param {Child} mark
 * @param {Child} title
 * @param {Child} detail
 */
export function captioned(mark, title, detail) {
  const text = el("span", { class: "caption" }, el("strong", {}, title), el("small", {}, detail));
  return [mark, text];
}

/** @param {string} face an icon's name @param {number} [seat] */
export function iconAvatar(face, seat) {
  return el("span", { class: "avatar", "data-seat": seat }, icon(face));
}

/**
 * Resolves to an opponent as the API names it, or to "" if the player thinks better of it.
 * @param {CatalogueEntry} game
 * @param {{current?: string, removable?: boolean}} [seat]
 */
export function pickOpponent(game, { current, removable } = {}) {
  const opponents = [
    "open",
    ...(game.shares_device ? ["local"] : []),
    ...Object.keys(game.levels),
    ...(removable ? ["none"] : []),
  ];
  const buttons = opponents.map((opponent) => {
    const { face, title, detail } = describeOpponent(game, opponent);
    const chosen = opponent === current;
    const attributes = { class: "row", value: opponent, "aria-pressed": chosen, autofocus: chosen };
    return el("button", attributes, ...captioned(iconAvatar(face), title, detail));
  });
  return choose({
    title: "Who sits here?",
    body: el("form", { method: "dialog", class: "opponent-list" }, ...buttons),
    choices: [{ label: "Cancel", value: "" }],
  });
}
