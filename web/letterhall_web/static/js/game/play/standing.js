// What the viewer may do in a game as it stands.

/** @import { GameView } from "../../lib/types.js" */

/** @param {GameView} view */
export function isOver({ status }) {
  return status === "finished" || status === "abandoned";
}

/** @param {GameView} view */
export function isPlaying(view) {
  return !isOver(view) && view.your_seats.some((seat) => !view.seats[seat].left);
}

/**
 * Whether several people play on this device, and each has a rack to keep from the others.
 * @param {GameView} view
 */
export function hidesRacks({ your_seats, rack }) {
  return your_seats.length > 1 && typeof rack === "string";
}

/** @param {GameView} view */
export function isYourTurn(view) {
  return view.to_move !== null && view.your_seats.includes(view.to_move);
}

/**
 * The viewer's seats that may still challenge the last move.
 * @param {GameView} view
 */
export function challengers({ open_challenge, your_seats }) {
  return open_challenge?.undecided.filter((seat) => your_seats.includes(seat)) ?? [];
}

/**
 * Whether the game waits for the viewer to accept its final move, or challenge it.
 * @param {GameView} view
 */
export function mustAnswer(view) {
  return Boolean(view.open_challenge?.final) && challengers(view).length > 0;
}

/**
 * Whether the next player is held up for a moment, in case the viewer wants to challenge.
 * @param {GameView} view
 * @param {number} now The server's time.
 */
export function mayWaive(view, now) {
  const isHeld = (view.open_challenge?.held_until_ms ?? 0) > now;
  return isHeld && challengers(view).length > 0 && !isYourTurn(view);
}

/** @param {GameView} view */
export function hasHints({ options, seats, you }) {
  const againstComputer = seats.every(({ level }, seat) => level !== null || seat === you);
  return againstComputer && !options.rated;
}

/** @param {GameView} view */
export function hasWon({ seats, your_seats }) {
  const winners = seats.filter(({ place }) => place === 1);
  return winners.length < seats.length && your_seats.some((seat) => seats[seat].place === 1);
}
