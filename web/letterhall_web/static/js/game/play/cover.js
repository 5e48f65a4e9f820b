// What lies over the rack between turns on a shared device.

import { find } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { setButton } from "./controls.js";
import { write } from "./seats.js";
import { latestOf } from "./story.js";
import { nameOf } from "./wording.js";

/** @import { GameView } from "../../lib/types.js" */

/**
 * @param {GameView} view
 * @param {number | null} seat
 * @param {number} now The server's time.
 */
function describeClock({ options, to_move, open_challenge }, seat, now) {
  if (!options.clock || seat === null || seat !== to_move) return "";
  const isHeld = (open_challenge?.held_until_ms ?? 0) > now;
  return isHeld ? say("The clock starts in a moment.") : say("The clock is running.");
}

export class Cover {
  #element = find("#cover");
  #button = find("#show-rack");
  /** @type {number | null} */
  #seat = null;

  /** @param {() => void} lift */
  constructor(lift) {
    this.#button.addEventListener("click", lift);
  }

  /**
   * @param {GameView} view
   * @param {number | null} seat Who may lift it, if anyone.
   * @param {number} now The server's time.
   */
  draw(view, seat, now) {
    const title =
      seat === null
        ? say("The racks are hidden")
        : say("Pass the device to {name}", { name: nameOf(view, seat) });
    const news = [...latestOf(view), describeClock(view, seat, now)];
    write(find("#cover-title"), title);
    write(find("#cover-news"), news.filter(Boolean).join(" "));
    if (seat === this.#seat && !this.#element.hidden) return;
    this.#seat = seat;
    this.#element.hidden = false;
    // For each player the button appears anew, and so at first takes no tap.
    this.#button.hidden = true;
    this.#button.hidden = seat === null;
    if (seat === null) return;
    // The button itself would take a second Enter that was meant for the move.
    const isBusy = document.activeElement?.closest("#panel, dialog[open], .site-header");
    if (isBusy) announce(title);
    else this.#element.focus({ preventScroll: true });
  }

  hide() {
    setButton("show-rack", false);
    this.#element.hidden = true;
  }
}
