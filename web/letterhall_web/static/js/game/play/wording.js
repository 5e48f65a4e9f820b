// How the game and review pages name players, places and moves. The story is the server's.

import { isolate } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { nameOf as plainName } from "../../lib/wording.js";
import { charAt, DIRECTIONS, step } from "../board/squares.js";

/** @import { Action, GameView, HistoryEntry, PlacedTile } from "../../lib/types.js" */

/**
 * On a shared device nobody is "you".
 * @param {GameView} view
 * @param {number} seat
 */
export function isYou({ your_seats }, seat) {
  return your_seats.length === 1 && your_seats[0] === seat;
}

/**
 * A seat's name as part of a sentence. Latin names need no guard against turning their neighbours.
 * @param {GameView} view
 * @param {number} seat
 */
export function nameOf(view, seat, you = say("you")) {
  if (isYou(view, seat)) return you;
  const name = plainName(view.seats[seat], view.seats);
  return view.seats[seat].level || /^[ -\u024f]*$/.test(name) ? name : isolate(name);
}

/**
 * Where a play's main word begins, such as "H8 across".
 * @param {string[]} board As it stood then, or at any later time.
 * @param {{ tiles?: PlacedTile[], words?: string[] }} play
 */
export function whereLaid(board, { tiles = [], words = [] }) {
  if (tiles.length === 0) return "";
  const letters = [...words[0]];
  /** @param {string} at */
  const letterAt = (at) => tiles.find((tile) => tile.at === at)?.letter ?? charAt(board, at);
  for (const direction of DIRECTIONS) {
    for (const offset of letters.keys()) {
      const squares = letters.map((_, index) => step(tiles[0].at, direction, index - offset));
      const spells = squares.map(letterAt).join("").toUpperCase() === words[0];
      if (spells && tiles.every(({ at }) => squares.includes(at)))
        return direction === "across"
          ? say("{square} across", { square: squares[0] })
          : say("{square} down", { square: squares[0] });
    }
  }
  return "";
}

/**
 * A swap, a pass or a take-over, as a choice.
 * @param {Action} action
 */
export function describeWordless({ type, letters }) {
  if (type === "take_over") return say("Take over");
  return letters ? say("Swap {letters}", { letters: [...letters].join(" ") }) : say("Pass");
}

/**
 * @param {GameView} view
 * @param {HistoryEntry} entry
 */
export function describeEntry({ history, story }, entry) {
  const turn = history.indexOf(entry);
  return story.find((line) => line.turn === turn)?.text ?? "";
}

/** @param {GameView} view */
export function describeResult({ headline }) {
  return headline ?? "";
}

/** @param {GameView} view */
export function describeEnding({ story, ending, status }) {
  // A departure that ends the game is the kind of its own line.
  const kind =
    status === "finished" && story.some((line) => line.kind === ending) ? ending : "ending";
  return story.findLast((line) => line.kind === kind)?.text ?? "";
}
