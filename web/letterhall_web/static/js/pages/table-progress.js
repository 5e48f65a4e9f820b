// What a waiting table offers its viewer, and what it waits for.

import { isolate } from "../lib/dom.js";
import { say, sayCounted } from "../lib/sentences.js";
import { currentPlayer } from "../lib/session.js";
import { allOf, nameOf } from "../lib/wording.js";

/** @import { GameView } from "../lib/types.js" */

/** @param {GameView} table */
export function isInvited({ seats }) {
  const player = currentPlayer();
  // The last release's game service gives only a name, and invites only accounts.
  return seats.some(({ invited, invited_id }) =>
    invited_id ? invited_id === player?.id : player?.registered && invited === player.name,
  );
}

/** How many seats are open, and kept for nobody. @param {GameView} table */
function freeSeats({ seats }) {
  return seats.filter(({ kind, invited }) => kind === "open" && !invited).length;
}

/** @param {GameView} table */
export function hasFreeSeat(table) {
  return freeSeats(table) > 0;
}

/** Those for whom seats are kept, in words, or "". @param {GameView} table */
export function invitees({ seats }) {
  return allOf(seats.flatMap(({ invited }) => (invited ? [isolate(invited)] : [])));
}

/** @param {GameView} table */
export function isReady({ you, seats }) {
  return you !== null && seats[you].ready;
}

/** Whoever leaves a rematch's table closes it. @param {GameView} table */
export function leaveLabel(table) {
  if (table.tournament) return say("Forfeit the game");
  if (!table.is_rematch) return say("Leave");
  return isReady(table) ? say("Call it off") : say("Decline");
}

/** @param {GameView} table */
function progressForOnlooker(table) {
  if (table.is_rematch) return say("A rematch is for those who played. Stay to watch the game.");
  if (isInvited(table)) return say("A seat is kept for you.");
  const free = freeSeats(table);
  if (free) return sayCounted("{count} seat is free.", "{count} seats are free.", free);
  if (invitees(table)) return say("Waiting for {names} to sit down.", { names: invitees(table) });
  return say("The table is full. Stay to watch the game.");
}

/** @param {GameView} table */
export function progress(table) {
  if (table.you === null) return progressForOnlooker(table);
  const open = table.seats.filter((seat) => seat.kind === "open").length;
  if (open) {
    const wait = sayCounted(
      "Waiting for {count} more player.",
      "Waiting for {count} more players.",
      open,
    );
    const advice = isReady(table)
      ? say("Play begins when all are ready.")
      : say("You can press Start now.");
    return `${wait} ${advice}`;
  }
  if (table.is_rematch && !isReady(table))
    return say("A rematch is on offer. Press Start to play.");
  if (!isReady(table)) return say("Everyone is here. Press Start when you are ready.");
  const unready = table.seats.filter((seat) => !seat.ready).map((seat) => isolate(nameOf(seat)));
  return say("Waiting for {names} to press Start.", { names: allOf(unready) });
}
