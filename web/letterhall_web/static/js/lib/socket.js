// A WebSocket that notices a dead link and heals itself. Each connection begins with the current
// state, so nothing is missed.

const PING_AFTER_MS = 10_000;
const ANSWER_WITHIN_MS = 10_000;
const LONGEST_RETRY_MS = 5000;

/**
 * @typedef {object} Owner
 * @property {() => string | null} path what follows /api/v1, or null while there is no need
 * @property {() => object} greeting
 * @property {(message: any) => void} onMessage
 * @property {(status: "online" | "offline") => void} onStatus
 * @property {() => void} onDropped no more will come of what was sent so far
 */

/** @param {Owner} owner */
export function healingSocket({ path, greeting, onMessage, onStatus, onDropped }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let failures = 0;
  let isLeft = false;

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
    onDropped();
  }

  function connect() {
    drop();
    if (isLeft || !path()) return;
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/v1${path()}`);
    socket.onopen = () => send(greeting());
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = retry;
    next(retry, ANSWER_WITHIN_MS);
  }

  function retry() {
    drop();
    if (!path()) return;
    // One quick retry goes unmentioned, since that is all that a deployment costs.
    if (failures > 0 || !navigator.onLine) onStatus("offline");
    const delay = Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++);
    next(connect, delay * (0.5 + Math.random() / 2));
  }

  /** Whatever is sent must be answered, or the link is taken for dead. @param {object} message */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return connect();
    socket.send(JSON.stringify(message));
    next(retry, ANSWER_WITHIN_MS);
  }

  const ping = () => send({ ping: 1 });

  /** @param {any} message */
  function receive(message) {
    const isTurnedAway = ["unavailable", "rate_limited"].includes(message.error?.code);
    if (isTurnedAway && !("request_id" in message)) return retry();
    failures = 0;
    // A pong that is not `live` comes from a web server that has lost the game service.
    if (!isTurnedAway) onStatus(message.live === false ? "offline" : "online");
    next(ping, PING_AFTER_MS);
    if (!("pong" in message)) onMessage(message);
  }

  window.addEventListener("online", connect);
  window.addEventListener("offline", retry);
  window.addEventListener("pagehide", () => {
    isLeft = true;
    drop();
  });
  window.addEventListener("pageshow", (event) => {
    isLeft = false;
    if (event.persisted) connect();
  });
  return { connect, send };
}
