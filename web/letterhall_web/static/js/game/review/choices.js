// The moves that the review weighed for one turn.

/** @import { Action, RatedMove, TurnAnalysis } from "../../lib/types.js" */

/**
 * Equal for moves that are the same, in whatever order their tiles are listed.
 * @param {Action} action
 */
export function signature({ type, tiles = [], cells = [], letters = "" }) {
  const laid = tiles.map(({ at, letter, blank }) => `${at}${letter}${Boolean(blank)}`).sort();
  return JSON.stringify([type, laid, cells, [...letters].sort()]);
}

/**
 * The best moves with the played one among them, best first.
 * @param {TurnAnalysis} analysis
 */
export function choicesOf({ best, played, verdict }) {
  const listed = best.map((move) =>
    signature(move.action) === signature(played.action) ? played : move,
  );
  const others = listed.filter((move) => move !== played);
  if (verdict === "best") return [played, ...others];
  return listed.includes(played) ? listed : [...others, played];
}

/**
 * What a choice gives up against the best one; null where the two are not measured alike.
 * @param {TurnAnalysis} analysis
 * @param {RatedMove} move
 */
export function costOf({ best: [top], played, cost }, move) {
  if (move === played) return cost;
  if (top.final_margin !== null || move.final_margin !== null) return null;
  return Math.max(0, top.value - move.value);
}
