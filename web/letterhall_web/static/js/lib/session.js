// Who is at this browser. A visitor becomes a guest only when they first need to be one.

import { api, request } from "./api.js";
import { pageData } from "./dom.js";

/** @import { Player } from "./types.js" */

/** Fired on `window` when the visitor becomes a player, or takes another name. */
export const PLAYER_CHANGED = "playerchanged";

/** @type {Player | null} */
let player = pageData("visitor");

export function currentPlayer() {
  return player;
}

/**
 * Asks afresh, since another tab may have signed in or out after this page loaded.
 * @returns {Promise<{player: Player | null, relations: {player: Player, relation: "muted" | "blocked"}[]}>}
 */
export function askWhoIsVisiting() {
  return request("GET", "/visitor");
}

/**
 * The visitor as a player, made a guest if need be. A guest takes `name`, if one is given.
 * @param {string} [name]
 * @returns {Promise<Player>}
 */
export async function ensurePlayer(name) {
  /** @type {{player: Player | null}} */
  let reply = await askWhoIsVisiting();
  if (!reply.player) reply = await api("POST", "/guests", name ? { name } : {});
  else if (name && name !== reply.player.name && !reply.player.registered) {
    reply = await api("PATCH", "/me", { name });
  }
  const changed = JSON.stringify(reply.player) !== JSON.stringify(player);
  player = /** @type {Player} */ (reply.player);
  if (changed) window.dispatchEvent(new Event(PLAYER_CHANGED));
  return player;
}
