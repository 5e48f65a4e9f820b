// The seats of a waiting table.

import { avatar, el, icon, userText } from "../lib/dom.js";
import { personName } from "../lib/person.js";
import { say, sayWith } from "../lib/sentences.js";
import { captioned, describeOpponent, iconAvatar } from "./seat-picker.js";

/** @import { GameView, Seat } from "../lib/types.js" */
/** @import { CatalogueEntry } from "./catalogue.js" */

/** @param {Seat} seat @param {boolean} isYou */
function describePerson(seat, isYou) {
  const isAwaited = !seat.ready && say("Has not pressed Start");
  const facts = [isYou && say("You"), seat.host && say("Host"), seat.rating];
  return facts.filter(Boolean).join(" · ") || isAwaited || "";
}

/** @param {CatalogueEntry} game @param {GameView} view @param {number} index */
function occupant(game, view, index) {
  const seat = view.seats[index];
  if (seat.kind === "open") {
    const mark = el("span", { class: "avatar vacant" }, icon("person"));
    if (!seat.invited)
      return captioned(mark, say("Open seat"), say("Anyone with the link can take it"));
    const kept = el("span", {}, ...sayWith("Kept for {name}", { name: userText(seat.invited) }));
    return captioned(mark, kept, say("Invited, and yet to sit down"));
  }
  if (seat.kind === "person") {
    return captioned(
      avatar(seat, index),
      personName(seat),
      describePerson(seat, index === view.you),
    );
  }
  const { face, detail } = describeOpponent(game, seat.level ?? "local");
  const where = seat.level ? detail : say("On the host's device");
  return captioned(iconAvatar(face, index), personName(seat), where);
}

/**
 * @param {CatalogueEntry} game
 * @param {GameView} view
 * @param {{onChange: (seat: number) => void, onRename: (seat: number) => void}} handlers
 */
export function seatRows(game, view, { onChange, onRename }) {
  const hosting = view.you !== null && view.seats[view.you].host;
  return view.seats.map((seat, index) => {
    /** @param {string} face @param {string} label @param {(seat: number) => void} act */
    const button = (face, label, act) => {
      const onclick = () => act(index);
      const named = { "aria-label": label, title: label, "data-key": `${face}-${index}` };
      return el("button", { class: "button quiet icon-only", onclick, ...named }, icon(face));
    };
    const number = index + 1;
    const isYou = index === view.you;
    return el(
      "li",
      { class: "row" },
      ...occupant(game, view, index),
      seat.kind === "person" &&
        seat.ready &&
        el("span", { class: "badge accent" }, icon("check"), say("Ready")),
      isYou && !seat.registered && button("pencil", say("Change your name"), onRename),
      hosting &&
        seat.kind === "local" &&
        button("pencil", say("Name seat {number}", { number }), onRename),
      hosting && !isYou && button("sliders", say("Change seat {number}", { number }), onChange),
    );
  });
}
