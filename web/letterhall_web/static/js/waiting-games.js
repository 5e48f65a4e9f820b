// Follows the player's games for the tab's title, the app's icon and "Next game".

import { find } from "./lib/dom.js";
import { GAME_CHANGED, live } from "./lib/live.js";
import { renewSubscription } from "./lib/push.js";
import { currentPlayer, PLAYER_CHANGED } from "./lib/session.js";
import { checkSession } from "./signed-out.js";

/** @import { GameSummary, GameView, MyGames } from "./lib/types.js" */

/** Fired on `window` with the latest MyGames as its detail. */
export const MY_GAMES_CHANGED = "mygameschanged";

const RETRY_MS = 3000;

/** @type {MyGames | null} */
let mine = null;
/** This page's own game, whose moves bring no new list. @type {GameView | null} */
let view = null;

/** @param {GameSummary} game @returns {GameSummary} */
function upToDate(game) {
  if (game.id !== view?.id || view.status === "waiting") return game;
  const { status, deadline_at_ms, open_challenge, to_move, your_seats } = view;
  const awaited = open_challenge?.final ? open_challenge.undecided : [to_move];
  const waits_for_you = status === "playing" && your_seats.some((seat) => awaited.includes(seat));
  return { ...game, status, deadline_at_ms, waits_for_you };
}

/** The nearest deadline first, then the longest wait. @param {GameSummary} a @param {GameSummary} b */
function byUrgency(a, b) {
  const [due, otherDue] = [a, b].map((game) => game.deadline_at_ms ?? Number.MAX_SAFE_INTEGER);
  return due - otherDue || a.updated_at_ms - b.updated_at_ms || a.id.localeCompare(b.id);
}

/** It goes on from this page's game, and so comes round to every one. @param {GameSummary[]} waiting */
function showNextGame(waiting) {
  const here = waiting.findIndex((game) => location.pathname === `/games/${game.id}`);
  const round = [...waiting.slice(here + 1), ...waiting.slice(0, Math.max(here, 0))];
  const next = find("#next-game", HTMLAnchorElement);
  next.hidden = round.length === 0;
  if (round[0]) next.href = `/games/${round[0].id}`;
  find("#next-game-count").textContent = `${round.length}`;
}

function show() {
  if (!mine) return;
  const games = mine.games.map(upToDate);
  const waiting = games.filter((game) => game.waits_for_you).sort(byUrgency);
  const count = waiting.length;
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  showNextGame(waiting);
  navigator.setAppBadge?.(count).catch(() => {});
}

window.addEventListener(GAME_CHANGED, (event) => {
  view = /** @type {CustomEvent} */ (event).detail;
  show();
});

export function followMyGames() {
  if (!currentPlayer()) {
    navigator.setAppBadge?.(0).catch(() => {});
    window.addEventListener(PLAYER_CHANGED, followMyGames, { once: true });
    return;
  }
  renewSubscription();
  live("/me/games/live", {
    onMessage(message) {
      mine = message.my_games;
      show();
      window.dispatchEvent(new CustomEvent(MY_GAMES_CHANGED, { detail: mine }));
    },
    async onError({ code }) {
      if (code !== "unauthenticated") return;
      if (await checkSession().catch(() => true)) setTimeout(followMyGames, RETRY_MS);
    },
    // Only the list of my games is stale without this link; other pages report their own.
    ...(location.pathname !== "/games" && { onStatus: () => {} }),
  });
}
