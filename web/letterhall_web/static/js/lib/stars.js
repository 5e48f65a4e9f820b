// A star keeps someone at the top of the visitor's People. They are not told of it.

import { api } from "./api.js";
import { ensurePlayer } from "./session.js";

/** Fired on `window` with `{player_id, starred}` as its detail. */
export const STAR_CHANGED = "starchanged";

/** For a visitor who is a player. @returns {Promise<string[]>} */
export async function starredIds() {
  return (await api("GET", "/me/stars")).player_ids;
}

/** @param {string} player_id @param {boolean} starred */
export async function setStar(player_id, starred) {
  await ensurePlayer();
  await api(starred ? "PUT" : "DELETE", `/me/stars/${player_id}`);
  window.dispatchEvent(new CustomEvent(STAR_CHANGED, { detail: { player_id, starred } }));
}
