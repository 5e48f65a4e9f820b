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
 * @param {{ready?: boolean, invite?: string}} [more] whether to press Start, and whom to invite
 */
export async function openTable(table, { ready, invite } = {}) {
  const asked = JSON.stringify(table);
  if (asked !== last.table) last = { table: asked, id: requestId() };
  const request_id = last.id;
  await ensurePlayer();
  /** @type {GameView} */
  const game = await api("POST", "/games", { ...table, request_id });
  const needsPeople = table.opponents.includes("open");
  if (invite && needsPeople) await api("POST", `/games/${game.id}/invite`, { name: invite });
  if (game.status === "waiting" && (ready || !needsPeople)) {
    await api("POST", `/games/${game.id}/start`);
  }
  location.assign(`/games/${game.id}`);
}
