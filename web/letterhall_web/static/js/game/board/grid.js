// The squares of a board: one tab stop, walked with the arrow keys. It knows nothing of tiles.

import { el } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { locate, squareName } from "./squares.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @typedef {object} GridGestures
 * @property {(at: string) => void} tap A click, a tap or the space bar.
 * @property {(at: string) => void} [walk] The arrow keys reached a square.
 */

export class Grid {
  /** @type {Map<string, HTMLElement>} */
  cells = new Map();
  /** @type {Map<string, string>} */
  #drawn = new Map();
  #rows;
  #columns;
  #gestures;

  /**
   * @param {string[]} shape Rows of text, with "#" where there is no square.
   * @param {string} start The square that holds the focus at first.
   * @param {GridGestures} gestures
   */
  constructor(shape, start, gestures) {
    this.#rows = shape.length;
    this.#columns = shape[0]?.length ?? 0;
    this.#gestures = gestures;
    this.current = start;
    this.element = el(
      "div",
      { class: "grid", role: "grid", "aria-label": say("Board"), "aria-describedby": "board-help" },
      ...shape.map((line, row) => this.#buildRow(line, row)),
    );
    this.#makeTabStop(start);
    this.element.addEventListener("click", (event) => this.#onClick(event));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {string} line
   * @param {number} row
   */
  #buildRow(line, row) {
    const cells = [...line].map((char, column) => {
      if (char === "#") return el("div", { "aria-hidden": "true" });
      const at = squareName(row, column);
      const cell = el("div", {
        class: "square",
        role: "gridcell",
        tabindex: "-1",
        "aria-colindex": String(column + 1),
        "data-at": at,
      });
      this.cells.set(at, cell);
      return cell;
    });
    return el("div", { role: /[^#]/.test(line) ? "row" : "none", class: "grid-row" }, ...cells);
  }

  /**
   * Redraws the squares whose look has changed.
   * @template Look
   * @param {(at: string) => Look} lookOf
   * @param {(cell: HTMLElement, look: Look) => void} paint
   */
  draw(lookOf, paint) {
    for (const [at, cell] of this.cells) {
      const look = lookOf(at);
      const signature = JSON.stringify(look);
      if (this.#drawn.get(at) === signature) continue;
      this.#drawn.set(at, signature);
      paint(cell, look);
    }
  }

  /** Gives the focus to a square, or to the current one if that is off the board. */
  focus(at = this.current) {
    this.#makeTabStop(at);
    this.cells.get(this.current)?.focus();
  }

  /** @param {string} at */
  #makeTabStop(at) {
    const cell = this.cells.get(at);
    if (!cell) return;
    this.cells.get(this.current)?.setAttribute("tabindex", "-1");
    cell.tabIndex = 0;
    this.current = at;
  }

  /**
   * Picks out these squares, in place of any before.
   * @param {readonly string[]} squares
   */
  point(squares) {
    for (const [at, cell] of this.cells) cell.classList.toggle("is-pointed", squares.includes(at));
  }

  /** @param {readonly string[]} squares */
  tilesOn(squares) {
    return squares.flatMap((at) => this.cells.get(at)?.firstElementChild ?? []);
  }

  /**
   * Measures once, so that a drag can find its square without a layout at each movement.
   * @returns {(x: number, y: number) => string | null}
   */
  measure() {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return (x, y) => {
      const row = Math.floor(((y - top) / height) * this.#rows);
      const at = squareName(row, Math.floor(((x - left) / width) * this.#columns));
      return x >= left && x < left + width && this.cells.has(at) ? at : null;
    };
  }

  /** @param {MouseEvent} event */
  #onClick({ target }) {
    const at = target instanceof Element && target.closest("[data-at]")?.getAttribute("data-at");
    if (!at) return;
    this.#makeTabStop(at);
    this.#gestures.tap(at);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.#walk(this.#squaresToward(...arrow)[0]);
    else if (event.key === "Home") this.#walk(this.#squaresToward(0, -1).at(-1));
    else if (event.key === "End") this.#walk(this.#squaresToward(0, 1).at(-1));
    else if (event.key === " ") this.#gestures.tap(this.current);
    else return;
    event.preventDefault();
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  #squaresToward(down, across) {
    const { row, column } = locate(this.current);
    return Array.from({ length: Math.max(this.#rows, this.#columns) }, (_, index) =>
      squareName(row + down * (index + 1), column + across * (index + 1)),
    ).filter((at) => this.cells.has(at));
  }

  /** @param {string | undefined} at */
  #walk(at) {
    if (!at) return;
    this.#gestures.walk?.(at);
    this.focus(at);
  }
}
