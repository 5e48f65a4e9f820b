// A subscription that notices a dead link and heals itself. Each reconnection begins with the
// current state, so nothing is missed.

import { showConnection } from "./notices.js";
import { PLAYER_CHANGED } from "./session.js";

/** Fired on `window` with each view of the page's game as its detail. */
export const GAME_CHANGED = "gamechanged";

const PING_AFTER_MS = 10_000;
const ANSWER_WITHIN_MS = 10_000;
const LONGEST_RETRY_MS = 5000;

/**
 * @typedef {object} Listeners
 * @property {(message: any) => void} onMessage
 * @property {(status: "online" | "offline") => void} [onStatus] by default, the site's own notice
 * @property {(error: {code: string, message: string}) => void} [onError] refused for good
 */

/**
 * @param {string} path what follows /api/v1
 * @param {Listeners} listeners
 */
export function live(path, { onMessage, onStatus = showConnection, onError }) {
  const url = `${location.origin.replace(/^http/, "ws")}/api/v1${path}`;
  const lifetime = new AbortController();
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let failures = 0;

  /** @param {() => void} step @param {number} delay */
  function next(step, delay) {
    clearTimeout(timer);
    timer = setTimeout(step, delay);
  }

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    const old = socket;
    socket = null;
    old.onmessage = old.onclose = null;
    // Closing a socket that is still connecting logs a warning, so let it open first.
    if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
    else old.close();
  }

  function connect() {
    drop();
    socket = new WebSocket(url);
    socket.onopen = () => socket?.send("{}");
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = retry;
    next(retry, ANSWER_WITHIN_MS);
  }

  function retry() {
    drop();
    // One quick retry goes unmentioned, since that is all that a deployment costs.
    if (failures > 0 || !navigator.onLine) onStatus("offline");
    const delay = Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++);
    next(connect, delay * (0.5 + Math.random() / 2));
  }

  function ping() {
    if (socket?.readyState !== WebSocket.OPEN) return connect();
    socket.send('{"ping":1}');
    next(retry, ANSWER_WITHIN_MS);
  }

  /** @param {any} message */
  function receive(message) {
    if (["unavailable", "rate_limited"].includes(message.error?.code)) return retry();
    if (message.error) {
      close();
      return onError?.(message.error);
    }
    failures = 0;
    // A pong that is not `live` comes from a web server that has lost the game service.
    onStatus(message.live === false ? "offline" : "online");
    next(ping, PING_AFTER_MS);
    if (!("pong" in message)) onMessage(message);
    if (message.game) window.dispatchEvent(new CustomEvent(GAME_CHANGED, { detail: message.game }));
  }

  function close() {
    lifetime.abort();
    drop();
  }

  const { signal } = lifetime;
  window.addEventListener("online", connect, { signal });
  window.addEventListener("offline", retry, { signal });
  window.addEventListener(PLAYER_CHANGED, connect, { signal });
  window.addEventListener("pagehide", drop, { signal });
  window.addEventListener("pageshow", (event) => event.persisted && connect(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || ping(), { signal });
  connect();
  return { close };
}
