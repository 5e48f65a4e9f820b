// A card for each player: name, score, clock and whose turn it is.

import { avatar, el, fill, find, icon } from "../../lib/dom.js";
import { personName } from "../../lib/person.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { nameOf, numeral, signed } from "../../lib/wording.js";
import { animate, float } from "../board/motion.js";
import { isCrossword } from "../games.js";
import { clockFace, timeLeft } from "./clocks.js";
import { isYou } from "./wording.js";

/** @import { GameView } from "../../lib/types.js" */

export const LOW_TIME_MS = 15_000;
/** A longer name is set smaller. */
const LONG_NAME_LETTERS = 24;

export const DEPARTURES = {
  resign: say("Resigned"),
  timeout: say("Out of time"),
  absent: say("Gone"),
};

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
  const { left, turns_owed, rating, tiles_held } = view.seats[index];
  if (left) return DEPARTURES[left];
  if (turns_owed > 0 && view.status === "playing") return say("Loses a turn");
  const isEndgame = view.bag === 0 && view.status === "playing" && !isYou(view, index);
  if (isEndgame) return sayCounted("Holds {count}", "Holds {count}", tiles_held ?? 0);
  return view.options.rated && rating ? numeral(rating) : "";
}

/**
 * A player's name, with its mark and its menu. The viewer's own is marked as theirs.
 * @param {GameView} view
 * @param {number} index
 */
export function seatLabel(view, index) {
  const seat = view.seats[index];
  if (!isYou(view, index)) return personName(seat, { seats: view.seats });
  const [label, you] = [personName({ name: seat.name }), say("You")];
  if (seat.name?.toLowerCase() !== you.toLowerCase()) {
    label.append(el("span", { class: "person-mark is-you" }, you));
  }
  return label;
}

class SeatCard {
  #seat;
  #emblem = el("span");
  #name = el("span", { class: "seat-name" });
  #note = el("span", { class: "seat-note" });
  #score = el("strong", { class: "seat-score" });
  #preview = el("span", { class: "seat-preview" });
  #trophy = el(
    "span",
    { class: "seat-trophy", role: "img", "aria-label": say("Winner") },
    icon("trophy"),
  );
  #drawnPerson = "";
  /** @type {number | null} */
  #drawnScore = null;
  clock = el("span", { class: "seat-clock", role: "timer" });

  /** @param {number} seat */
  constructor(seat) {
    this.#seat = seat;
    const figures = el("span", { class: "seat-figures" }, this.#score, this.#preview);
    const parts = [this.#name, this.#emblem, this.#trophy, this.clock, this.#note, figures];
    this.element = el("li", { class: "seat", "data-seat": seat }, ...parts);
  }

  /** Only when it differs, so that the name keeps the focus. @param {GameView} view */
  #drawPerson(view) {
    const seat = view.seats[this.#seat];
    const person = JSON.stringify([seat.name, seat.player_id, seat.registered, view.your_seats]);
    if (person === this.#drawnPerson) return;
    this.#drawnPerson = person;
    fill(this.#name, seatLabel(view, this.#seat));
    fill(this.#emblem, emblem(view, this.#seat));
    this.#name.classList.toggle("is-long", nameOf(seat).length > LONG_NAME_LETTERS);
  }

  /**
   * @param {GameView} view
   * @param {{ note: string, scoreAfter?: number, showsGain: boolean }} extras
   */
  draw(view, { note, scoreAfter, showsGain }) {
    const { score, left, place } = view.seats[this.#seat];
    this.#drawPerson(view);
    this.element.ariaCurrent = this.#seat === view.to_move ? "true" : null;
    this.element.classList.toggle("has-left", left !== null);
    write(this.#note, note);
    this.#trophy.hidden = view.status !== "finished" || place !== 1;
    const change = score - (this.#drawnScore ?? score);
    this.#drawnScore = score;
    if (change) {
      animate(this.#score, [{ scale: 1.3 }, { scale: 1 }], { duration: 300 });
      this.element.querySelector(".seat-gain")?.remove();
      if (showsGain) float(this.element, el("span", { class: "seat-gain" }, signed(change)));
    }
    write(this.#score, numeral(score));
    const after = scoreAfter ?? score;
    write(this.#preview, after === score ? "" : `→${numeral(after)}`);
  }
}

export class Seats {
  #cards;
  #showsGains;

  /** @param {GameView} view */
  constructor(view) {
    // Stepping through a finished game scores nothing.
    this.#showsGains = view.status === "playing";
    this.#cards = view.seats.map((_, seat) => new SeatCard(seat));
    fill(find("#seats"), ...this.#cards.map(({ element }) => element));
  }

  /**
   * @param {GameView} view
   * @param {(seat: number) => string} noteOf
   * @param {number[]} [scoresAfter] The scores that the draft would bring.
   */
  draw(view, noteOf, scoresAfter) {
    const showsGain = this.#showsGains;
    this.#cards.forEach((card, seat) => {
      card.draw(view, { note: noteOf(seat), scoreAfter: scoresAfter?.[seat], showsGain });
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
