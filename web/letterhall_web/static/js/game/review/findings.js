// The review's lists: one turn's choices and racks, and each player's biggest misses.

import { el, fill, find } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { emblem, seatLabel } from "../play/seats.js";
import { whereLaid } from "../play/wording.js";
import { choicesOf } from "./choices.js";
import { costText, describeAccuracy, moveName, VERDICTS } from "./wording.js";

/** @import { GameView, RatedMove, Review, TurnAnalysis } from "../../lib/types.js" */

/**
 * @param {string[]} board
 * @param {TurnAnalysis | null} analysis
 * @param {(move: RatedMove) => void} show
 */
export function drawChoices(board, analysis, show) {
  const choices = analysis ? choicesOf(analysis) : [];
  const buttons = choices.map((move) => {
    const isPlayed = move === analysis?.played;
    const cost = costText(choices[0].value - move.value);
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
        cost === "0" ? say("best") : say("costs {cost}", { cost }),
      ),
    );
    return button;
  });
  find("#choices").hidden = !analysis;
  fill(find("#choice-list"), ...buttons.map((button) => el("li", {}, button)));
}

/**
 * @param {GameView} game
 * @param {string[]} racks
 */
export function drawRacks(game, racks) {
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
    const { played, verdict, cost } = analysis;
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
          el(
            "small",
            { class: "soft" },
            say("turn {turn} · cost {cost}", { turn: index + 1, cost: costText(cost) }),
          ),
        ),
      ),
      el(
        "button",
        { ...retry, "aria-label": say("Try again: turn {turn}", { turn: index + 1 }) },
        say("Try again"),
      ),
    );
  };
  const sections = seats.map(({ accuracy, biggest_misses }, seat) => {
    const figure = el("span", {}, describeAccuracy(accuracy));
    const heading = el("h3", {}, emblem(game, seat), seatLabel(game, seat), figure);
    const misses = biggest_misses.length
      ? el("ul", { class: "choices" }, ...biggest_misses.map(missRow))
      : el("p", { class: "soft small" }, say("No miss to show."));
    return el("div", { class: "player-misses", "data-seat": seat }, heading, misses);
  });
  // The viewer's own come first.
  fill(find("#miss-list"), ...sections.splice(game.you ?? 0, 1), ...sections);
}
