// The analysis board's lists: the best moves, the moves tried, and a record's slips.

import { el, fill, find } from "../../lib/dom.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { write } from "../play/seats.js";
import { whereLaid } from "../play/wording.js";
import { signature } from "../review/choices.js";
import { costText, describeMargin, moveName, percent } from "../review/wording.js";

/** @import { Action, Analysis, RatedMove } from "../../lib/types.js" */
/** @import { Thought } from "./thinking.js" */

/** @typedef {Pick<RatedMove, "action" | "words" | "score">} Step */

/**
 * Fills a list of buttons. The focus stays on the one with the same key, or else in the list.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} buttons
 */
function refill(list, buttons) {
  const key = list.querySelector(":focus")?.getAttribute("data-key");
  fill(list, ...buttons.map((button) => el("li", {}, button)));
  const again = key && (buttons.find(({ dataset }) => dataset.key === key) ?? buttons[0]);
  if (again) again.focus({ preventScroll: true });
}

/** @param {RatedMove} move */
function describeChance({ win_chance }) {
  return win_chance === null ? "" : say("wins {percent}", { percent: percent(100 * win_chance) });
}

/**
 * Once the search has seen the end, the result says more than an estimate.
 * @param {RatedMove} move
 */
function describeWorth({ final_margin, equity, value }) {
  if (final_margin !== null) return describeMargin(final_margin);
  // Never "−0".
  const tenths = Math.round(10 * (equity ?? value)) || 0;
  return say("equity {equity}", { equity: costText(tenths / 10).replace("-", "−") });
}

/** @param {Thought} thought */
function describeEffort({ analysis, done }) {
  if (!done) return say("Thinking…");
  if (analysis?.exact) return say("Exact");
  const deals = analysis?.deals ?? 0;
  return deals ? sayCounted("{count} deal simulated", "{count} deals simulated", deals) : "";
}

/**
 * The best moves, and after them the played one if it is not among them.
 * @param {Analysis | null} analysis
 */
export function listedMoves(analysis) {
  const [moves, played] = [analysis?.moves ?? [], analysis?.turn?.played];
  const isListed = !played || moves.some((m) => signature(m.action) === signature(played.action));
  return isListed ? moves : [...moves, played];
}

/**
 * @param {string[]} board
 * @param {Thought} thought
 * @param {(move: RatedMove) => void} pick
 */
export function drawBest(board, thought, pick) {
  const turn = thought.analysis?.turn;
  const verdict = thought.analysis?.unlisted_words.length ? null : turn?.verdict;
  const buttons = listedMoves(thought.analysis).map((move) => {
    const key = signature(move.action);
    const notes = [
      whereLaid(board, { ...move.action, words: move.words }),
      move.leave && say("keeps {tiles}", { tiles: move.leave }),
    ];
    return el(
      "button",
      { type: "button", class: "choice", "data-key": key, onclick: () => pick(move) },
      el(
        "span",
        { class: "choice-move" },
        el("strong", {}, moveName(move)),
        turn &&
          key === signature(turn.played.action) &&
          el("span", { class: "badge", "data-verdict": verdict }, say("Played")),
        el("small", { class: "soft" }, notes.filter(Boolean).join(" · ")),
      ),
      el("span", { class: "choice-score" }, `+${move.score}`),
      el(
        "span",
        { class: "choice-worth soft" },
        el("span", {}, describeWorth(move)),
        el("span", {}, describeChance(move)),
      ),
    );
  });
  find("#best").hidden = thought.done && buttons.length === 0;
  find("#best").dataset.done = String(thought.done);
  write(find("#effort"), describeEffort(thought));
  refill(find("#best-list"), buttons);
}

/** @param {Action | null} action */
export function markPicked(action) {
  for (const button of document.querySelectorAll("#best-list .choice")) {
    const isPicked = action !== null && button.getAttribute("data-key") === signature(action);
    button.ariaPressed = String(isPicked);
  }
}

/**
 * @param {string} title
 * @param {Step[]} steps
 * @param {number} depth How many of them are on the board.
 * @param {(depth: number) => void} goTo
 */
export function drawTrail(title, steps, depth, goTo) {
  const labels = [
    [say("Starting position")],
    ...steps.map((step) => [
      el("strong", {}, moveName(step)),
      step.words.length > 0 && `+${step.score}`,
    ]),
  ];
  const buttons = labels.map((label, index) => {
    const state = { "data-key": `step-${index}`, "aria-current": index === depth ? "step" : null };
    const button = { type: "button", class: "choice", onclick: () => goTo(index) };
    return el("button", { ...button, ...state }, ...label);
  });
  find("#trail").hidden = steps.length === 0;
  write(find("#trail-title"), title);
  refill(find("#trail-list"), buttons);
}

/** @param {string[]} warnings */
export function drawSlips(warnings) {
  find("#slips").hidden = warnings.length === 0;
  write(
    find("#slip-count"),
    sayCounted(
      "{count} warning about this file",
      "{count} warnings about this file",
      warnings.length,
    ),
  );
  fill(find("#slip-list"), ...warnings.map((warning) => el("li", {}, warning)));
}
