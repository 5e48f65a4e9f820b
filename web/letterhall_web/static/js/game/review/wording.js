// How the review speaks of moves.

import { LANGUAGE, say } from "../../lib/sentences.js";
import { describeWordless } from "../play/wording.js";

/** @import { RatedMove, TurnAnalysis } from "../../lib/types.js" */

/** @type {Record<string, string>} */
export const VERDICTS = {
  best: say("Best"),
  good: say("Good"),
  inaccuracy: say("Inaccuracy"),
  mistake: say("Mistake"),
  blunder: say("Blunder"),
};

/** @param {number} number From 0 to 100. */
export function percent(number) {
  return (number / 100).toLocaleString(LANGUAGE, { style: "percent" });
}

/** @param {number | null} accuracy */
export function describeAccuracy(accuracy) {
  return accuracy === null ? "" : say("{percent} accuracy", { percent: percent(accuracy) });
}

/** @param {number} cost */
export function costText(cost) {
  return cost.toLocaleString(LANGUAGE, { maximumFractionDigits: 1 });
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
export function describeVerdict(analysis) {
  const cost = costText(analysis.cost);
  /** @type {Record<string, string>} */
  const sentences = {
    best: say("The best move"),
    good: say("Good move: it cost {cost}", { cost }),
    inaccuracy: say("Inaccuracy: it cost {cost}", { cost }),
    mistake: say("Mistake: it cost {cost}", { cost }),
    blunder: say("Blunder: it cost {cost}", { cost }),
  };
  return sentences[analysis.verdict];
}
