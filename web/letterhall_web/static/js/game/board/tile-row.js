// A row of tiles that the player arranges: a crossword rack or a Letterpress tray.

import { el } from "../../lib/dom.js";
import { animate, fly } from "./motion.js";

/**
 * @typedef {object} RowTile
 * @property {string} id
 * @property {string} label What a screen reader says.
 * @property {HTMLElement | null} tile Null for a slot whose tile lies elsewhere.
 * @property {boolean} [selected]
 */

/**
 * @typedef {object} RowGestures
 * @property {(id: string) => void} tap
 * @property {(id: string, slot: number) => void} move Shift and an arrow key moved a tile.
 * @property {(id: string) => Element | undefined} [origin] Where a new tile comes from.
 */

/** How far above or below the row a drop still counts, as a share of its height. */
const REACH = 0.4;

export class TileRow {
  /** @type {Map<string, HTMLButtonElement>} */
  #slots = new Map();
  #gestures;
  /** @type {Map<HTMLElement, number>} How far each slot has moved aside, in pixels. */
  #asides = new Map();
  #pitch = 0;

  /**
   * @param {HTMLElement} element
   * @param {RowGestures} gestures
   */
  constructor(element, gestures) {
    this.element = element;
    this.#gestures = gestures;
  }

  /** @param {RowTile[]} tiles */
  draw(tiles) {
    const before = [...this.#slots.values()];
    const asides = this.#asides;
    this.#stopMakingWay();
    this.#slots = new Map(tiles.map(({ id }) => [id, this.#slots.get(id) ?? this.#newSlot(id)]));
    const slots = [...this.#slots.values()];
    tiles.forEach(({ label, tile, selected }, index) => {
      const slot = /** @type {HTMLElement} */ (slots[index]);
      slot.ariaLabel = label;
      slot.ariaPressed = selected === undefined ? null : String(selected);
      // Replacing a tile under a finger would swallow the tap.
      if (!tile?.isEqualNode(slot.firstChild)) slot.replaceChildren(...(tile ? [tile] : []));
    });
    if (slots.length !== before.length || slots.some((slot, index) => slot !== before[index])) {
      this.#arrange(before, slots, asides);
    }
  }

  /**
   * @param {HTMLElement[]} before
   * @param {HTMLElement[]} slots
   * @param {Map<HTMLElement, number>} asides
   */
  #arrange(before, slots, asides) {
    const lefts = new Map(before.map((slot) => [slot, slot.offsetLeft + (asides.get(slot) ?? 0)]));
    const focused = before.find((slot) => slot === document.activeElement);
    this.element.style.setProperty("--count", String(slots.length));
    this.element.replaceChildren(...slots);
    const heir = focused && slots[Math.min(before.indexOf(focused), slots.length - 1)];
    const stop = focused?.isConnected ? focused : (heir ?? slots[0]);
    if (stop) this.#makeTabStop(stop);
    if (focused) stop?.focus();
    const shifts = slots.map((slot) => (lefts.get(slot) ?? Number.NaN) - slot.offsetLeft);
    [...this.#slots].forEach(([id, slot], index) => {
      const shift = shifts[index];
      const origin = Number.isNaN(shift) && this.#gestures.origin?.(id);
      const transform = Number.isNaN(shift) ? "scale(0.5)" : `translateX(${shift}px)`;
      if (origin) fly(slot, origin);
      else if (shift !== 0)
        animate(slot, [{ transform }, { transform: "none" }], { duration: 150 });
    });
  }

  /**
   * Opens a gap for a held tile, until the next `draw`. The row must have been measured.
   * @param {string} id The tile, which may come from elsewhere.
   * @param {number | null} gap The slot that it would take.
   */
  makeWay(id, gap) {
    const from = [...this.#slots.keys()].indexOf(id);
    const to = Math.min(gap ?? from, this.#slots.size - 1);
    /** @param {number} index */
    const stepsOf = (index) => {
      if (gap === null) return 0;
      if (from < 0) return index < gap ? -0.5 : 0.5;
      if (index === from) return to - from;
      return Number(index >= to && index < from) - Number(index <= to && index > from);
    };
    this.element.classList.add("is-making-way");
    [...this.#slots.values()].forEach((slot, index) => {
      const aside = stepsOf(index) * this.#pitch;
      this.#asides.set(slot, aside);
      slot.style.translate = `${aside}px`;
      slot.classList.toggle("is-held", index === from);
    });
  }

  #stopMakingWay() {
    this.element.classList.remove("is-making-way");
    for (const slot of this.#asides.keys()) {
      slot.style.translate = "";
      slot.classList.remove("is-held");
    }
    this.#asides = new Map();
  }

  /** @param {string} id */
  #newSlot(id) {
    const slot = el("button", { type: "button", class: "slot", tabindex: "-1" });
    slot.addEventListener("click", () => this.#gestures.tap(id));
    slot.addEventListener("focus", () => this.#makeTabStop(slot));
    slot.addEventListener("keydown", (event) => this.#onKey(event, id));
    return slot;
  }

  /** @param {HTMLElement} stop */
  #makeTabStop(stop) {
    for (const slot of this.#slots.values()) slot.tabIndex = slot === stop ? 0 : -1;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} id
   */
  #onKey(event, id) {
    const shift = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!shift || event.altKey || event.metaKey) return;
    event.preventDefault();
    const index = [...this.#slots.keys()].indexOf(id) + shift;
    const neighbour = [...this.#slots.values()][index];
    if (neighbour && event.shiftKey) this.#gestures.move(id, index);
    else neighbour?.focus();
  }

  /**
   * Measures once for a drag. A tile from elsewhere may go one past the last slot.
   * @returns {(x: number, y: number) => number | null}
   */
  measure() {
    const { left, right, top, bottom, height } = this.element.getBoundingClientRect();
    const ends = [...this.#slots.values()].map((slot) => left + slot.offsetLeft + slot.offsetWidth);
    this.#pitch = ends.length > 1 ? ends[1] - ends[0] : height;
    const reach = height * REACH;
    return (x, y) => {
      const isNear = y > top - reach && y < bottom + reach && x > left - reach && x < right + reach;
      return isNear ? ends.filter((end) => end < x).length : null;
    };
  }
}
