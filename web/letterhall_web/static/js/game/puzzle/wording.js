// How the puzzle's page speaks of the task, the tries and the days.

import { LANGUAGE, say, sayCounted } from "../../lib/sentences.js";

/** @import { Status } from "../play/status.js" */
/** @import { Puzzle, PuzzleTry } from "../../lib/types.js" */

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} style
 */
export function dayName(day, style) {
  return new Date(day).toLocaleDateString(LANGUAGE, { ...style, timeZone: "UTC" });
}

/**
 * @param {Puzzle} puzzle
 * @param {string} day
 */
export function pathOf({ rules, words }, day) {
  return `/puzzles/${rules}?${new URLSearchParams({ words, day })}`;
}

/** @param {PuzzleTry} tried */
function describeTry({ word, points, squares }) {
  const gain = say("{word} is worth {points}.", { word, points });
  if (squares === null) return gain;
  if (squares === 0) return `${gain} ${say("The answer lies elsewhere.")}`;
  const place = sayCounted(
    "{count} of your tiles is on a square that the answer fills.",
    "{count} of your tiles are on squares that the answer fills.",
    squares,
  );
  return `${gain} ${place}`;
}

/**
 * @param {Puzzle} puzzle
 * @returns {Status}
 */
export function statusOf({ state, tries, answer, target, length, owners }) {
  if (answer) {
    return {
      headline: state === "solved" ? say("Solved!") : say("Not solved"),
      detail: say("The answer is {word}, for {points}.", {
        word: answer.word,
        points: answer.points,
      }),
      tone: state === "solved" ? "won" : "",
    };
  }
  const last = tries.at(-1);
  const advice = owners
    ? say("A free tile is worth 1. One of the computer’s is worth 2, unless it is blocked.")
    : say("No other play scores as much.");
  const clue = say("The answer is an everyday word of {length} letters.", { length });
  return {
    headline: say("Find the word worth {target}", { target }),
    detail: last ? `${describeTry(last)} ${clue}` : `${clue} ${advice}`,
    tone: "yours",
  };
}
