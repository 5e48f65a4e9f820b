// The course of a game: the winning chances or, until those are known, the lead.

import { el, fill, find, isolate, svg } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { nameOf, signed } from "../../lib/wording.js";
import { isCrossword } from "../games.js";
import { isYou } from "../play/wording.js";
import { chances, leads } from "./position.js";
import { isMiss, percent } from "./wording.js";

/** @import { GameView, Review } from "../../lib/types.js" */

/**
 * @typedef {object} Course
 * @property {string} title
 * @property {{ seat: number, heights: number[] }[]} lines Heights run from -1 to 1.
 * @property {(index: number) => string} reading
 */

/**
 * @param {GameView} game
 * @param {Review} review
 * @returns {Course}
 */
function courseOf(game, review) {
  const seat = game.you ?? 0;
  const [isOwn, name] = [isYou(game, seat), isolate(nameOf(game.seats[seat], game.seats))];
  const isDuel = game.seats.length === 2;
  const isRefined =
    review.turns_refined === review.turns_total &&
    review.turns.some((turn) => turn.analysis?.refined);
  if (isRefined || (isDuel && isCrossword(game))) {
    const points = game.seats.map((_, index) => chances(game, review, index));
    const lines = points.map((own, seat) => ({
      seat,
      heights: own.map((chance) => 2 * chance - 1),
    }));
    return {
      title: isOwn ? say("Your winning chances") : say("{name}’s winning chances", { name }),
      lines: isDuel ? [lines[seat]] : lines,
      reading: (index) => (index < points[seat].length ? percent(100 * points[seat][index]) : ""),
    };
  }
  const all = game.seats.map((_, index) => leads(game, review, index));
  const widest = Math.max(1, ...all.flat().map(Math.abs));
  const lines = all.map((points, seat) => ({ seat, heights: points.map((lead) => lead / widest) }));
  return {
    title: isOwn ? say("Your lead") : say("{name}’s lead", { name }),
    lines: isDuel ? [lines[seat]] : lines,
    reading: (index) => signed(all[seat][index]),
  };
}

/**
 * @param {GameView} game
 * @param {Review} review
 * @param {number} index The turn on the board.
 * @param {(index: number) => void} goTo
 */
export function drawChart(game, review, index, goTo) {
  const { title, lines, reading } = courseOf(game, review);
  const steps = Math.max(1, review.turns.length);
  const trace = (/** @type {number[]} */ heights) => heights.map((y, x) => `${x},${-y}`).join(" ");

  // With one line, the ground between it and level play takes the leader's colour.
  const [{ seat, heights }] = lines;
  const outline = `0,0 ${trace(heights)} ${heights.length - 1},0`;
  const grounds = [seat, 1 - seat].map((leader, half) =>
    svg(
      "svg",
      { y: half - 1, width: steps, height: 1, viewBox: `0 ${half - 1} ${steps} 1` },
      svg("polygon", { class: "chart-ground", "data-seat": leader, points: outline }),
    ),
  );
  const misses = review.turns.flatMap(({ analysis, seat: mover }, x) => {
    const y = (lines.find((line) => line.seat === mover) ?? lines[0]).heights[x + 1];
    const isMarked = isYou(game, mover) ? isMiss(analysis) : analysis?.verdict === "blunder";
    if (!isMarked || y === undefined) return [];
    return svg("path", { class: "chart-miss", "data-seat": mover, d: `M${x + 1},${-y}h0` });
  });

  const chart = svg(
    "svg",
    {
      viewBox: `0 -1.1 ${steps} 2.2`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": say("{title}, turn by turn. Dots mark mistakes.", { title }),
      onclick: (/** @type {MouseEvent} */ { clientX }) => {
        const { left, width } = chart.getBoundingClientRect();
        goTo(Math.max(0, Math.round(((clientX - left) / width) * steps) - 1));
      },
    },
    ...(lines.length === 1 ? grounds : []),
    svg("path", { class: "chart-level", d: `M0,0H${steps}` }),
    ...lines.map((line) =>
      svg("polyline", { class: "chart-line", "data-seat": line.seat, points: trace(line.heights) }),
    ),
    svg("path", { class: "chart-now", d: `M${Math.min(index + 1, steps)},-1.1v2.2` }),
    ...misses,
  );
  const heading = el("h2", {}, title, el("span", {}, reading(Math.min(index + 1, steps))));
  fill(find("#chart"), heading, chart);
}
