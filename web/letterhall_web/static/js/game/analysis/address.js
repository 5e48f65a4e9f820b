// A position as the query of an address, and back. The server judges what is read here.

import { tabMemory } from "../../lib/tab-memory.js";

/** @import { Action, ReadRecordResponse, Setup } from "../../lib/types.js" */

/** @typedef {{ game_id: string, turn: number } | { setup: Partial<Setup> }} Start */

/** Parts a list. It needs no escape in an address. */
const AND = "_";
/** Longer than any row, so that a wrong count still makes a wrong board. */
const MOST_EMPTY_SQUARES = 99;

/** The file last opened in this tab. A link to one of its turns holds only that position. */
export const recordMemory = tabMemory("analysis-record");

/** @param {Action} action */
function moveText({ type, tiles = [], cells = [], letters }) {
  if (type === "swap") return `swap-${letters}`;
  if (type === "take_over") return "take-over";
  const laid = tiles.map(({ at, letter, blank }) => at + (blank ? letter.toLowerCase() : letter));
  return [...laid, ...cells].join("-") || "pass";
}

/**
 * @param {string} text
 * @returns {Action}
 */
function moveFrom(text) {
  const parts = text.split("-");
  if (parts[0] === "pass") return { type: "pass" };
  if (text === "take-over") return { type: "take_over" };
  if (parts[0] === "swap") return { type: "swap", letters: parts[1] };
  if (/\d$/.test(text)) return { type: "word", cells: parts };
  const tiles = parts.map((part) => {
    const letter = part.slice(-1).toUpperCase();
    return { at: part.slice(0, -1), letter, blank: !part.endsWith(letter) };
  });
  return { type: "play", tiles };
}

/** @param {Partial<Setup>} setup */
export function queryOfSetup({ rules, board = [], fair_start, first_seat, ...rest }) {
  const fair = { fair_start: fair_start ? 1 : null, first_seat: first_seat || null };
  const rows = board.map((row) => row.replace(/\.+/g, (run) => String(run.length)));
  const fields = Object.entries({ board: rows, ...rest, ...fair }).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join(AND) : String(value ?? ""),
  ]);
  return new URLSearchParams(fields.filter(([, text]) => text));
}

/**
 * @param {Setup["rules"]} rules
 * @param {URLSearchParams} query
 * @returns {Partial<Setup>}
 */
export function setupFrom(rules, query) {
  const list = (/** @type {string} */ name) => query.get(name)?.split(AND) ?? [];
  const squares = (/** @type {string} */ count) =>
    ".".repeat(Math.min(Number(count), MOST_EMPTY_SQUARES));
  return {
    rules,
    words: query.get("words") ?? "",
    board: list("board").map((row) => row.replace(/\d+/g, squares)),
    scores: list("scores").map((score) => Number(score) || 0),
    seat: Number(query.get("seat")) || 0,
    left: list("left").map(Number),
    layout: query.get("layout") ?? "",
    racks: list("racks"),
    owners: list("owners"),
    played: list("played"),
    repeats: /** @type {Setup["repeats"]} */ (query.get("repeats")),
    rounds_left: Number(query.get("rounds_left")) || null,
    fair_start: query.has("fair_start"),
    first_seat: Number(query.get("first_seat")) || 0,
  };
}

/**
 * @param {string} rules
 * @param {Start} start
 * @param {Action[]} moves
 */
export function addressOf(rules, start, moves = []) {
  const query =
    "setup" in start
      ? queryOfSetup(start.setup)
      : new URLSearchParams({ game: start.game_id, turn: String(start.turn + 1) });
  if (moves.length) query.set("moves", moves.map(moveText).join(AND));
  return `/analysis/${rules}?${query}`;
}

/**
 * @param {ReadRecordResponse} record
 * @param {number} index
 */
export function addressOfTurn({ turns }, index) {
  const { setup } = turns[index];
  return addressOf(setup.rules, { setup });
}

/**
 * @param {Setup["rules"]} rules
 * @returns {{ start: Start, moves: Action[] }}
 */
export function readAddress(rules) {
  const query = new URLSearchParams(location.search);
  const game_id = query.get("game");
  const turn = (Number(query.get("turn")) || 1) - 1;
  return {
    start: game_id ? { game_id, turn } : { setup: setupFrom(rules, query) },
    moves: query.get("moves")?.split(AND).map(moveFrom) ?? [],
  };
}
