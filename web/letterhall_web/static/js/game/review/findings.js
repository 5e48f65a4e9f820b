// The review's lists: one turn's choices and racks, and each player's biggest misses.

import { el, fill, find } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { emblem, seatLabel } from "../play/seats.js";
import { whereLaid } from "../play/wording.js";
import { choicesOf, costOf } from "./choices.js";
import {
  costText,
  describeAccuracy,
  describeMargin,
  luckText,
  moveName,
  percent,
  VERDICTS,
} from "./wording.js";

/** @import { GameView, RatedMove, Review, TurnAnalysis } from "../../lib/types.js" */

/**
 * @param {TurnAnalysis} analysis
 * @param {RatedMove} move
 * @param {boolean} isFirst
 */
function figuresOf(analysis, move, isFirst) {
  if (move.final_margin !== null) return [describeMargin(move.final_margin)];
  const cost = costText(costOf(analysis, move) ?? 0);
  const isRefined = analysis.refined && move.win_chance !== null;
  const chance = isRefined ? [percent(100 * (move.win_chance ?? 0))] : [];
  if (isFirst) return [...chance, say("best")];
  return cost === "0" ? chance : [...chance, say("costs {cost}", { cost })];
}

/**
 * @param {string[]} board
 * @param {TurnAnalysis | null} analysis
 * @param {(move: RatedMove) => void} show
 */
export function drawChoices(board, analysis, show) {
  find("#choices").hidden = !analysis;
  find("#chance-note").hidden =
    !analysis?.refined || choicesOf(analysis).every((move) => move.final_margin !== null);
  if (!analysis) return fill(find("#choice-list"));
  const buttons = choicesOf(analysis).map((move, index) => {
    const isPlayed = move === analysis.played;
    const notes = [
      whereLaid(board, { ...move.action, words: move.words }),
      move.leave && say("keeps {tiles}", { tiles: move.leave }),
    ];
    /** @type {HTMLButtonElement} */
    const button = el(
      "button",
      {
        type: "button",
        class: "choice",
        "aria-pressed": isPlayed,
        onclick: () => {
          for (const other of buttons) other.ariaPressed = String(other === button);
          show(move);
        },
      },
      el(
        "span",
        { class: "choice-move" },
        el("strong", {}, moveName(move)),
        isPlayed && el("span", { class: "badge", "data-verdict": analysis.verdict }, say("Played")),
        el("small", { class: "soft" }, notes.filter(Boolean).join(" · ")),
      ),
      el("span", { class: "choice-score" }, `+${move.score}`),
      el(
        "span",
        { class: "choice-cost soft" },
        ...figuresOf(analysis, move, index === 0).map((figure) => el("span", {}, figure)),
      ),
    );
    return button;
  });
  fill(find("#choice-list"), ...buttons.map((button) => el("li", {}, button)));
}

/**
 * @param {GameView} game
 * @param {string[]} racks
 * @param {number | null} luck The mover's.
 */
export function drawRacks(game, racks, luck) {
  const rows = racks.map((rack, seat) =>
    el(
      "li",
      {},
      emblem(game, seat),
      seatLabel(game, seat),
      el("span", { class: "small-rack" }, ...[...rack].sort().map((face) => el("b", {}, face))),
    ),
  );
  find("#racks").hidden = racks.every((rack) => rack === "");
  fill(find("#rack-list"), ...rows);
  find("#rack-luck").hidden = luck === null;
  fill(find("#rack-luck"), say("Luck of the mover’s draw: {luck}", { luck: luckText(luck ?? 0) }));
}

/**
 * @param {GameView} game
 * @param {Review} review
 * @param {{ goTo: (index: number) => void, tryAgain: (index: number) => void }} gestures
 */
export function drawMisses(game, { seats, turns }, { goTo, tryAgain }) {
  /** @param {number} index */
  const missRow = (index) => {
    const { analysis } = turns[index];
    if (!analysis) return null;
    const { played, verdict, cost, threw_away } = analysis;
    const turn = index + 1;
    const note =
      {
        win: say("turn {turn} · threw away the win", { turn }),
        draw: say("turn {turn} · threw away the draw", { turn }),
      }[threw_away ?? ""] ??
      (costText(cost) === "0"
        ? say("turn {turn}", { turn })
        : say("turn {turn} · cost {cost}", { turn, cost: costText(cost) }));
    const retry = { type: "button", class: "button small", onclick: () => tryAgain(index) };
    return el(
      "li",
      { class: "miss" },
      el(
        "button",
        { type: "button", class: "choice", onclick: () => goTo(index) },
        el(
          "span",
          { class: "choice-move" },
          el("strong", {}, moveName(played)),
          el("span", { class: "badge", "data-verdict": verdict }, VERDICTS[verdict]),
          el("small", { class: "soft" }, note),
        ),
      ),
      el(
        "button",
        { ...retry, "aria-label": say("Try again: turn {turn}", { turn: index + 1 }) },
        say("Try again"),
      ),
    );
  };
  const sections = seats.map(({ accuracy, biggest_misses, cost, luck }, seat) => {
    const figure = el("span", {}, describeAccuracy(accuracy));
    const heading = el("h3", {}, emblem(game, seat), seatLabel(game, seat), figure);
    const misses = biggest_misses.length
      ? el("ul", { class: "choices" }, ...biggest_misses.map(missRow))
      : el("p", { class: "soft small" }, say("No big miss to show."));
    const totals = { luck: luckText(luck ?? 0), cost: costText(Math.round(cost ?? 0)) };
    const share =
      luck !== null &&
      el("p", { class: "luck soft small" }, say("Luck: {luck} · Points missed: {cost}", totals));
    return el("div", { class: "player-misses", "data-seat": seat }, heading, share, misses);
  });
  find("#luck-note").hidden = seats.every(({ luck }) => luck === null);
  // The viewer's own come first.
  fill(find("#miss-list"), ...sections.splice(game.you ?? 0, 1), ...sections);
}
