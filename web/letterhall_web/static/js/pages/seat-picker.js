// Who sits in a seat: a friend, someone on this device, or the computer at some level.

import { choose } from "../lib/dialog.js";
import { el, find, icon, isolate } from "../lib/dom.js";
import { say } from "../lib/sentences.js";
import { computerName } from "../lib/wording.js";
import { meaningOf, mountLevelPicker } from "./level-picker.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { CatalogueEntry } from "./catalogue.js" */

const PEOPLE = new Map([
  ["open", { face: "link", title: say("A friend"), detail: say("They join by your link.") }],
  [
    "local",
    { face: "device", title: say("Someone beside me"), detail: say("You share this device.") },
  ],
  ["none", { face: "close", title: say("Nobody"), detail: say("Takes the seat away.") }],
]);

/** @param {string} opponent */
export function describeOpponent(opponent) {
  const person = PEOPLE.get(opponent);
  return person ?? { face: "computer", title: computerName(opponent), detail: meaningOf(opponent) };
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

/** @param {string} name @param {boolean} isSeated if not, they are invited */
function wordsAbout(name, isSeated) {
  const named = { name: isolate(name) };
  return isSeated
    ? {
        heading: say("{name} sits here", named),
        warning: say("Any choice below takes this seat from them."),
        title: say("Remove {name}", named),
      }
    : {
        heading: say("This seat is kept for {name}", named),
        warning: say("Any choice below withdraws the invitation."),
        title: say("Withdraw the invitation"),
      };
}

/**
 * A form of its own, so that Enter on the slider seats the computer.
 * @param {CatalogueEntry} game
 * @param {string} [current]
 */
function computerForm(game, current) {
  const picker = find("#seat-levels", HTMLTemplateElement).content.cloneNode(true);
  const button = el("button", { class: "button primary" }, say("Seat the computer"));
  const onsubmit = () => button.setAttribute("value", chosenLevel());
  const form = el("form", { method: "dialog", class: "seat-computer", onsubmit }, picker, button);
  const chosenLevel = mountLevelPicker(form, { rules: game.name, current });
  return form;
}

/**
 * Resolves to an opponent as the API names it, or to "" if the player thinks better of it.
 * @param {CatalogueEntry} game
 * @param {{current?: string, removable?: boolean, occupant?: string | null}} [seat] `occupant` is
 *   the name of whoever sits there or is invited
 */
export function pickOpponent(game, { current, removable, occupant } = {}) {
  const about = occupant ? wordsAbout(occupant, current === "person") : null;
  const opponents = ["open", "local", ...(removable ? ["none"] : [])];
  const buttons = opponents.map((opponent) => {
    const { face, title, detail } =
      about && opponent === "open"
        ? {
            face: "exit",
            title: about.title,
            detail: say("Opens the seat to anyone with the link."),
          }
        : describeOpponent(opponent);
    const chosen = !about && opponent === current;
    const attributes = { class: "row", value: opponent, "aria-pressed": chosen };
    return el("button", attributes, ...captioned(iconAvatar(face), title, detail));
  });
  // With someone to lose their seat, no choice is under a stray Enter.
  const warning = about && el("p", { tabindex: -1 }, about.warning);
  const people = el("form", { method: "dialog", class: "opponent-list" }, warning, ...buttons);
  const computer = computerForm(game, current);
  const answer = choose({
    title: about?.heading ?? say("Who sits here?"),
    body: el("div", {}, people, computer),
    choices: [{ label: say("Cancel"), value: "" }],
  });
  if (warning) warning.focus();
  else if (current)
    (buttons[opponents.indexOf(current)] ?? computer.querySelector("input")).focus();
  return answer;
}
