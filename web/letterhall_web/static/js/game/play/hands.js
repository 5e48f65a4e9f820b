// Whose tiles the surface is given, and where their draft is kept.

import { announce, forgetAnnouncements } from "../../lib/notices.js";
import { Cover } from "./cover.js";
import { isPlaying } from "./standing.js";
import { saveDraft, savedDraft } from "./storage.js";

/** @import { GameView } from "../../lib/types.js" */
/** @import { Surface } from "../board/surface.js" */

/**
 * @typedef {object} Hand
 * @property {boolean} isCovered
 * @property {(view: GameView) => void} show Gives the surface what it may show of a view.
 * @property {() => void} save
 * @property {(now: number) => void} [draw] Draws whatever the surface does not.
 */

/** Nobody at this device has anything to hide from another. */
export class OwnHand {
  isCovered = false;
  #view;
  #surface;

  /**
   * @param {GameView} view
   * @param {Surface} surface
   */
  constructor(view, surface) {
    this.#view = view;
    this.#surface = surface;
  }

  /** @param {GameView} view */
  show(view) {
    this.#view = view;
    this.#surface.show(view, isPlaying(view));
  }

  save() {
    const view = this.#view;
    if (view.you !== null) saveDraft(view.id, isPlaying(view) ? this.#surface.save() : null);
  }
}

/**
 * The seat whose rack may be shown: the one to move, or the last on this device still playing.
 * @param {GameView} view
 */
function entitledSeat(view) {
  const playing = view.your_seats.filter((seat) => !view.seats[seat].left);
  return isPlaying(view) && (view.you === view.to_move || playing.length === 1) ? view.you : null;
}

/**
 * Racks on a shared device. Until a player lifts the cover the surface has no rack and no draft,
 * so nothing that is drawn or read out can give one away.
 */
export class SharedHand {
  /** @type {number | null} The seat whose rack is on show. */
  #holder = null;
  #view;
  #surface;
  #coverMoved;
  #cover = new Cover(() => this.#lift());

  /**
   * @param {GameView} view
   * @param {Surface} surface
   * @param {() => void} coverMoved
   */
  constructor(view, surface, coverMoved) {
    this.#view = view;
    this.#surface = surface;
    this.#coverMoved = coverMoved;
    // Someone else may be the next to look, and Back can bring the page as it was left.
    addEventListener("pagehide", () => this.#lower());
    document.addEventListener("visibilitychange", () => document.hidden && this.#lower());
  }

  get isCovered() {
    return this.#holder === null && isPlaying(this.#view);
  }

  /** @param {GameView} view */
  show(view) {
    const news = view.history.slice(this.#view.turn);
    this.#view = view;
    if (news.some(({ seat, type }) => seat === this.#holder && ["pass", "swap"].includes(type))) {
      this.#surface.propose(null);
    }
    if (this.#holder === entitledSeat(view)) this.#showSurface();
    else this.#lower();
  }

  save() {
    if (this.#holder !== null) saveDraft(this.#keyOf(this.#holder), this.#surface.save());
    else if (!isPlaying(this.#view)) {
      for (const seat of this.#view.your_seats) saveDraft(this.#keyOf(seat), null);
    }
  }

  /** @param {number} now The server's time. */
  draw(now) {
    if (this.isCovered) this.#cover.draw(this.#view, entitledSeat(this.#view), now);
    else this.#cover.hide();
  }

  /** @param {number} seat */
  #keyOf(seat) {
    return `${this.#view.id}/${seat}`;
  }

  #lift() {
    this.#holder = entitledSeat(this.#view);
    if (this.#holder === null) return;
    this.#surface.takeUp?.(savedDraft(this.#keyOf(this.#holder)));
    this.#showSurface();
    this.#coverMoved();
    announce(this.#surface.describeHand());
  }

  #lower() {
    const holder = this.#holder;
    this.#holder = null;
    if (holder !== null) saveDraft(this.#keyOf(holder), this.#surface.putAway?.(this.#view.board));
    this.#showSurface();
    if (holder === null) return;
    forgetAnnouncements();
    this.#coverMoved();
  }

  #showSurface() {
    const isShown = this.#holder !== null;
    this.#surface.show(isShown ? this.#view : { ...this.#view, rack: "" }, isShown);
  }
}
