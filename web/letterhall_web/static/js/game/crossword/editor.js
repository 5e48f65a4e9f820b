// What each tap and key does to a draft. Nothing here touches the page.

import { say } from "../../lib/sentences.js";
import { charAt, squaresOf, step } from "../board/squares.js";
import { lay, layPlay, nameBlank, reconcile, tileFor, toRack } from "./draft.js";
import { holdsTile } from "./scoring.js";

/** @import { PlacedTile } from "../../lib/types.js" */
/** @import { Direction } from "../board/squares.js" */
/** @import { Draft } from "./draft.js" */

/** @typedef {{ at: string, direction: Direction }} Arrow */

export class Editor {
  /** @type {Arrow | null} */
  arrow = null;
  /** @type {number | null} The rack tile that was tapped and waits for a square. */
  selected = null;
  /** @type {number[]} Tiles in the order they were laid, for Backspace. */
  #laidOrder = [];
  /** @type {string[]} */
  #board = [];

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /**
   * Begins again with another player's draft.
   * @param {Draft} draft
   */
  load(draft) {
    this.draft = draft;
    this.arrow = this.selected = null;
    this.#laidOrder = [];
  }

  /**
   * @param {string} rack
   * @param {string[]} board
   */
  sync(rack, board) {
    const wasLaying = this.draft.some((tile) => tile.at !== null);
    this.#board = board;
    this.draft = reconcile(this.draft, rack, board);
    // The arrow belongs to the word being laid, and goes with it.
    if (wasLaying && this.draft.every((tile) => tile.at === null)) this.arrow = null;
    if (!this.draft.some((tile) => tile.id === this.selected)) this.selected = null;
  }

  /** @param {PlacedTile[]} tiles */
  replace(tiles) {
    this.draft = layPlay(this.draft, tiles);
    this.arrow = null;
    this.selected = null;
  }

  /** Takes back every tile, and brings the arrow back to where the word began. */
  recall() {
    const { arrow, draft } = this;
    const start = squaresOf(this.#board).find((at) => draft.some((tile) => tile.at === at));
    this.replace([]);
    if (start) this.arrow = { at: start, direction: arrow?.direction ?? "across" };
  }

  /**
   * Lays a tile, or returns it to the rack if the square is taken for good.
   * @param {number} id
   * @param {string} at
   */
  put(id, at) {
    this.selected = null;
    this.draft = holdsTile(this.#board, at) ? toRack(this.draft, id) : lay(this.draft, id, at);
    this.#laidOrder = [...this.#laidOrder.filter((other) => other !== id), id];
  }

  /**
   * @param {number} id
   * @param {number} [slot]
   */
  takeBack(id, slot) {
    this.selected = null;
    this.draft = toRack(this.draft, id, slot);
  }

  /**
   * A tap on a square that holds no played tile.
   * @param {string} at
   */
  tapSquare(at) {
    const laid = this.draft.find((tile) => tile.at === at);
    if (this.selected !== null) this.put(this.selected, at);
    else if (laid) this.takeBack(laid.id);
    else if (this.arrow?.at !== at) this.arrow = { at, direction: "across" };
    else this.arrow = this.arrow.direction === "across" ? { at, direction: "down" } : null;
  }

  /** @param {number} id */
  tapSlot(id) {
    const slot = this.draft.findIndex((tile) => tile.id === id);
    if (this.selected === id) this.selected = null;
    else if (this.draft[slot]?.at) this.takeBack(id);
    else if (!this.#putAtArrow(id)) this.selected = id;
  }

  /**
   * Lays a letter at the arrow, which appears on `start` if there is none.
   * @param {string} letter
   * @param {boolean} wantsBlank
   * @param {string} start
   * @returns {string | null} Why it could not.
   */
  type(letter, wantsBlank, start) {
    const tile = tileFor(this.draft, letter, wantsBlank);
    if (!tile) return say("No {letter} on your rack.", { letter });
    this.arrow ??= { at: start, direction: "across" };
    if (!this.#putAtArrow(tile.id)) return say("No room at the edge of the board.");
    this.draft = nameBlank(this.draft, tile.id, letter);
    return null;
  }

  /** Takes back the tile that was laid last, and brings the arrow back with it. */
  undo() {
    const recency = (/** @type {{ id: number }} */ { id }) => this.#laidOrder.indexOf(id);
    const last = this.draft
      .filter((tile) => tile.at !== null)
      .sort((a, b) => recency(a) - recency(b))
      .at(-1);
    if (!last?.at) return;
    if (this.arrow) this.arrow = { ...this.arrow, at: last.at };
    this.takeBack(last.id);
  }

  /** @param {number} id */
  #putAtArrow(id) {
    if (!this.arrow) return false;
    const at = this.#firstFree(this.arrow);
    if (charAt(this.#board, at) === "") return false;
    this.put(id, at);
    this.arrow = { ...this.arrow, at: this.#firstFree({ ...this.arrow, at }) };
    return true;
  }

  /** @param {Arrow} arrow */
  #firstFree({ at, direction }) {
    let next = at;
    while (holdsTile(this.#board, next) || this.draft.some((tile) => tile.at === next)) {
      next = step(next, direction);
    }
    return next;
  }
}
