// How the review speaks of moves.

import { LANGUAGE, say } from "../../lib/sentences.js";
import { signed } from "../../lib/wording.js";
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

/** @param {Pick<RatedMove, "words" | "action">} move */
export function moveName({ words, action }) {
  return words[0] ?? describeWordless(action);
}

/** @param {number} luck */
export function luckText(luck) {
  return signed(Math.round(luck));
}

/** @param {number} margin By how much a move is sure to end ahead. */
export function describeMargin(margin) {
  if (margin === 0) return say("draws");
  return margin > 0
    ? say("wins by {margin}", { margin })
    : say("loses by {margin}", { margin: -margin });
}

/**
 * @param {RatedMove} move
 * @param {string} [summary] What the board makes of it.
 */
export function describeChoice(move, summary = moveName(move)) {
  const { final_margin: margin, win_chance: chance } = move;
  const odds = chance === null ? "" : say("wins {percent}", { percent: percent(100 * chance) });
  return {
    headline: say("Instead: {move}", { move: moveName(move) }),
    detail: [summary, margin === null ? odds : describeMargin(margin)].filter(Boolean).join(" · "),
    tone: "",
  };
}

/**
 * Where a turn decided the game, or cost chances and no points, its cost would mislead.
 * @param {TurnAnalysis} analysis
 */
function describeStakes({ threw_away, verdict, cost, played, best: [top] }) {
  if (!top || verdict === "best") return null;
  if (threw_away === "draw") return say("Threw away the draw");
  if (threw_away) return say("Threw away a win by {margin}", { margin: top.final_margin ?? 0 });
  const name = VERDICTS[verdict];
  if (played.final_margin !== null && played.final_margin < 0 && top.final_margin === null) {
    return say("{verdict}: it loses by {margin}", { verdict: name, margin: -played.final_margin });
  }
  if (costText(cost) !== "0") return null;
  const [from, to] = [top, played].map(({ win_chance }) => percent(100 * (win_chance ?? 0)));
  if (from === to) return name;
  return say("{verdict}: winning chances fell from {from} to {to}", { verdict: name, from, to });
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
  return describeStakes(analysis) ?? sentences[analysis.verdict];
}
