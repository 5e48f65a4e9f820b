// The two questions that a crossword asks: which letter a blank is, and which tiles to swap.

import { choose } from "../../lib/dialog.js";
import { el, find } from "../../lib/dom.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { alphabetOf, lettersTyped } from "../board/alphabet.js";
import { TileRow } from "../board/tile-row.js";
import { describeFace, faceOf, tileElement } from "./tile.js";

/** @import { GameView } from "../../lib/types.js" */

/**
 * Opens a dialog low on the screen, so that the board stays in sight.
 * @param {Parameters<typeof choose>[0] & { body: HTMLElement }} question
 */
function askBelowBoard(question) {
  const answer = choose(question);
  const dialog = /** @type {HTMLDialogElement} */ (question.body.closest("dialog"));
  dialog.classList.add("below-board");
  return { answer, dialog };
}

/** Dismisses whichever of the two is open. */
export function dismissQuestion() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(".below-board")) dialog.close("");
  }
}

/**
 * Resolves to a letter, or to "" if dismissed.
 * @param {number | undefined} score What the draft scores, whichever letter is chosen.
 * @param {string} alphabet
 */
export function chooseLetter(score, alphabet) {
  const keys = [...alphabet].map((letter) =>
    el("button", { type: "button", class: "button", onclick: () => dialog.close(letter) }, letter),
  );
  const note =
    score === undefined
      ? say("A blank is worth 0.")
      : say("A blank is worth 0. This move scores {score} with any letter.", { score });
  const { answer, dialog } = askBelowBoard({
    title: say("Which letter is the blank?"),
    body: el("div", {}, note, el("div", { class: "alphabet" }, ...keys)),
    choices: [{ label: say("Take it back"), value: "", kind: "quiet" }],
  });
  dialog.addEventListener("keydown", (event) => {
    const [letter] = lettersTyped(event, alphabet);
    if (!letter) return;
    event.preventDefault();
    dialog.close(letter);
  });
  return answer;
}

/**
 * Resolves to the tiles to swap, or to "" if dismissed.
 * @param {GameView} view
 * @param {string[]} faces The rack, in the player's order.
 */
export async function chooseSwap(view, faces) {
  const { values, swap_limit } = view;
  const limit = swap_limit ?? 0;
  /** @type {Set<number>} */
  const picked = new Set();
  const rack = el("div", { class: "rack", role: "toolbar", "aria-label": say("Tiles to swap") });
  const row = new TileRow(rack, { tap: (id) => toggle(Number(id)), move: () => {} });
  const drawRack = () =>
    row.draw(
      faces.map((letter, index) => {
        const face = faceOf(values, letter);
        const selected = picked.has(index);
        return { id: String(index), label: describeFace(face), tile: tileElement(face), selected };
      }),
    );
  drawRack();
  const advice =
    limit < faces.length
      ? sayCounted(
          "Choose up to {count} tile to put back. It uses your turn.",
          "Choose up to {count} tiles to put back. It uses your turn.",
          limit,
        )
      : say("Choose the tiles to put back. It uses your turn.");
  const { answer, dialog } = askBelowBoard({
    title: say("Swap tiles"),
    body: el("div", {}, advice, rack),
    choices: [
      { label: say("Cancel"), value: "" },
      { label: say("Swap"), value: "swap", kind: "primary" },
    ],
  });
  const confirm = find(".primary", HTMLButtonElement, dialog);
  confirm.disabled = true;

  /** @param {number} index */
  function toggle(index) {
    if (!picked.delete(index) && picked.size < limit && index >= 0) picked.add(index);
    confirm.disabled = picked.size === 0;
    confirm.textContent = picked.size
      ? sayCounted("Swap {count} tile", "Swap {count} tiles", picked.size)
      : say("Swap");
    drawRack();
  }

  dialog.addEventListener("keydown", (event) => {
    const [letter = event.key] = lettersTyped(event, alphabetOf(view));
    if (letter === event.key && (event.ctrlKey || event.metaKey)) return;
    if (event.key === "Enter" && picked.size && rack.contains(document.activeElement)) {
      event.preventDefault();
      confirm.click();
    } else if (faces.includes(letter)) {
      const unpicked = faces.findIndex((face, index) => face === letter && !picked.has(index));
      toggle(unpicked >= 0 ? unpicked : faces.lastIndexOf(letter));
    }
  });
  return (await answer) ? faces.filter((_, index) => picked.has(index)).join("") : "";
}
