// The time left until a moment on the server's clock, which a phone's own may differ from.

import { el } from "./dom.js";
import { roughly } from "./wording.js";

const HOUR_MS = 3_600_000;
const TICK_MS = 250;

let serverAheadMs = 0;

/** @param {number} nowMs the server's time, in a view that has just come */
export function setServerTime(nowMs) {
  serverAheadMs = nowMs - Date.now();
}

/** @param {number} untilMs */
export function msUntil(untilMs) {
  return Math.max(0, untilMs - Date.now() - serverAheadMs);
}

/** @param {number} untilMs */
function timeLeft(untilMs) {
  const ms = msUntil(untilMs);
  if (ms >= 2 * HOUR_MS) return roughly(ms);
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** An element that keeps itself up to date. @param {number} untilMs */
export function countdown(untilMs) {
  const attributes = { class: "countdown", role: "timer", "data-until": untilMs };
  return el("span", attributes, timeLeft(untilMs));
}

setInterval(() => {
  for (const timer of document.querySelectorAll("[data-until]")) {
    const text = timeLeft(Number(timer.getAttribute("data-until")));
    if (timer.textContent !== text) timer.textContent = text;
  }
}, TICK_MS);
