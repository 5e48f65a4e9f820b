// How the final scores came about.

import { el, fill, find, userText } from "../../lib/dom.js";
import { say, sayCounted, sayWith } from "../../lib/sentences.js";
import { allOf, nameOf, numeral, signed } from "../../lib/wording.js";
import { isCrossword } from "../games.js";
import { DEPARTURES, emblem, seatLabel } from "./seats.js";
import { describeEnding, describeResult, isYou } from "./wording.js";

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
    /** @type {Column[]} */
    const changes = [];
    if (hasSettled(view)) {
      changes.push([say("Racks"), ({ adjustment }) => (adjustment ? signed(adjustment) : 0)]);
    }
    if (view.seats.some((seat) => seat.overtime_penalty)) {
      changes.push([say("Clock"), (seat) => numeral(0 - seat.overtime_penalty)]);
    }
    if (changes.length === 0) return [[say("Score"), ({ score }) => numeral(score)]];
    return [
      [say("Played"), (seat) => numeral(seat.score - seat.adjustment + seat.overtime_penalty)],
      ...changes,
      [say("Total"), ({ score }) => numeral(score)],
    ];
  }
  /** @param {number} index */
  const wordsOf = (index) => standingWords(view).filter(({ seat }) => seat === index);
  /** @param {number} index */
  const taken = (index) => wordsOf(index).reduce((sum, { score = 0 }) => sum + score, 0);
  if (view.options.rounds) {
    return [
      [say("Words"), (_, index) => wordsOf(index).length],
      [say("Tiles taken"), ({ score }) => numeral(score)],
    ];
  }
  return [
    [say("Took"), (_, index) => taken(index)],
    [say("Lost"), ({ score }, index) => numeral(score - taken(index))],
    [say("Holds"), ({ score }) => numeral(score)],
  ];
}

/** @param {string} rack */
function describeLeftovers(rack) {
  const letters = [...rack.replaceAll("?", "")].sort().join("");
  const count = rack.length - letters.length;
  const blanks = count ? sayCounted("{count} blank", "{count} blanks", count) : "";
  return say("Left with {tiles}", { tiles: allOf([letters, blanks].filter(Boolean)) });
}

/**
 * @param {GameView} view
 * @param {Seat} seat
 */
function remarkOn(view, { rack, left, rating, rating_change }) {
  const remarks = [
    left ? DEPARTURES[left] : hasSettled(view) && rack && describeLeftovers(rack),
    rating_change !== null &&
      say("Rating {rating} ({change})", { rating: rating ?? "", change: signed(rating_change) }),
  ];
  return remarks.filter(Boolean).map((remark) => el("small", { class: "soft" }, remark));
}

/** @param {GameView} view */
function table(view) {
  const columns = columnsOf(view);
  const headings = [say("Player"), ...columns.map(([heading]) => heading)];
  const rows = [...view.seats.entries()]
    .sort(([, a], [, b]) => (a.place ?? 0) - (b.place ?? 0))
    .map(([index, seat]) => {
      const name = el("span", {}, seatLabel(view, index), ...remarkOn(view, seat));
      const player = el(
        "div",
        {},
        el("span", { class: "soft" }, seat.place),
        emblem(view, index),
        name,
      );
      const cells = columns.map(([, cell]) => el("td", {}, cell(seat, index)));
      return el("tr", { "data-seat": index }, el("th", { scope: "row" }, player), ...cells);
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
  const parts = {
    word: el("strong", {}, best.words?.[0]),
    score: signed(best.score ?? 0),
    name: userText(nameOf(view.seats[best.seat], view.seats)),
  };
  const sentence = isYou(view, best.seat)
    ? sayWith("Best word: {word} ({score}), by you", parts)
    : sayWith("Best word: {word} ({score}), by {name}", parts);
  return el("p", { class: "soft small best-word" }, ...sentence);
}

/** @param {GameView} view */
export function drawTally(view) {
  fill(find("#result-title"), describeResult(view));
  fill(find("#result-ending"), describeEnding(view));
  if (view.status === "finished") fill(find("#tally"), table(view), bestWord(view));
}
