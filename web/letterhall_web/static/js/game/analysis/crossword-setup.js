// Lays any tiles on a crossword board. They are typed in a field, so that a phone shows its keys.

import { find } from "../../lib/dom.js";
import { alphabetOf, fold } from "../board/alphabet.js";
import { charAt, squareName, step, turned } from "../board/squares.js";
import { CrosswordBoard } from "../crossword/board.js";
import { centreOf } from "../crossword/scoring.js";

/** @import { GameView, Setup } from "../../lib/types.js" */
/** @import { Arrow } from "../crossword/editor.js" */

export class CrosswordSetup {
  #view;
  #board;
  /** @type {string[]} Without what is still in the field. */
  #rows;
  /** @type {Arrow} */
  #arrow;
  #letters = find("[name=letters]", HTMLInputElement);
  #rack = find("[name=rack]", HTMLInputElement);

  /**
   * @param {GameView} view Of the empty board.
   * @param {Partial<Setup>} given
   */
  constructor(view, { board = [], racks = [], seat = 0 }) {
    this.#view = view;
    this.#rows = view.board.map((row, at) => (board[at]?.length === row.length ? board[at] : row));
    this.#arrow = { at: centreOf(view.board), direction: "across" };
    this.#rack.value = racks[seat] ?? "";
    this.#board = new CrosswordBoard(find("#board"), view, {
      tap: (at) => {
        const turns = at === this.#arrow.at && !this.#letters.value;
        this.#point(at, turns ? turned(this.#arrow.direction) : this.#arrow.direction);
        // A phone has no keys to press on the board.
        if (matchMedia("(pointer: coarse)").matches) this.#letters.focus({ preventScroll: true });
      },
      walk: (at) => this.#point(at, this.#arrow.direction),
      zoom: () => {},
    });
    this.#letters.addEventListener("input", () => this.#draw());
    this.#letters.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#point(this.#arrow.at, this.#arrow.direction);
      this.#board.grid.focus(this.#arrow.at);
    });
    this.#board.grid.element.addEventListener("keydown", (event) => this.#onBoardKey(event));
    this.#draw();
  }

  /** @param {number} seat */
  read(seat) {
    const rack = fold(this.#rack.value.replaceAll(" ", ""), alphabetOf(this.#view));
    return { board: this.#typed().rows, racks: [...Array(seat).fill(""), rack] };
  }

  /** @param {KeyboardEvent} event */
  #onBoardKey({ key, ctrlKey, metaKey, altKey }) {
    if (key === "Backspace" || key === "Delete") {
      this.#point(this.#board.grid.current, this.#arrow.direction);
      this.#letters.value = ".";
      this.#point(this.#arrow.at, this.#arrow.direction);
    } else if (/^(\S|Dead)$/u.test(key) && !metaKey && (altKey || !ctrlKey)) {
      // The key then lands in the field.
      this.#letters.focus({ preventScroll: true });
    }
  }

  /**
   * Keeps what has been typed, and starts afresh from a square.
   * @param {string} at
   * @param {Arrow["direction"]} direction
   */
  #point(at, direction) {
    this.#rows = this.#typed().rows;
    this.#letters.value = "";
    this.#arrow = { at, direction };
    this.#draw();
  }

  /** The board with the field's letters on it, and the square of the next one. */
  #typed() {
    const alphabet = alphabetOf(this.#view);
    const marks = (fold(this.#letters.value, alphabet).match(/\??[^?]/gu) ?? [])
      .filter((mark) => `${alphabet}.`.includes(mark.slice(-1)))
      .map((mark) => (mark.length > 1 ? mark.slice(-1).toLowerCase() : mark));
    const { at, direction } = this.#arrow;
    const laid = new Map(marks.map((mark, index) => [step(at, direction, index), mark]));
    const rows = this.#rows.map((line, row) =>
      [...line].map((old, column) => laid.get(squareName(row, column)) ?? old).join(""),
    );
    return { rows, next: step(at, direction, marks.length) };
  }

  #draw() {
    const { rows, next } = this.#typed();
    const arrow = charAt(rows, next) ? { ...this.#arrow, at: next } : null;
    const view = { ...this.#view, board: rows };
    this.#board.draw({ view, draft: [], arrow, scored: null, lifted: null, editable: false });
    // The arrow does not show on a tile.
    this.#board.grid.point([next]);
  }
}
