// Offers notices in the first slow game that is played in this browser, and in no other.

import { ApiError } from "../../lib/api.js";
import { recalled, remember } from "../../lib/browser-memory.js";
import { find, pageData } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { clearNoticesOf, isBlocked, isOn, obstacle, turnOn } from "../../lib/push.js";
import { say } from "../../lib/sentences.js";

/** @import { GameView } from "../../lib/types.js" */

const MAX_QUICK_SECONDS = 3600;
/** The game in which the offer stands, or true once it has been answered. */
const OFFERED = "push-offered";

/** @type {GameView} */
const view = pageData("game-view");
const offer = find("#push-offer");

function isSlowGameWithOthers() {
  const { status, options, seats, your_seats } = view;
  const seconds = options.clock?.turn_seconds ?? options.clock?.bank_seconds ?? Infinity;
  const hasOthers = seats.some(({ kind }, seat) => kind === "person" && !your_seats.includes(seat));
  return status === "playing" && your_seats.length > 0 && hasOthers && seconds > MAX_QUICK_SECONDS;
}

function dismiss() {
  remember(OFFERED, true);
  offer.hidden = true;
}

/** @param {string} reason */
function explain(reason) {
  find("p", HTMLElement, offer).textContent = reason;
  find("#accept-push").hidden = true;
}

async function accept() {
  const button = find("#accept-push");
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    await turnOn();
    dismiss();
    toast(say("Notices are on. You can choose which on your account page."));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    remember(OFFERED, true);
    explain(error.message);
  }
}

// Whoever has blocked notices has answered already.
if (
  isSlowGameWithOthers() &&
  !isOn() &&
  !isBlocked() &&
  (recalled(OFFERED) ?? view.id) === view.id
) {
  remember(OFFERED, view.id);
  const reason = obstacle();
  if (reason) explain(reason);
  offer.hidden = false;
}
find("#accept-push").addEventListener("click", accept);
find("#decline-push").addEventListener("click", dismiss);

document.addEventListener("visibilitychange", () => clearNoticesOf(view.id));
clearNoticesOf(view.id);
