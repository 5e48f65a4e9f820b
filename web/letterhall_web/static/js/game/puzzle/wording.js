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

/**
 * @param {PuzzleTry} tried
 * @param {number} target
 */
function describeTry({ word, points, squares }, target) {
  const gain = say("{word} gains {points} of {target}.", { word, points, target });
  if (squares === null) return gain;
  if (squares === 0) return `${gain} ${say("The answer lies elsewhere.")}`;
  const place = sayCounted(
    "It covers {count} of the answer’s squares.",
    "It covers {count} of the answer’s squares.",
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
    ? say("A free tile gains 1. One of the computer’s gains 2, unless it is blocked.")
    : say("It is an everyday word, and the highest score on this board.");
  return {
    headline: say("Gain {target} with {length} letters", { target, length }),
    detail: last ? describeTry(last, target) : advice,
    tone: "yours",
  };
}
