// The puzzle's panel: the player's tries, how everyone did, and the week.

import { el, fill, find, icon } from "../../lib/dom.js";
import { LANGUAGE, say, sayCounted } from "../../lib/sentences.js";
import { numeral, roughly } from "../../lib/wording.js";
import { write } from "../play/seats.js";
import { dayName, pathOf } from "./wording.js";

/** @import { Puzzle, PuzzleDay, PuzzleTry } from "../../lib/types.js" */

/** @type {Record<string, [string, string]>} An icon, and its meaning. */
const ENDINGS = { solved: ["check", say("Solved!")], failed: ["close", say("Not solved")] };

/**
 * @param {PuzzleTry} tried
 * @param {number} target
 */
function tryRow({ word, hits, points }, target) {
  const letters = [...word];
  const marked = letters.filter((_, index) => hits[index]).join(", ") || "–";
  const label = say("{word}. In the answer: {letters}", { word, letters: marked });
  const tiles = letters.map((letter, index) => el(hits[index] ? "mark" : "span", {}, letter));
  return el(
    "li",
    {},
    el("span", { class: "try-word", role: "img", "aria-label": label }, ...tiles),
    el("strong", {}, `${numeral(points)} / ${numeral(target)}`),
  );
}

/** @param {Puzzle} puzzle */
function drawCrowd({ crowd, state, tries }) {
  find("#crowd").hidden = !crowd;
  if (!crowd) return;
  const counts = [...crowd.solved_in, crowd.failed];
  const total = counts.reduce((sum, count) => sum + count);
  const own = (state === "solved" ? tries : counts).length - 1;
  const rows = counts.map((count, index) => {
    const name =
      index < crowd.solved_in.length
        ? sayCounted("{count} try", "{count} tries", index + 1)
        : say("Not solved");
    const bar = el("span", { class: "bar" });
    bar.style.setProperty("--share", String(count / total));
    const share = (count / total).toLocaleString(LANGUAGE, { style: "percent" });
    const figure = el("span", {}, `${numeral(count)} · ${share}`);
    const attributes = { "aria-current": index === own ? "true" : null };
    return el("li", attributes, el("span", {}, name), bar, figure);
  });
  fill(find("#crowd-list"), ...rows);
}

/**
 * @param {Puzzle} puzzle
 * @param {PuzzleDay} each
 */
function dayLink(puzzle, { day, state }) {
  const [symbol, meaning] = ENDINGS[state] ?? [];
  const attributes = {
    href: pathOf(puzzle, day),
    "data-state": state,
    "aria-current": day === puzzle.day ? "page" : null,
  };
  const weekday = el("time", { datetime: day }, dayName(day, { weekday: "short" }));
  const mark = symbol ? icon(symbol) : el("b", {}, Number(day.slice(-2)));
  const told = meaning && el("span", { class: "visually-hidden" }, meaning);
  return el("li", {}, el("a", attributes, weekday, mark, told));
}

/** @param {Puzzle} puzzle */
export function drawResults(puzzle) {
  const { tries, target, week, streak, longest_streak: longest } = puzzle;
  find("#tries").hidden = tries.length === 0;
  fill(find("#try-list"), ...tries.map((tried) => tryRow(tried, target)));
  drawCrowd(puzzle);
  fill(find("#week"), ...week.map((day) => dayLink(puzzle, day)));
  write(
    find("#streak"),
    longest ? say("Streak {streak}, best {longest}", { streak, longest }) : "",
  );
  const time = roughly(puzzle.next_in_ms);
  write(
    find("#next-puzzle"),
    say("The next puzzle comes in {time}. Solve each on its day to keep a streak.", { time }),
  );
}
