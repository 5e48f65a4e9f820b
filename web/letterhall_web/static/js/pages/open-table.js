import { api, requestId } from "../lib/api.js";
import { ensurePlayer } from "../lib/session.js";

/** @import { GameView, Options, Rules } from "../lib/types.js" */

/** Asking twice for the same table, by a double click or after a lost reply, makes one. */
let last = { table: "", id: "" };
window.addEventListener("pageshow", () => {
  last = { table: "", id: "" };
});

/**
 * Makes a table and goes to it. With nobody to wait for, play begins at once.
 * @param {{rules: Rules, opponents: string[], options: Partial<Options>}} table
 */
export async function openTable(table) {
  if (JSON.stringify(table) !== last.table)
    last = { table: JSON.stringify(table), id: requestId() };
  const request_id = last.id;
  await ensurePlayer();
  /** @type {GameView} */
  const game = await api("POST", "/games", { ...table, request_id });
  if (game.status === "waiting" && !table.opponents.includes("open")) {
    await api("POST", `/games/${game.id}/start`);
  }
  location.assign(`/games/${game.id}`);
}
