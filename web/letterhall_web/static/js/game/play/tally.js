// How the final scores came about.

import { el, fill, find, userText } from "../../lib/dom.js";
import { isCrossword } from "../games.js";
import { DEPARTURES, emblem } from "./seats.js";
import { describeEnding, describeResult, nameOf, seatName, signed } from "./wording.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { GameView, Seat } from "../../lib/types.js" */

/** @typedef {[heading: string, cell: (seat: Seat, index: number) => Child]} Column */

/** @param {GameView} view */
function standingWords({ history }) {
  return history.filter(
    ({ type, withdrawn }) => (type === "play" || type === "word") && !withdrawn,
  );
}

/**
 * Racks are not scored when a game ends because one player is left.
 * @param {GameView} view
 */
function hasSettled({ seats }) {
  return seats.some(({ adjustment }) => adjustment !== 0);
}

/**
 * @param {GameView} view
 * @returns {Column[]}
 */
function columnsOf(view) {
  if (isCrossword(view)) {
    if (!hasSettled(view)) return [["Score", ({ score }) => score]];
    return [
      ["Played", ({ score, adjustment }) => score - adjustment],
      ["Racks", ({ adjustment }) => signed(adjustment)],
      ["Total", ({ score }) => score],
    ];
  }
  /** @param {number} index */
  const wordsOf = (index) => standingWords(view).filter(({ seat }) => seat === index);
  /** @param {number} index */
  const taken = (index) => wordsOf(index).reduce((sum, { score = 0 }) => sum + score, 0);
  if (view.options.rounds) {
    return [
      ["Words", (_, index) => wordsOf(index).length],
      ["Tiles taken", ({ score }) => score],
    ];
  }
  return [
    ["Took", (_, index) => taken(index)],
    ["Lost", ({ score }, index) => signed(score - taken(index))],
    ["Holds", ({ score }) => score],
  ];
}

/**
 * @param {GameView} view
 * @param {Seat} seat
 */
function remarkOn(view, { rack, left, rating, rating_change }) {
  const remarks = [
    left ? DEPARTURES[left] : hasSettled(view) && rack && `Left with ${[...rack].sort().join("")}`,
    rating_change !== null && `Rating ${rating} (${signed(rating_change)})`,
  ];
  return remarks.filter(Boolean).map((remark) => el("small", { class: "soft" }, remark));
}

/** @param {GameView} view */
function table(view) {
  const columns = columnsOf(view);
  const headings = ["Player", ...columns.map(([heading]) => heading)];
  const rows = [...view.seats.entries()]
    .sort(([, a], [, b]) => (a.place ?? 0) - (b.place ?? 0))
    .map(([index, seat]) => {
      const name = el("span", {}, userText(seatName(view, index)), ...remarkOn(view, seat));
      const player = el(
        "div",
        {},
        el("span", { class: "soft" }, seat.place),
        emblem(view, index),
        name,
      );
      const cells = columns.map(([, cell]) => el("td", {}, cell(seat, index)));
      return el("tr", {}, el("th", { scope: "row" }, player), ...cells);
    });
  return el(
    "table",
    { class: "tally" },
    el("thead", {}, el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)))),
    el("tbody", {}, ...rows),
  );
}

/** @param {GameView} view */
function bestWord(view) {
  const [best] = standingWords(view).sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  if (!best) return null;
  const by = ` (+${best.score}), by ${nameOf(view, best.seat)}`;
  return el("p", { class: "soft small" }, "Best word: ", el("strong", {}, best.words?.[0]), by);
}

/** @param {GameView} view */
export function drawTally(view) {
  fill(find("#result-title"), describeResult(view));
  fill(find("#result-ending"), describeEnding(view));
  if (view.status === "finished") fill(find("#tally"), table(view), bestWord(view));
}
