// Clocks as the page shows them. The server alone judges time.

import { say } from "../../lib/sentences.js";

/** @import { GameView } from "../../lib/types.js" */

/**
 * Below zero in overtime.
 * @param {GameView} view
 * @param {number} seat
 * @param {number} now The server's time.
 */
export function timeLeft({ seats, to_move, deadline_at_ms, options }, seat, now) {
  const { clock_ms } = seats[seat];
  if (clock_ms === null || seat !== to_move || deadline_at_ms === null) return clock_ms;
  const overtime = overtimeMs(options);
  // While others may challenge, the deadline lies further off and the clock stands still.
  return Math.max(0, Math.min(clock_ms + overtime, deadline_at_ms - now)) - overtime;
}

/** @param {GameView["options"]} options */
function overtimeMs({ clock }) {
  return (clock?.overtime_seconds ?? 0) * 1000;
}

/**
 * Such as "0:42", "−0:05", "3h 05m" or "2d 4h".
 * @param {number} ms
 * @returns {string}
 */
export function clockFace(ms) {
  if (ms < 0) return `−${clockFace(-ms)}`;
  const seconds = Math.ceil(ms / 1000);
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  const padded = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  if (days > 0) return say("{days}d {hours}h", { days, hours: hours % 24 });
  if (hours > 0) return say("{hours}h {minutes}m", { hours, minutes: padded(minutes) });
  return `${minutes}:${padded(seconds)}`;
}
