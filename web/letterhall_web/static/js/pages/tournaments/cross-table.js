// Every result in one table: by opponent in a small round robin, and otherwise by round.

import { el, isolate } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { scoreline } from "../../lib/wording.js";
import { gameAddress, stateOf } from "./boards.js";
import { ranking, winsAndSpread } from "./standings.js";
import { plainName, roundTitle } from "./wording.js";

/** @import { Tournament, TournamentPairing } from "../../lib/types.js" */

const MAX_OPPONENT_COLUMNS = 24;
const MAX_ROUND_COLUMNS = 50;

/** @type {Record<string, string>} */
const MARKS = { won: "1", drawn: "½", lost: "0", open: "…", void: "–" };

/** @param {TournamentPairing} pairing @param {number} side */
function verdict({ state, outcome, winner, margin }, side) {
  if (state !== "over") return "open";
  if (outcome === "void" || outcome === "unplayed") return "void";
  if (winner === null && margin === 0) return "drawn";
  return winner === side ? "won" : "lost";
}

/** @param {TournamentPairing} pairing @param {string} id whose it is @param {string} [opponent] */
function result(pairing, id, opponent) {
  const side = pairing.players.indexOf(id);
  const scores = side ? pairing.scores.toReversed() : pairing.scores;
  const [kind, href] = [verdict(pairing, side), gameAddress(pairing)];
  return el(
    href ? "a" : "span",
    { class: `cross-result ${kind}`, href: href || null },
    el("strong", {}, MARKS[kind]),
    el("small", {}, scores.length > 0 ? scoreline(scores) : stateOf(pairing)),
    opponent && el("small", {}, say("v {name}", { name: isolate(opponent) })),
  );
}

/** @param {Tournament} event */
function byOpponent({ standings, pairings }) {
  const games = pairings.flat();
  return standings.map(({ player: other }) => ({
    heading: el("bdi", {}, plainName(other)),
    /** @param {string} id */
    cell(id) {
      if (id === other.id) return el("span", { class: "soft" }, "×");
      const met = games.filter(({ players }) => players.includes(id) && players.includes(other.id));
      return el("span", {}, ...met.map((pairing) => result(pairing, id)));
    },
  }));
}

/** @param {Tournament} event */
function byRound({ standings, pairings }) {
  const names = new Map(standings.map(({ player }) => [player.id, plainName(player)]));
  const skipped = Math.max(0, pairings.length - MAX_ROUND_COLUMNS);
  return pairings.slice(skipped).map((round, index) => {
    const own = new Map(round.flatMap((pairing) => pairing.players.map((id) => [id, pairing])));
    return {
      heading: roundTitle(skipped + index + 1),
      /** @param {string} id */
      cell(id) {
        const pairing = own.get(id);
        const opponent = pairing?.players.find((other) => other !== id);
        return pairing ? result(pairing, id, names.get(opponent ?? "")) : MARKS.void;
      },
    };
  });
}

/** @param {Tournament} event */
export function crossTable(event) {
  const isGrid = event.format === "round_robin" && event.standings.length <= MAX_OPPONENT_COLUMNS;
  const columns = isGrid ? byOpponent(event) : byRound(event);
  const lines = event.standings.map((standing) => ({
    ...standing,
    cells: [...columns.map(({ cell }) => cell(standing.player.id)), ...winsAndSpread(standing)],
  }));
  const headings = columns.map(({ heading }) => heading);
  return ranking([say("Player"), ...headings, say("Wins"), say("Spread")], lines);
}
