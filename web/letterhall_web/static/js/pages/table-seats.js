// The seats of a waiting table.

import { avatar, el, icon, userText } from "../lib/dom.js";
import { captioned, describeOpponent, iconAvatar } from "./seat-picker.js";

/** @import { GameView, Seat } from "../lib/types.js" */
/** @import { CatalogueEntry } from "./catalogue.js" */

/** @param {Seat} seat @param {boolean} isYou */
function describePerson(seat, isYou) {
  const facts = [isYou && "You", seat.host && "Host", seat.bot && "Bot", seat.rating];
  return facts.filter(Boolean).join(" · ") || (seat.registered ? "Member" : "Guest");
}

/** @param {CatalogueEntry} game @param {GameView} view @param {number} index */
function occupant(game, view, index) {
  const seat = view.seats[index];
  if (seat.kind === "open") {
    const kept = seat.invited && el("span", {}, "Kept for ", userText(seat.invited));
    const mark = el("span", { class: "avatar vacant" }, icon("person"));
    return captioned(mark, "Open seat", kept || "Anyone with the link can take it");
  }
  if (seat.kind !== "person") {
    const { face, title, detail } = describeOpponent(game, seat.level ?? "local");
    if (seat.level) return captioned(iconAvatar(face, index), title, detail);
    return captioned(iconAvatar(face, index), userText(seat.name ?? ""), "On the host's device");
  }
  const name = userText(seat.name ?? "");
  const title = seat.registered ? el("a", { href: `/players/${seat.player_id}` }, name) : name;
  return captioned(avatar(seat, index), title, describePerson(seat, index === view.you));
}

/**
 * @param {CatalogueEntry} game
 * @param {GameView} view
 * @param {{onChange: (seat: number) => void, onRename: () => void}} handlers
 */
export function seatRows(game, view, { onChange, onRename }) {
  const hosting = view.you !== null && view.seats[view.you].host;
  return view.seats.map((seat, index) => {
    /** @param {string} face @param {string} label @param {() => void} onclick */
    const button = (face, label, onclick) => {
      const named = { "aria-label": label, title: label, "data-key": `seat-${index}` };
      return el("button", { class: "button quiet icon-only", onclick, ...named }, icon(face));
    };
    const isYou = index === view.you;
    return el(
      "li",
      { class: "row" },
      ...occupant(game, view, index),
      seat.kind === "person" &&
        seat.ready &&
        el("span", { class: "badge accent" }, icon("check"), "Ready"),
      isYou && !seat.registered && button("pencil", "Change your name", onRename),
      hosting && !isYou && button("sliders", `Change seat ${index + 1}`, () => onChange(index)),
    );
  });
}
