// The seats of a waiting table.

import { avatar, el, icon, userText } from "../lib/dom.js";
import { personName } from "../lib/person.js";
import { say, sayWith } from "../lib/sentences.js";
import { captioned, describeOpponent, iconAvatar } from "./seat-picker.js";

/** @import { GameView } from "../lib/types.js" */

/** @param {GameView} view @param {number} index */
function describePerson({ seats, you, is_rematch }, index) {
  const { host, rating, ready } = seats[index];
  const isAwaited = is_rematch && !ready && say("Seat kept for the rematch");
  const facts = [index === you && say("You"), host && say("Host"), rating, isAwaited];
  const badge = ready && el("span", { class: "badge accent" }, icon("check"), say("Ready"));
  return el("span", {}, facts.filter(Boolean).join(" · "), " ", badge);
}

/** @param {GameView} view @param {number} index */
function occupant(view, index) {
  const seat = view.seats[index];
  if (seat.kind === "open") {
    const mark = el("span", { class: "avatar vacant" }, icon("person"));
    if (!seat.invited)
      return captioned(mark, say("Open seat"), say("Anyone with the link can take it"));
    const kept = el("span", {}, ...sayWith("Kept for {name}", { name: userText(seat.invited) }));
    return captioned(mark, kept, say("Invited, and yet to sit down"));
  }
  if (seat.kind === "person") {
    return captioned(avatar(seat, index), personName(seat), describePerson(view, index));
  }
  const { face, detail } = describeOpponent(seat.level ?? "local");
  const where = seat.level ? detail : say("On the host's device");
  return captioned(iconAvatar(face, index), personName(seat), where);
}

/**
 * @param {GameView} view
 * @param {{onChange: (seat: number) => void, onRename: (seat: number) => void}} handlers
 */
export function seatRows(view, { onChange, onRename }) {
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
    const canChange = !isYou && !view.is_rematch;
    return el(
      "li",
      { class: "row" },
      ...occupant(view, index),
      isYou && !seat.registered && button("pencil", say("Change your name"), onRename),
      hosting &&
        seat.kind === "local" &&
        button("pencil", say("Name seat {number}", { number }), onRename),
      hosting && canChange && button("sliders", say("Change seat {number}", { number }), onChange),
    );
  });
}
