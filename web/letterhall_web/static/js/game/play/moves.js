// The story as a list, newest first. In Letterpress it is also the searchable list of played words.

import { el, fill, find } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { alphabetOf, fold } from "../board/alphabet.js";
import { emblem } from "./seats.js";
import { isWordPlayed } from "./story.js";
import { whereLaid } from "./wording.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { GameView, StoryLine } from "../../lib/types.js" */

/**
 * @param {GameView} view
 * @param {number} index
 */
function totalAfter({ history }, index) {
  return history
    .slice(0, index + 1)
    .filter(({ seat, withdrawn }) => seat === history[index].seat && !withdrawn)
    .reduce((sum, { score = 0 }) => sum + score, 0);
}

/**
 * @typedef {object} MoveGestures
 * @property {(words: string[]) => void} define
 * @property {(squares: string[]) => void} point The mouse or the focus is on a move, or on none.
 */

const RECENT_MOVES = 4;
const BINGO_TILES = 7;

export class Moves {
  #list = find("#moves");
  #search = document.querySelector("input#word-search");
  /** @type {{ line: StoryLine, word: string, row: HTMLElement }[]} */
  #rows = [];
  #gestures;
  #alphabet = "";

  /** @param {MoveGestures} gestures */
  constructor(gestures) {
    this.#gestures = gestures;
    this.#search?.addEventListener("input", () => this.#filter());
    this.#list.addEventListener("keydown", (event) => {
      const [words, shift] = [this.#words(), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
      if (!shift) return;
      event.preventDefault();
      words[words.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + shift]?.focus();
    });
  }

  /** The words in sight. Only the first is a tab stop, and the arrow keys reach the rest. */
  #words() {
    return [...this.#list.querySelectorAll("button")].filter((word) => !word.closest("li[hidden]"));
  }

  /**
   * Rows are kept from one view to the next, so that one with the focus keeps it.
   * @param {GameView} view
   */
  draw(view) {
    this.#alphabet = alphabetOf(view);
    for (const { row } of this.#rows.splice(view.story.length)) row.remove();
    view.story.forEach((line, index) => {
      const old = this.#rows[index];
      if (old?.line.turn === line.turn && old.line.text === line.text) return;
      const row = this.#row(view, line);
      if (old) old.row.replaceWith(row);
      else this.#list.prepend(row);
      const word = line.kind === "word" ? view.history[line.turn].words[0] : "";
      this.#rows[index] = { line, word, row };
    });
    this.#list.dataset.turn = String(view.turn);
    const recent = view.story.slice(-RECENT_MOVES).reverse();
    fill(find("#recent"), ...recent.map((line) => this.#row(view, line, false)));
    this.#filter();
  }

  #filter() {
    const query = this.#search instanceof HTMLInputElement ? this.#search.value.trim() : "";
    for (const { word, row } of this.#rows)
      row.hidden = !word.includes(fold(query, this.#alphabet));
    for (const [index, word] of this.#words().entries()) word.tabIndex = index === 0 ? 0 : -1;
    const isEmpty = this.#rows.every(({ row }) => row.hidden);
    const note = query ? say("No played word matches.") : say("No moves yet.");
    fill(find("#no-moves"), isEmpty && note);
  }

  /**
   * @param {GameView} view
   * @param {StoryLine} line
   * @param {boolean} [isLive] False for the copy above a tall phone's board, which takes no focus.
   */
  #row(view, line, isLive = true) {
    const { turn, kind, seat, text } = line;
    const row = (/** @type {Child[]} */ ...parts) =>
      el("li", { class: "move", "data-kind": kind }, seat !== null && emblem(view, seat), ...parts);
    if (!isWordPlayed(line)) return row(el("span", { class: "move-deed soft" }, text));
    const entry = view.history[turn];
    const { words, score } = entry;
    const squares = entry.cells ?? entry.tiles?.map(({ at }) => at) ?? [];
    const word = isLive
      ? el("button", { type: "button", class: "move-word" }, words[0])
      : el("span", { class: "move-word" }, words[0]);
    const notes = [whereLaid(view.board, entry), words.slice(1).join(", ")].filter(Boolean);
    const isBingo = entry.tiles?.length === BINGO_TILES;
    const item = row(
      el("span", { class: "visually-hidden" }, text),
      el(
        "span",
        { class: "move-deed" },
        word,
        isBingo && el("span", { class: "badge accent" }, say("Bingo")),
        el("small", { class: "soft" }, notes.join(" · ")),
      ),
      el("span", { class: "move-score", "aria-hidden": true }, `+${score}`),
      kind === "play" && el("span", { class: "move-total soft" }, totalAfter(view, turn)),
    );
    word.addEventListener("click", () => this.#gestures.define(words));
    for (const start of ["pointerenter", "focusin"]) {
      item.addEventListener(start, () => this.#gestures.point(squares));
    }
    for (const end of ["pointerleave", "focusout"]) {
      item.addEventListener(end, () => this.#gestures.point([]));
    }
    return item;
  }
}
