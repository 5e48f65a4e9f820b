// The tiles that a player has not seen: those in the bag and on the other racks.

import { el } from "../../lib/dom.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { alphabetOf, isVowel } from "../board/alphabet.js";
import { BLANK } from "./draft.js";

/** @import { GameView } from "../../lib/types.js" */

/** @param {GameView} view */
function countUnseen(view) {
  const { tile_counts, board, rack } = view;
  const counts = new Map(Object.entries(tile_counts));
  for (const char of board.join("").replaceAll(".", "") + (rack ?? "")) {
    const face = char === char.toUpperCase() ? char : BLANK;
    counts.set(face, (counts.get(face) ?? 0) - 1);
  }
  const order = alphabetOf(view) + BLANK;
  return [...counts].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
}

/**
 * @param {Element} root
 * @param {GameView} view
 */
export function drawUnseen(root, view) {
  const counts = countUnseen(view);
  const total = (/** @type {(face: string) => boolean} */ test) =>
    counts.reduce((sum, [face, count]) => sum + (test(face) ? count : 0), 0);
  const all = total(() => true);
  const vowels = total(isVowel);
  const consonants = all - vowels - total((face) => face === BLANK);
  root.replaceChildren(
    el(
      "p",
      { class: "unseen-summary" },
      el("strong", {}, sayCounted("{count} unseen", "{count} unseen", all)),
      el(
        "span",
        { class: "soft" },
        sayCounted("{count} vowel", "{count} vowels", vowels),
        " · ",
        sayCounted("{count} consonant", "{count} consonants", consonants),
      ),
    ),
    el(
      "ul",
      { class: "unseen", "aria-label": say("Unseen tiles") },
      ...counts.map(([face, count]) =>
        el(
          "li",
          { class: count === 0 ? "is-gone" : "", "data-face": face },
          el("b", {}, face),
          " ",
          el("span", {}, count),
        ),
      ),
    ),
  );
}
