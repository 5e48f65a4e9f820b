// The page's one socket: its game or the lobby, the player's own games, and moves on their way up.

import { ApiError, api, unreachable } from "./api.js";
import { showConnection } from "./notices.js";
import { say } from "./sentences.js";
import { PLAYER_CHANGED } from "./session.js";
import { healingSocket } from "./socket.js";

/** @import { GameView, Tournament } from "./types.js" */

/** Fired on `window` with each view of the page's game as its detail. */
export const GAME_CHANGED = "gamechanged";

const OWN_GAMES = "/me/games/live";
/** Such a page is about to name its subject, and the player's own games wait to share its socket. */
const HAS_SUBJECT = "meta[name=live-subject]";

/**
 * @typedef {object} Listeners
 * @property {(message: any) => void} onMessage a game always comes whole
 * @property {(status: "online" | "offline") => void} [onStatus] by default, the site's own notice
 * @property {(error: {code: string, message: string}) => void} [onError] refused for good
 */

/** @type {Listeners & {path: string} | null} */
let subject = null;
/** @type {Listeners | null} */
let ownGames = null;
let awaitsSubject = document.querySelector(HAS_SUBJECT) !== null;
/** What the next change builds on. Null unless this connection brings changes. @type {GameView | null} */
let view = null;
/** The same, on a tournament's page. @type {Tournament | null} */
let tournament = null;
/** @type {Map<string, {resolve: (reply: null) => void, reject: (error: ApiError) => void}>} */
const unanswered = new Map();

const socket = healingSocket({
  path: () => subject?.path ?? (ownGames && !awaitsSubject ? OWN_GAMES : null),
  greeting: () => ({ changes: true, my_games: ownGames !== null, away: document.hidden }),
  onMessage: receive,
  onStatus: (status) => ((subject ?? ownGames)?.onStatus ?? showConnection)(status),
  onDropped() {
    view = tournament = null;
    for (const { reject } of unanswered.values()) reject(unreachable());
    unanswered.clear();
  },
});
window.addEventListener(PLAYER_CHANGED, socket.connect);
// The server answers with the current state, which also shows that the link has outlived a sleep.
document.addEventListener("visibilitychange", () => socket.send({ away: document.hidden }));

/**
 * A copy of `value` with a patch applied, as the API's docs describe.
 * @param {any} value
 * @param {any} patch
 * @returns {any}
 */
function patched(value, patch) {
  const merges = value instanceof Object && patch instanceof Object && !Array.isArray(patch);
  if (!merges) return patch;
  const result = Array.isArray(value) ? [...value] : { ...value };
  for (const [key, inner] of Object.entries(patch)) result[key] = patched(result[key], inner);
  return result;
}

/** @param {any} message */
function receive(message) {
  if ("done" in message || "request_id" in message) answer(message);
  else if (message.error) refused(message.error);
  else if (message.my_games) ownGames?.onMessage(message);
  else if (message.my_games === null) signedOut();
  else if (message.tournament) showTournament(message.tournament);
  else if (message.change && tournament) showTournament(patched(tournament, message.change));
  else if (message.change) change(message.change);
  else if (message.game) show(message.game, message.changes === true);
  else subject?.onMessage(message);
}

/** @param {{from: number}} patch */
function change({ from, ...patch }) {
  if (from === view?.version) show(patched(view, patch), true);
  else socket.connect();
}

/** @param {GameView} game @param {boolean} bringsChanges */
function show(game, bringsChanges) {
  view = bringsChanges ? game : null;
  window.dispatchEvent(new CustomEvent(GAME_CHANGED, { detail: game }));
  subject?.onMessage({ game });
}

/** @param {Tournament} latest */
function showTournament(latest) {
  tournament = latest;
  subject?.onMessage({ tournament });
}

/** @param {any} message */
function answer({ done, request_id = done, error }) {
  const caller = unanswered.get(request_id);
  unanswered.delete(request_id);
  if (error)
    caller?.reject(new ApiError(error, 0, error.retry_after ?? (error.wait_ms ?? 0) / 1000));
  else caller?.resolve(null);
}

function signedOut() {
  const listeners = ownGames;
  ownGames = null;
  listeners?.onError?.({ code: "unauthenticated", message: say("You are signed out.") });
}

/** @param {{code: string, message: string}} error */
function refused(error) {
  const listeners = subject ?? ownGames;
  if (subject) subject = null;
  else ownGames = null;
  socket.connect();
  listeners?.onError?.(error);
}

/**
 * Follows the player's own games, or else the page's one subject: a game, a tournament or the lobby.
 * @param {string} path what follows /api/v1
 * @param {Listeners} listeners
 */
export function live(path, listeners) {
  if (path === OWN_GAMES) ownGames = listeners;
  else [subject, awaitsSubject] = [{ ...listeners, path }, false];
  socket.connect();
  return { close };
}

/** For a page that is about to make way for another. */
function close() {
  subject = ownGames = null;
  socket.connect();
}

/**
 * Acts in the page's game, or throws an ApiError. Resolves to the game as it then stands, or to null
 * if the socket has just brought that. Without a socket that takes actions, it is posted.
 * @param {string} gameId
 * @param {{request_id: string}} action
 * @returns {Promise<GameView | null>}
 */
export function act(gameId, action) {
  if (view?.id !== gameId) return api("POST", `/games/${gameId}/actions`, action);
  return new Promise((resolve, reject) => {
    unanswered.set(action.request_id, { resolve, reject });
    socket.send({ action });
  });
}
