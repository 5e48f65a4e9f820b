// Where the board's positions come from: a game here, a file, or one lone position.

import { addressOf, addressOfTurn, recordMemory } from "./address.js";

/** @import { Action, ReadRecordResponse, ShowPositionResponse } from "../../lib/types.js" */
/** @import { Start } from "./address.js" */

/**
 * @typedef {object} Source
 * @property {Start[]} starts Each turn's, in order.
 * @property {number} opened Which of them the address names.
 * @property {(index: number, shown: ShowPositionResponse) => Action | null} played
 * @property {string[]} names Where the server knows none.
 * @property {string[]} warnings
 * @property {(start: Start) => string} back The page that led here.
 */

/**
 * @param {Start} start
 * @param {ShowPositionResponse} shown
 * @returns {Source}
 */
export function sourceOf(start, { turns, view }) {
  const lone = { names: [], warnings: [], back: () => "/analysis", played: () => null };
  if ("game_id" in start) {
    const { game_id } = start;
    return {
      ...lone,
      starts: turns.map((turn) => ({ game_id, turn })),
      opened: turns.indexOf(start.turn),
      played: (_, shown) => shown.played,
      back: (from) => `/games/${game_id}/review#turn-${"turn" in from ? from.turn + 1 : 1}`,
    };
  }
  /** @type {ReadRecordResponse | null} */
  const record = recordMemory.get();
  const here = addressOf(view.rules, start);
  const opened = record?.turns.findIndex((_, index) => addressOfTurn(record, index) === here) ?? -1;
  if (!record || opened < 0) return { ...lone, starts: [start], opened: 0 };
  return {
    ...lone,
    starts: record.turns.map(({ setup }) => ({ setup })),
    opened,
    played: (index) => record.turns[index].played,
    names: record.players,
    warnings: record.warnings,
  };
}
