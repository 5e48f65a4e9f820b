// The moves that the review weighed for one turn.

/** @import { Action, TurnAnalysis } from "../../lib/types.js" */

/**
 * Equal for moves that are the same, in whatever order their tiles are listed.
 * @param {Action} action
 */
function signature({ type, tiles = [], cells = [], letters = "" }) {
  const laid = tiles.map(({ at, letter, blank }) => `${at}${letter}${Boolean(blank)}`).sort();
  return JSON.stringify([type, laid, cells, [...letters].sort()]);
}

/**
 * The best moves with the played one among them, best first.
 * @param {TurnAnalysis} analysis
 */
export function choicesOf({ best, played }) {
  const others = best.filter(({ action }) => signature(action) !== signature(played.action));
  return [played, ...others].sort((a, b) => b.value - a.value);
}

/**
 * What the review already says of a move, so that a second search cannot contradict it.
 * @param {TurnAnalysis} analysis
 * @param {Action} action
 */
export function knownRating(analysis, action) {
  const choices = choicesOf(analysis);
  const played = choices.find((move) => signature(move.action) === signature(action));
  return played && { played, cost: choices[0].value - played.value };
}
