// Clocks as the page shows them. The server alone judges time.

import { say } from "../../lib/sentences.js";

/** @import { GameView } from "../../lib/types.js" */

/**
 * @param {GameView} view
 * @param {number} seat
 * @param {number} now The server's time.
 */
export function timeLeft({ seats, to_move, deadline_at_ms }, seat, now) {
  const { clock_ms } = seats[seat];
  if (clock_ms === null || seat !== to_move || deadline_at_ms === null) return clock_ms;
  // While others may challenge, the deadline lies further off and the clock stands still.
  return Math.max(0, Math.min(clock_ms, deadline_at_ms - now));
}

/**
 * Such as "0:42", "3h 05m" or "2d 4h".
 * @param {number} ms
 */
export function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  const padded = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  if (days > 0) return say("{days}d {hours}h", { days, hours: hours % 24 });
  if (hours > 0) return say("{hours}h {minutes}m", { hours, minutes: padded(minutes) });
  return `${minutes}:${padded(seconds)}`;
}
