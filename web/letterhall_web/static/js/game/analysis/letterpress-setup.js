// Makes a Letterpress board of typed letters, whose tiles change hands at a tap.

import { find } from "../../lib/dom.js";
import { alphabetOf, fold } from "../board/alphabet.js";
import { charAt, squareName, squaresOf } from "../board/squares.js";
import { LetterpressBoard } from "../letterpress/board.js";
import { outcomeOf } from "../letterpress/capture.js";

/** @import { GameView, Setup } from "../../lib/types.js" */

const LONGEST_SIDE = 9;

export class LetterpressSetup {
  #view;
  /** @type {LetterpressBoard | undefined} */
  #board;
  /** @type {Map<string, number>} Of the tiles that are not neutral. */
  #owners = new Map();
  #rows = find("[name=rows]", HTMLTextAreaElement);
  #played = find("[name=played]", HTMLInputElement);

  /**
   * @param {GameView} view Of the empty board.
   * @param {Partial<Setup>} given
   */
  constructor(view, { board = [], owners = [], played = [] }) {
    this.#view = view;
    this.#rows.value = board.join("\n");
    this.#played.value = played.join(" ");
    for (const at of squaresOf(owners)) {
      if (/\d/.test(charAt(owners, at))) this.#owners.set(at, Number(charAt(owners, at)));
    }
    this.#rows.addEventListener("input", () => this.#build());
  }

  /** @param {string[]} names */
  seat(names) {
    const seats = names.map((name) => ({ name, score: 0, left: null }));
    this.#view = { ...this.#view, seats: /** @type {GameView["seats"]} */ (seats) };
    this.#build();
  }

  read() {
    const board = this.#typedRows();
    return { board, owners: this.#ownersOn(board), played: this.#wordsIn(this.#played) };
  }

  /** @param {HTMLInputElement | HTMLTextAreaElement} field */
  #wordsIn({ value }) {
    return fold(value, alphabetOf(this.#view)).match(/[^\s,]+/gu) ?? [];
  }

  /** Letters typed in one run are taken for a square board, the usual one at least. */
  #typedRows() {
    const rows = this.#wordsIn(this.#rows);
    if (rows.length !== 1) return [...rows];
    const side = Math.max(this.#view.board.length, Math.ceil(Math.sqrt(rows[0].length)));
    return [...(rows[0].match(new RegExp(`.{1,${side}}`, "gu")) ?? [])];
  }

  /** @param {string[]} board */
  #ownersOn(board) {
    return board.map((line, row) =>
      [...line]
        .map((letter, column) => {
          const owner = this.#owners.get(squareName(row, column)) ?? Number.NaN;
          if (letter === "#") return letter;
          return owner < this.#view.seats.length ? owner : ".";
        })
        .join(""),
    );
  }

  /** What is typed so far, with empty tiles to make it a rectangle. */
  #shownRows() {
    const typed = this.#typedRows().slice(0, LONGEST_SIDE);
    const width = Math.min(LONGEST_SIDE, Math.max(0, ...typed.map((row) => row.length)));
    if (!/[^#]/.test(typed.join(""))) return this.#view.board.map((row) => " ".repeat(row.length));
    return typed.map((row) => row.slice(0, width).padEnd(width));
  }

  #build() {
    const view = { ...this.#view, board: this.#shownRows() };
    this.#board = new LetterpressBoard(find("#board"), view, (at) => {
      const next = (this.#owners.get(at) ?? -1) + 1;
      if (next < view.seats.length) this.#owners.set(at, next);
      else this.#owners.delete(at);
      this.#draw();
    });
    this.#draw();
  }

  #draw() {
    const board = this.#shownRows();
    const view = { ...this.#view, board, owners: this.#ownersOn(board), blocked: [] };
    const now = outcomeOf(view, null, []);
    this.#board?.draw({ view, cells: [], now, after: now, editable: false });
  }
}
