// Who has entered, how they stand, and the podium.

import { el } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { currentPlayer } from "../../lib/session.js";
import { signed } from "../../lib/wording.js";
import { redraw } from "./redraw.js";
import { entrantName, playerCount, winCount } from "./wording.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Tournament, TournamentPlayer } from "../../lib/types.js" */
/** @typedef {{player: TournamentPlayer, place: number, note?: string, cells: Child[]}} Line */

const PODIUM_STEPS = 3;
const MAX_NAMES_A_STEP = 4;

/** @type {Record<string, string>} */
const STATES = {
  withdrawn: say("Withdrawn"),
  removed: say("Removed"),
  eliminated: say("Knocked out"),
};

/**
 * A table with a line for each player.
 * @param {Child[]} headings those of the players' column and the ones after it
 * @param {Line[]} lines
 */
export function ranking(headings, lines) {
  const rank = el("span", { class: "visually-hidden" }, say("Rank"));
  const head = [rank, ...headings].map((heading) => el("th", { scope: "col" }, heading));
  const rows = lines.map(({ player, place, note, cells }) =>
    el(
      "tr",
      { class: player.id === currentPlayer()?.id ? "is-me" : null },
      el("td", {}, place),
      el("th", { scope: "row" }, entrantName(player), note && el("small", {}, note)),
      ...cells.map((cell) => el("td", {}, cell)),
    ),
  );
  const parts = [el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...rows)];
  return el("table", { class: "ranking" }, ...parts);
}

/** @param {{wins: number, spread: number}} standing */
export function winsAndSpread({ wins, spread }) {
  return [el("strong", {}, winCount(wins)), spread ? signed(spread) : "0"];
}

/** @param {Tournament} event */
export function standingsTable({ standings, round, status }) {
  if (standings.length === 0) return el("p", { class: "row soft" }, say("Nobody has entered."));
  if (round === 0) {
    const entered = standings.map(({ player }, index) => ({ player, place: index + 1, cells: [] }));
    return ranking([playerCount(standings.length)], entered);
  }
  const lines = standings.map((standing) => ({
    ...standing,
    note: status === "finished" && standing.state === "eliminated" ? "" : STATES[standing.state],
    cells: winsAndSpread(standing),
  }));
  return ranking([say("Player"), say("Wins"), say("Spread")], lines);
}

/** Those who share a place share its step. @param {HTMLElement} podium @param {Tournament} event */
export function drawPodium(podium, { status, standings }) {
  podium.hidden = status !== "finished" || !standings[0]?.wins;
  const best = podium.hidden ? [] : standings.filter(({ place }) => place <= PODIUM_STEPS);
  const steps = [...new Set(best.map(({ place }) => place))].map((place) => {
    const sharing = best.filter((standing) => standing.place === place);
    const names =
      sharing.length > MAX_NAMES_A_STEP
        ? [playerCount(sharing.length)]
        : sharing.map(({ player }) => entrantName(player, { pressable: false }));
    return el("li", { "data-place": place }, el("span", { class: "piece" }, place), ...names);
  });
  redraw(podium, ...steps);
}
