import { api, requestId } from "../lib/api.js";
import { ensurePlayer } from "../lib/session.js";
import { leaveFor } from "./forms.js";

/** @import { GameView, Options, Rules } from "../lib/types.js" */
/** @typedef {{rules: Rules, opponents: string[], options: Partial<Options>, names?: string[], invite?: string, invite_id?: string}} NewTable */

/** Asking again for the same table, after a lost reply, makes no second one. */
let last = { table: "", id: "" };
window.addEventListener("pageshow", () => {
  last = { table: "", id: "" };
});

/** @param {string} path @param {object} table @returns {Promise<GameView>} */
function askFor(path, table) {
  const asked = JSON.stringify(table);
  if (asked !== last.table) last = { table: asked, id: requestId() };
  return api("POST", path, { ...table, request_id: last.id });
}

/** @param {NewTable} table */
export function makeTable(table) {
  return askFor("/games", table);
}

/**
 * Makes a table and goes to it. With nobody to wait for, play begins at once.
 * @param {NewTable} table
 * @param {string} [ownName] for a guest
 */
export async function openTable(table, ownName) {
  await ensurePlayer(ownName);
  const game = await makeTable(table);
  if (game.status === "waiting" && !table.opponents.includes("open")) {
    await api("POST", `/games/${game.id}/start`);
  }
  await leaveFor(`/games/${game.id}`);
}

/**
 * Goes to a listed table of this kind, ready to play.
 * @param {{rules: Rules, seats: number, options: Options}} kind
 */
export async function pair(kind) {
  await ensurePlayer();
  await leaveFor(`/games/${(await askFor("/lobby/pair", kind)).id}`);
}
