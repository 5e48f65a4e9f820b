// A page made for a player must not outlive their session, and the next page says why it changed.

import { api } from "./lib/api.js";
import { find } from "./lib/dom.js";
import { askWhoIsVisiting, currentPlayer, PLAYER_CHANGED } from "./lib/session.js";
import { tabMemory } from "./lib/tab-memory.js";

/** The id of whoever was last signed in at this tab, or "out" until the notice is dismissed. */
const last = tabMemory("player");
let isSigningOut = false;

/** Nothing of theirs stays on show, even if the new page is slow to come. */
function startAfresh() {
  document.body.hidden = true;
  document.title = find("meta[property='og:site_name']", HTMLMetaElement).content;
  location.reload();
}

/** For when the server has refused the session. True if it lives on under a new cookie. */
export async function checkSession() {
  // Asking with the old cookie would have it cleared, and with it a new one that is on its way.
  if (isSigningOut) return false;
  const { player } = await askWhoIsVisiting();
  if (player?.id === currentPlayer()?.id) return true;
  if (!isSigningOut) startAfresh();
  return false;
}

/**
 * Makes a call that ends the session, or replaces it.
 * @param {"POST" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 */
export async function endSession(method, path, body) {
  isSigningOut = true;
  try {
    await api(method, path, body);
  } catch (error) {
    isSigningOut = false;
    throw error;
  }
}

export function watchForSignOut() {
  const notice = find("#signed-out");
  const remember = () => {
    const player = currentPlayer();
    // During an outage the server cannot tell who has sent the cookie.
    if (!player && notice.hasAttribute("data-unsure")) return;
    notice.hidden = player !== null || (notice.hidden && !last.get());
    last.set(player?.id ?? (notice.hidden ? null : "out"));
  };
  remember();
  window.addEventListener(PLAYER_CHANGED, remember);
  find("button", HTMLElement, notice).addEventListener("click", () => {
    notice.hidden = true;
    last.set(null);
  });
  // Back can bring a page from the browser's memory, just as it was left.
  window.addEventListener("pageshow", ({ persisted }) => {
    const player = currentPlayer();
    if (persisted && player && last.get() !== player.id) startAfresh();
  });
}
