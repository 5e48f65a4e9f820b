// How a game in a list stands, in a few words.

import { say, sayCounted } from "../lib/sentences.js";
import { roughly, signed } from "../lib/wording.js";

/** @import { GameSummary } from "../lib/types.js" */

const PLACES = [say("1st"), say("2nd"), say("3rd"), say("4th"), say("5th"), say("6th")];

/** The others play on without the viewer. @param {GameSummary} game */
export function hasLeft({ status, you, seats, waits_for_you }) {
  return status === "playing" && you !== null && Boolean(seats[you].left) && !waits_for_you;
}

/** @param {GameSummary} game @param {number | null} subject */
function result({ seats }, subject) {
  if (subject === null) return say("Finished");
  const { place, rating_change } = seats[subject];
  const shared = seats.filter((seat) => seat.place === place).length > 1;
  const lost = seats.length === 2 ? say("Lost") : PLACES[(place ?? 1) - 1];
  const outcome = place === 1 ? (shared ? say("Tied") : say("Won")) : lost;
  return rating_change === null ? outcome : `${outcome} ${signed(rating_change)}`;
}

/** @param {GameSummary} game @param {number | null} subject */
export function state(game, subject) {
  if (game.status === "abandoned") return say("Abandoned");
  if (game.status === "finished") return result(game, subject);
  if (hasLeft(game)) return say("You left");
  if (game.status === "playing") {
    if (game.you === null) return say("Watch");
    return game.waits_for_you ? say("Your turn") : say("Their turn");
  }
  if (game.invited) return say("Invited");
  if (game.waits_for_you) return say("Press Start");
  const open = game.seats.filter((seat) => seat.kind === "open");
  const free = open.filter((seat) => !seat.invited).length;
  if (game.you === null && free === 1) return say("Join");
  if (free) return sayCounted("{count} seat open", "{count} seats open", free);
  return open.length
    ? sayCounted("{count} seat kept", "{count} seats kept", open.length)
    : say("Starting");
}

/** @param {GameSummary} game */
export function when(game) {
  const now = Date.now();
  if (game.status === "playing" && game.deadline_at_ms && !hasLeft(game)) {
    return say("{time} left", { time: roughly(game.deadline_at_ms - now) });
  }
  const age = now - game.updated_at_ms;
  return age < 60_000 ? say("just now") : say("{time} ago", { time: roughly(age) });
}
