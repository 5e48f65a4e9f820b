// The list of moves, newest first. In Letterpress it is also the searchable list of played words.

import { el, fill, find } from "../../lib/dom.js";
import { capitalised } from "../../lib/wording.js";
import { emblem } from "./seats.js";
import { deed, nameOf, whereLaid } from "./wording.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { GameView, HistoryEntry } from "../../lib/types.js" */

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
  /** @type {{ entry: HistoryEntry, row: HTMLElement }[]} */
  #rows = [];
  #gestures;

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
    view.history.forEach((entry, index) => {
      const old = this.#rows[index];
      if (old && old.entry.withdrawn === entry.withdrawn) return;
      const row = this.#row(view, index);
      if (old) old.row.replaceWith(row);
      else this.#list.prepend(row);
      this.#rows[index] = { entry, row };
    });
    const recent = [...view.history.keys()].slice(-RECENT_MOVES).reverse();
    fill(find("#recent"), ...recent.map((index) => this.#row(view, index, false)));
    this.#filter();
  }

  #filter() {
    const query = this.#search instanceof HTMLInputElement ? this.#search.value.trim() : "";
    for (const { entry, row } of this.#rows) {
      const isMatch = entry.type === "word" && entry.words?.[0].includes(query.toUpperCase());
      row.hidden = query !== "" && !isMatch;
    }
    for (const [index, word] of this.#words().entries()) word.tabIndex = index === 0 ? 0 : -1;
    const isEmpty = this.#rows.every(({ row }) => row.hidden);
    fill(find("#no-moves"), isEmpty && (query ? "No played word matches." : "No moves yet."));
  }

  /**
   * @param {GameView} view
   * @param {number} index
   * @param {boolean} [isLive] False for the copy above a tall phone's board, which takes no focus.
   */
  #row(view, index, isLive = true) {
    const entry = view.history[index];
    const { type, seat, words = [], score, withdrawn } = entry;
    const name = el("span", { class: "visually-hidden" }, `${nameOf(view, seat, "You")}:`);
    const row = (/** @type {Child[]} */ ...parts) =>
      el("li", { class: "move" }, emblem(view, seat), name, ...parts);
    if (type !== "play" && type !== "word") {
      return row(el("span", { class: "move-deed soft" }, capitalised(deed(entry))));
    }
    if (withdrawn) {
      return row(el("span", { class: "move-deed soft" }, el("s", {}, words[0]), " was taken back"));
    }
    const squares = entry.cells ?? entry.tiles?.map(({ at }) => at) ?? [];
    const word = isLive
      ? el("button", { type: "button", class: "move-word" }, words[0])
      : el("span", { class: "move-word" }, words[0]);
    const notes = [whereLaid(view.board, entry), words.slice(1).join(", ")].filter(Boolean);
    const isBingo = entry.tiles?.length === BINGO_TILES;
    const item = row(
      el(
        "span",
        { class: "move-deed" },
        word,
        isBingo && el("span", { class: "badge accent" }, "Bingo"),
        el("small", { class: "soft" }, notes.join(" · ")),
      ),
      el("span", { class: "move-score" }, `+${score}`),
      type === "play" && el("span", { class: "move-total soft" }, totalAfter(view, index)),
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
