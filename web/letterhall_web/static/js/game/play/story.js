// Picks lines out of the story, which the server words for this viewer.

import { say } from "../../lib/sentences.js";
import { whereLaid } from "./wording.js";

/** @import { GameView, StoryLine } from "../../lib/types.js" */

const MOVES = ["play", "word", "withdrawn", "swap", "pass"];

/**
 * Whether a line is a word that stands.
 * @param {StoryLine} line
 */
export function isWordPlayed({ kind }) {
  return kind === "play" || kind === "word";
}

/**
 * All since the viewer last acted; on a shared device, the player in front. For a watcher, or
 * one who has left, all since the last move. The result is left to the headline.
 * @param {GameView} view
 */
export function newsOf({ story, history, seats, you }) {
  const isAtTable = you !== null && !seats[you].left;
  const from = isAtTable
    ? history.findLastIndex(({ seat }) => seat === you)
    : (story.findLast(({ kind }) => MOVES.includes(kind))?.turn ?? 0);
  const lines = story.filter(({ turn, kind }) => turn >= from && kind !== "result");
  // The viewer's own move is news only until something follows it.
  const [first, next] = lines;
  const isKnown = next && first.seat === you && MOVES.includes(first.kind);
  return lines.slice(isKnown ? 1 : 0).map(({ text }) => text ?? "");
}

/**
 * What the latest turn brought.
 * @param {GameView} view
 */
export function latestOf({ story }) {
  return story.filter(({ turn }) => turn === story.at(-1)?.turn).map(({ text }) => text ?? "");
}

/**
 * What one view tells that an earlier did not, for those who cannot see the board.
 * @param {GameView} view
 * @param {GameView} before
 */
export function toldSince(view, before) {
  return view.story
    .filter(({ turn }) => turn >= before.turn)
    .map((line) => {
      const place = isWordPlayed(line) && whereLaid(view.board, view.history[line.turn]);
      return place ? `${line.text} ${say("It lies at {place}.", { place })}` : (line.text ?? "");
    });
}
