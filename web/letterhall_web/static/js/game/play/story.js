// Picks lines out of the story, which the server words for this viewer.

import { say } from "../../lib/sentences.js";
import { whereLaid } from "./wording.js";

/** @import { GameView, StoryLine } from "../../lib/types.js" */

const MOVES = ["play", "word", "withdrawn", "swap", "pass", "take_over"];
const UNDOINGS = ["turn_kept", "turn_lost", "last_try_lost"];

/**
 * Whether a line is a word that stands.
 * @param {StoryLine} line
 */
export function isWordPlayed({ kind }) {
  return kind === "play" || kind === "word";
}

/**
 * Whether a later line has said it all: a penalty that is paid, or a move that a verdict undid.
 * @param {GameView} view
 * @param {StoryLine} line
 * @param {StoryLine[]} later
 */
function isSuperseded({ seats }, { kind, seat }, later) {
  const kinds = later.filter((line) => line.seat === seat).map((line) => line.kind);
  if (kind === "withdrawn") return UNDOINGS.includes(kinds[0]);
  if (kind !== "penalty" || seat === null) return false;
  return kinds.filter((each) => each === "penalty").length >= seats[seat].turns_owed;
}

/**
 * All since the viewer last acted; on a shared device, the player in front. For a watcher, or
 * one who has left, all since the last move. The result is left to the headline.
 * @param {GameView} view
 * @returns {{ latest: string[], earlier: string[] }} The latest is from the last move on.
 */
export function newsOf(view) {
  const { story, history, seats, you } = view;
  const lastMove = story.findLast(({ kind }) => MOVES.includes(kind))?.turn ?? 0;
  const isAtTable = you !== null && !seats[you].left;
  const from = isAtTable ? history.findLastIndex(({ seat }) => seat === you) : lastMove;
  /** The viewer's own move is news until somebody else acts. @param {StoryLine} line */
  const isKnown = ({ seat, kind, turn }) =>
    seat === you && MOVES.includes(kind) && turn < history.length - 1;
  const lines = story
    .filter((line) => line.turn >= from && line.kind !== "result" && !isKnown(line))
    .filter((line, index, all) => !isSuperseded(view, line, all.slice(index + 1)));
  return {
    latest: lines.filter(({ turn }) => turn >= lastMove).map(({ text }) => text ?? ""),
    earlier: lines.filter(({ turn }) => turn < lastMove).map(({ text }) => text ?? ""),
  };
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
