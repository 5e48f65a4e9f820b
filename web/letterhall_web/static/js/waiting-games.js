// Follows the player's games for the tab's title, "Next game" and browser notifications.

import { find, isolate } from "./lib/dom.js";
import { live } from "./lib/live.js";
import { currentPlayer, PLAYER_CHANGED } from "./lib/session.js";
import { capitalised } from "./lib/wording.js";

/** @import { GameSummary, MyGames } from "./lib/types.js" */

/** Fired on `window` with the latest MyGames as its detail. */
export const MY_GAMES_CHANGED = "mygameschanged";

/** The games that were pressing at the last update. @type {Set<string> | null} */
let pressingBefore = null;

/** A table's Start is not pressing until its last seat is taken. @param {GameSummary} game */
function isPressing(game) {
  return game.invited || game.seats.every((seat) => seat.kind !== "open");
}

/** @param {GameSummary} game */
async function notify(game) {
  const others = game.seats.filter((seat, index) => seat.name && index !== game.you);
  const names = others.map((seat) => isolate(seat.name ?? "")).join(", ");
  const title = game.status === "playing" ? "Your turn" : "A table waits for you";
  const options = {
    body: `${capitalised(game.rules)} with ${names}`,
    // With a tag, several open tabs make one notification.
    tag: game.id,
    icon: new URL("../images/app-192.png", import.meta.url).href,
    data: `/games/${game.id}`,
  };
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.active) await registration.showNotification(title, options);
}

/** @param {MyGames} mine */
function show(mine) {
  const count = mine.waiting_for_you;
  const waiting = mine.games.filter((game) => game.waits_for_you);
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");

  // The longest wait goes first, so that "Next game" comes round to every game.
  const elsewhere = waiting
    .filter((game) => location.pathname !== `/games/${game.id}`)
    .sort((a, b) => a.updated_at_ms - b.updated_at_ms);
  const next = find("#next-game", HTMLAnchorElement);
  next.hidden = elsewhere.length === 0;
  if (elsewhere[0]) next.href = `/games/${elsewhere[0].id}`;
  find("#next-game-count").textContent = `${elsewhere.length}`;

  const pressing = waiting.filter(isPressing);
  if (pressingBefore && document.hidden && window.Notification?.permission === "granted") {
    pressing.filter((game) => !pressingBefore?.has(game.id)).forEach(notify);
  }
  pressingBefore = new Set(pressing.map((game) => game.id));
  window.dispatchEvent(new CustomEvent(MY_GAMES_CHANGED, { detail: mine }));
}

export function followMyGames() {
  if (!currentPlayer()) {
    window.addEventListener(PLAYER_CHANGED, followMyGames, { once: true });
    return;
  }
  live("/me/games/live", {
    onMessage: (message) => show(message.my_games),
    // Only the list of my games is stale without this link; other pages report their own.
    ...(location.pathname !== "/games" && { onStatus: () => {} }),
  });
}
