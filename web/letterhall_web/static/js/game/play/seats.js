// A card for each player: name, score, clock and whose turn it is.

import { avatar, el, fill, find, icon, userText } from "../../lib/dom.js";
import { animate, float } from "../board/motion.js";
import { isCrossword } from "../games.js";
import { clockFace, timeLeft } from "./clocks.js";
import { computerNote, isYou, seatName, signed } from "./wording.js";

/** @import { GameView } from "../../lib/types.js" */

export const LOW_TIME_MS = 15_000;

export const DEPARTURES = { resign: "Resigned", timeout: "Out of time", absent: "Gone" };

/**
 * A seat's sign: in Letterpress the mark on its tiles, elsewhere its avatar.
 * @param {GameView} view
 * @param {number} seat
 */
export function emblem(view, seat) {
  if (isCrossword(view)) return avatar(view.seats[seat], seat);
  const attributes = { class: "avatar", "data-seat": seat, "aria-hidden": true };
  return el("span", attributes, el("i", { class: "mark" }));
}

/**
 * Changes a text only if it differs, since each change costs a layout.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {GameView} view
 * @param {number} index
 */
export function seatNote(view, index) {
  const { left, turns_owed, rating, bot, tiles_held } = view.seats[index];
  if (left) return DEPARTURES[left];
  if (turns_owed > 0 && view.status === "playing") return "Loses a turn";
  const isEndgame = view.bag === 0 && view.status === "playing" && !isYou(view, index);
  if (isEndgame) return `Holds ${tiles_held}`;
  const who = isYou(view, index) ? "You" : (computerNote(view, index) ?? (bot && "Bot"));
  return [who, view.options.rated && rating].filter(Boolean).join(" · ");
}

export class Seats {
  #cards;
  #showsGains;

  /** @param {GameView} view */
  constructor(view) {
    // Stepping through a finished game scores nothing.
    this.#showsGains = view.status === "playing";
    this.#cards = view.seats.map(({ name }, seat) => {
      const trophy = el("span", { class: "seat-trophy", role: "img", "aria-label": "Winner" });
      fill(trophy, icon("trophy"));
      const parts = {
        trophy,
        note: el("span", { class: "seat-note" }),
        clock: el("span", { class: "seat-clock", role: "timer" }),
        score: el("strong", { class: "seat-score" }),
        preview: el("span", { class: "seat-preview" }),
      };
      const label = el("span", { class: "seat-name", title: name }, userText(seatName(view, seat)));
      const line = el("span", { class: "seat-line" }, parts.clock, parts.note);
      const children = [emblem(view, seat), label, parts.score, line, parts.preview, trophy];
      return { card: el("li", { class: "seat", "data-seat": seat }, ...children), ...parts };
    });
    find("#seats").replaceChildren(...this.#cards.map(({ card }) => card));
  }

  /**
   * @param {GameView} view
   * @param {(seat: number) => string} noteOf
   * @param {number[]} [scoresAfter] The scores that the draft would bring.
   */
  draw(view, noteOf, scoresAfter) {
    this.#cards.forEach(({ card, note, score, preview, trophy }, index) => {
      const seat = view.seats[index];
      card.ariaCurrent = index === view.to_move ? "true" : null;
      card.classList.toggle("has-left", seat.left !== null);
      write(note, noteOf(index));
      trophy.hidden = view.status !== "finished" || seat.place !== 1;
      const change = score.textContent ? seat.score - Number(score.textContent) : 0;
      if (change) {
        animate(score, [{ scale: 1.3 }, { scale: 1 }], { duration: 300 });
        card.querySelector(".seat-gain")?.remove();
        if (this.#showsGains) float(card, el("span", { class: "seat-gain" }, signed(change)));
      }
      write(score, String(seat.score));
      const after = scoresAfter?.[index] ?? seat.score;
      write(preview, after === seat.score ? "" : `→${after}`);
    });
  }

  /**
   * @param {GameView} view
   * @param {number} now The server's time.
   */
  tick(view, now) {
    this.#cards.forEach(({ clock }, seat) => {
      const ms = timeLeft(view, seat, now);
      write(clock, ms === null ? "" : clockFace(ms));
      clock.classList.toggle("is-low", ms !== null && ms < LOW_TIME_MS && seat === view.to_move);
    });
  }
}
