// The score of a draft. The page has no word list, so this says nothing of whether words exist.

import { say } from "../../lib/sentences.js";
import { charAt, DIRECTIONS, locate, squareName, step, turned } from "../board/squares.js";

/** @import { Direction } from "../board/squares.js" */
/** @import { PlacedTile } from "../../lib/types.js" */

/**
 * @typedef {object} Scoring
 * @property {string[]} board
 * @property {string[]} layout
 * @property {Record<string, number>} values
 * @property {number | null} bingo
 */

/** @typedef {{ words: string[], score: number, bingo: boolean, squares: string[] }} ScoredPlay */

export const RACK_SIZE = 7;

/** @type {Record<string, number>} */
const LETTER_BONUS = { d: 2, t: 3 };
/** @type {Record<string, number>} */
const WORD_BONUS = { D: 2, T: 3 };

/** @param {string[]} board */
export function centreOf(board) {
  const middle = Math.floor(board.length / 2);
  return squareName(middle, middle);
}

/**
 * @param {string[]} board
 * @param {string} at
 */
export function holdsTile(board, at) {
  return /\p{L}/u.test(charAt(board, at));
}

/**
 * The unbroken run of filled squares through one of them.
 * @param {string} at
 * @param {Direction} direction
 * @param {(at: string) => boolean} isFilled
 */
function runThrough(at, direction, isFilled) {
  let first = at;
  while (isFilled(step(first, direction, -1))) first = step(first, direction, -1);
  const run = [];
  for (let next = first; isFilled(next); next = step(next, direction)) run.push(next);
  return run;
}

/**
 * The played words that share a square.
 * @param {string[]} board
 * @param {string} at
 */
export function wordsThrough(board, at) {
  return DIRECTIONS.map((direction) =>
    runThrough(at, direction, (square) => holdsTile(board, square)),
  )
    .filter((run) => run.length > 1)
    .map((run) => run.map((square) => charAt(board, square).toUpperCase()).join(""));
}

/**
 * @param {Scoring} scoring
 * @param {Map<string, PlacedTile>} laid
 * @param {string[]} run
 */
function scoreRun({ board, layout, values }, laid, run) {
  let points = 0;
  let multiplier = 1;
  for (const at of run) {
    const tile = laid.get(at);
    if (!tile) {
      // A blank on the board is in lower case, which has no value.
      points += values[charAt(board, at)] ?? 0;
      continue;
    }
    const bonus = charAt(layout, at);
    if (!tile.blank) points += (values[tile.letter] ?? 0) * (LETTER_BONUS[bonus] ?? 1);
    multiplier *= WORD_BONUS[bonus] ?? 1;
  }
  return points * multiplier;
}

/**
 * Scores tiles laid on empty squares, or says why they cannot lie so.
 * @param {Scoring} scoring
 * @param {PlacedTile[]} tiles
 * @returns {ScoredPlay | { problem: string }}
 */
export function scorePlay(scoring, tiles) {
  const { board } = scoring;
  const [first] = tiles;
  if (!first) return { problem: say("Lay some tiles on the board first.") };
  const laid = new Map(tiles.map((tile) => [tile.at, tile]));
  const isFilled = (/** @type {string} */ at) => laid.has(at) || holdsTile(board, at);

  const { row, column } = locate(first.at);
  const inRow = tiles.every((tile) => locate(tile.at).row === row);
  if (!inRow && !tiles.every((tile) => locate(tile.at).column === column)) {
    return { problem: say("Keep your tiles in one row or one column.") };
  }
  const direction = inRow ? "across" : "down";
  const main = runThrough(first.at, direction, isFilled);
  if (!tiles.every((tile) => main.includes(tile.at))) {
    return { problem: say("Leave no gap between your tiles.") };
  }

  const crossing = main
    .filter((at) => laid.has(at))
    .map((at) => runThrough(at, turned(direction), isFilled));
  const runs = [main, ...crossing].filter((run) => run.length > 1);
  if (board.some((line) => /\p{L}/u.test(line))) {
    if (runs.flat().every((at) => laid.has(at))) {
      return { problem: say("Join your word to a tile on the board.") };
    }
  } else if (!laid.has(centreOf(board))) {
    return { problem: say("The first word must cover the centre star.") };
  } else if (tiles.length < 2) {
    return { problem: say("The first word needs at least two tiles.") };
  }

  const letterAt = (/** @type {string} */ at) => laid.get(at)?.letter ?? charAt(board, at);
  const bingo = tiles.length === RACK_SIZE;
  const points = runs.reduce((sum, run) => sum + scoreRun(scoring, laid, run), 0);
  return {
    words: runs.map((run) => run.map(letterAt).join("").toUpperCase()),
    score: points + (bingo ? (scoring.bingo ?? 0) : 0),
    bingo,
    squares: runs[0] ?? [],
  };
}
