// The list of moves, newest first. In Letterpress it is also the searchable list of played words.

import { el, fill, find } from "../../lib/dom.js";
import { capitalised } from "../../lib/wording.js";
import { emblem } from "./seats.js";
import { deed, nameOf, whereLaid } from "./wording.js";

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

export class Moves {
  #list = find("#moves");
  #search = document.querySelector("input#word-search");
  /** @type {{ entry: HistoryEntry, row: HTMLElement }[]} */
  #rows = [];
  #define;

  /** @param {(words: string[]) => void} define */
  constructor(define) {
    this.#define = define;
    this.#search?.addEventListener("input", () => this.#filter());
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
    this.#filter();
  }

  #filter() {
    const query = this.#search instanceof HTMLInputElement ? this.#search.value.trim() : "";
    for (const { entry, row } of this.#rows) {
      const isMatch = entry.type === "word" && entry.words?.[0].includes(query.toUpperCase());
      row.hidden = query !== "" && !isMatch;
    }
    const isEmpty = this.#rows.every(({ row }) => row.hidden);
    fill(find("#no-moves"), isEmpty && (query ? "No played word matches." : "No moves yet."));
  }

  /**
   * @param {GameView} view
   * @param {number} index
   */
  #row(view, index) {
    const entry = view.history[index];
    const { type, seat, words = [], score, withdrawn } = entry;
    const name = el("span", { class: "visually-hidden" }, `${nameOf(view, seat, "You")}:`);
    const row = (/** @type {HTMLElement[]} */ ...parts) =>
      el("li", { class: "move" }, emblem(view, seat), name, ...parts);
    if (type !== "play" && type !== "word") {
      return row(el("span", { class: "move-deed soft" }, capitalised(deed(entry))));
    }
    if (withdrawn) {
      return row(el("span", { class: "move-deed soft" }, el("s", {}, words[0]), " was taken back"));
    }
    const onclick = () => this.#define(words);
    const word = el("button", { type: "button", class: "move-word", onclick }, words[0]);
    return row(
      el(
        "span",
        { class: "move-deed" },
        word,
        el("small", { class: "soft" }, whereLaid(view.board, entry)),
      ),
      el("span", { class: "move-score" }, `+${score}`),
      ...(type === "play"
        ? [el("span", { class: "move-total soft" }, totalAfter(view, index))]
        : []),
    );
  }
}
