// How the review speaks of moves.

import { capitalised } from "../../lib/wording.js";
import { describeWordless } from "../play/wording.js";

/** @import { RatedMove, TurnAnalysis } from "../../lib/types.js" */

/** @param {number} number From 0 to 100. */
export function percent(number) {
  return `${Math.round(number)}%`;
}

/** @param {number} cost */
export function costText(cost) {
  return String(Number(cost.toFixed(1)));
}

/** @param {TurnAnalysis | null} analysis */
export function isMiss(analysis) {
  return analysis?.verdict === "mistake" || analysis?.verdict === "blunder";
}

/** @param {RatedMove} move */
export function moveName({ words, action }) {
  return words[0] ?? describeWordless(action);
}

/** @param {TurnAnalysis} analysis */
export function describeVerdict({ verdict, cost }) {
  if (verdict === "best") return "The best move";
  const name = verdict === "good" ? "Good move" : capitalised(verdict);
  return `${name}: it cost ${costText(cost)}`;
}
