// What a waiting table adds when it is a tournament's: the time to press Start, and a warning to
// whoever would leave.

import { countdown, setServerTime } from "../lib/countdown.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, find } from "../lib/dom.js";
import { say, sayWith } from "../lib/sentences.js";

/** @import { GameView } from "../lib/types.js" */

/** @param {GameView} table */
export function drawFixture({ tournament, now_ms }) {
  if (!tournament) return;
  setServerTime(now_ms);
  const time = countdown(tournament.start_by_ms);
  fill(find("#start-by"), ...sayWith("{time} to press Start", { time }));
}

/** @param {GameView} table */
export async function meansToLeave({ tournament }) {
  const title = say("Forfeit this game?");
  return !tournament || confirmDialog({ title, action: say("Forfeit the game"), danger: true });
}
