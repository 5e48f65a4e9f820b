// Who is at this browser. A visitor becomes a guest only when they first need to be one.

import { api, request } from "./api.js";
import { pageData } from "./dom.js";

/** @import { Player } from "./types.js" */

/** Fired on `window` when the visitor becomes a player, or takes another name. */
export const PLAYER_CHANGED = "playerchanged";

/** @type {Player | null} */
let player = pageData("visitor");

export const HAS_GUESTS = document.body.dataset.access === "open";

export function currentPlayer() {
  return player;
}

/**
 * Asks afresh, since another tab may have signed in or out after this page loaded.
 * @returns {Promise<{player: Player | null, relations: {player: Player, relation: "muted" | "blocked"}[], admin: boolean}>}
 */
export function askWhoIsVisiting() {
  return request("GET", "/visitor");
}

/**
 * The visitor as a player, made a guest if need be. A guest takes `name`, if one is given.
 * In a hall with no guests, anyone but a member is sent to sign in.
 * @param {string} [name]
 * @returns {Promise<Player>}
 */
export async function ensurePlayer(name) {
  /** @type {{player: Player | null}} */
  let reply = await askWhoIsVisiting();
  if (!HAS_GUESTS && !reply.player?.registered) {
    const next = new URLSearchParams({ next: location.pathname + location.search });
    location.assign(`${reply.player ? "/register" : "/sign-in"}?${next}`);
    // Back may restore this page, whose button would still be waiting.
    await new Promise(() => window.addEventListener("pageshow", () => location.reload()));
  }
  if (!reply.player) reply = await api("POST", "/guests", name ? { name } : {});
  else if (name && name !== reply.player.name && !reply.player.registered) {
    reply = await api("PATCH", "/me", { name });
  }
  const changed = JSON.stringify(reply.player) !== JSON.stringify(player);
  player = /** @type {Player} */ (reply.player);
  if (changed) window.dispatchEvent(new Event(PLAYER_CHANGED));
  return player;
}
