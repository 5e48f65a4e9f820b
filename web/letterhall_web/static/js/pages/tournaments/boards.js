// A round's games with their running scores, and a knockout's bracket.

import { el, icon } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { currentPlayer } from "../../lib/session.js";
import { numeral } from "../../lib/wording.js";
import { entrantName, roundTitle } from "./wording.js";

/** @import { Tournament, TournamentPairing, TournamentPlayer } from "../../lib/types.js" */
/** @typedef {Map<string, TournamentPlayer>} Players */

/** @type {Record<string, string>} */
const STATES = {
  waiting: say("Not begun"),
  playing: say("In play"),
  played: say("Finished"),
  resigned: say("Resigned"),
  timeout: say("Out of time"),
  forfeit: say("Forfeit"),
  bye: say("Bye"),
  entered: say("Entered"),
  corrected: say("Corrected"),
  void: say("Void"),
  unplayed: say("Not played"),
};

/** @param {Tournament} event @returns {Players} */
export function playersById({ standings }) {
  return new Map(standings.map(({ player }) => [player.id, player]));
}

/** @param {TournamentPairing} pairing */
export function stateOf({ state, outcome }) {
  return STATES[outcome ?? state];
}

/** The address of its game, unless none was played on the site. @param {TournamentPairing} pairing */
export function gameAddress({ game, state, outcome, scores }) {
  const isUnplayed = outcome === "entered" || (state === "over" && scores.length === 0);
  return game && !isUnplayed && `/games/${game}`;
}

/** When the last of this round's games must have begun, or 0. @param {Tournament} event */
export function roundDeadline({ pairings }) {
  const waiting = pairings.at(-1)?.filter(({ state }) => state === "waiting") ?? [];
  return Math.max(0, ...waiting.map(({ start_by_ms }) => start_by_ms ?? 0));
}

/** @param {TournamentPairing} pairing @param {Players} players */
function sides({ players: ids, scores, winner, state, ready }, players) {
  const lines = ids.map((id, side) => {
    const player = players.get(id);
    const isReady = state === "waiting" && ready[side];
    return el(
      "span",
      { class: winner === side ? "side is-winner" : "side" },
      player && entrantName(player, { pressable: false }),
      winner === side && el("span", { role: "img", "aria-label": say("Won") }, icon("check")),
      el("span", { class: "points" }, side in scores && numeral(scores[side])),
      isReady && el("span", { class: "badge accent" }, say("Ready")),
    );
  });
  return el("span", { class: "sides" }, ...lines);
}

/** @param {TournamentPairing} pairing @param {string} kind @param {...Element} content */
function linked(pairing, kind, ...content) {
  const href = gameAddress(pairing);
  const isOwn = pairing.players.includes(currentPlayer()?.id ?? "");
  const attributes = { class: isOwn ? `${kind} is-me` : kind };
  return href
    ? el("a", { ...attributes, href, "data-key": `${kind}-${pairing.game}` }, ...content)
    : el("div", attributes, ...content);
}

/**
 * @param {Tournament} event
 * @param {number} round
 * @param {{editable?: boolean}} [how] with a button for each result that the director may set
 */
export function boardRows(event, round, { editable = false } = {}) {
  const players = playersById(event);
  const pairings = event.pairings[round - 1] ?? [];
  return pairings.map((pairing) => {
    const { board, state } = pairing;
    const row = linked(
      pairing,
      "row",
      el("span", { class: "board-number" }, board),
      sides(pairing, players),
      el("small", { class: `board-state ${state}` }, stateOf(pairing)),
    );
    const isLatest = pairings.findLast((other) => other.board === board) === pairing;
    const edit = {
      class: "button quiet icon-only",
      "data-board": board,
      "data-key": `result-${board}`,
      "aria-label": say("Enter or correct the result of board {board}", { board }),
      disabled: pairing.players.length < 2 || !isLatest,
    };
    return el("li", { class: "board-row" }, row, editable && el("button", edit, icon("pencil")));
  });
}

/** A column for each round. Of a game that was replayed, the last shows. @param {Tournament} event */
export function bracket(event) {
  const players = playersById(event);
  const columns = Array.from({ length: event.rounds }, (_, index) => {
    const slots = Array.from({ length: 2 ** (event.rounds - index - 1) }, (_, slot) => {
      const pairing = event.pairings[index]?.findLast(({ board }) => board === slot + 1);
      const match = pairing && linked(pairing, "match", sides(pairing, players));
      return el("li", {}, match ?? el("div", { class: "match is-open" }));
    });
    const title = index + 1 === event.rounds ? say("Final") : roundTitle(index + 1);
    return el("div", {}, el("h2", {}, title), el("ol", { class: "matches" }, ...slots));
  });
  return el("div", { class: "bracket" }, ...columns);
}
