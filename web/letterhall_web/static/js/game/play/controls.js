// Which buttons show, and which can be pressed. One that cannot stays focusable and says why.

import { find } from "../../lib/dom.js";
import { write } from "./seats.js";
import {
  challengers,
  hasHints,
  isOver,
  isPlaying,
  isYourTurn,
  mayWaive,
  mustAnswer,
} from "./standing.js";
import { remainderOf } from "./status.js";

/** @import { GameView } from "../../lib/types.js" */
/** @import { Proposal } from "../board/surface.js" */

export function focusBoard() {
  find('#board [tabindex="0"]').focus({ preventScroll: true });
}

/**
 * Sets a button's state, if this game has that button.
 * @param {string} id
 * @param {boolean} shown
 */
export function setButton(id, shown, enabled = true) {
  const button = document.getElementById(id);
  // The focus would be lost with its button.
  if (!shown && button === document.activeElement) focusBoard();
  button?.toggleAttribute("hidden", !shown);
  const disabled = enabled ? null : "true";
  if (button && button.ariaDisabled !== disabled) button.ariaDisabled = disabled;
}

/**
 * @param {Record<string, () => unknown>} handlers By button id.
 */
export function onPress(handlers) {
  for (const [id, handler] of Object.entries(handlers)) {
    document.getElementById(id)?.addEventListener("click", handler);
  }
}

/** @param {GameView} view */
function isOwnOffer({ rematch, your_seats }) {
  return rematch !== null && your_seats.includes(rematch.seat);
}

/**
 * @param {GameView} view
 * @param {Proposal | null} proposal
 * @param {number} now The server's time.
 * @param {boolean} isCovered No move can be made with the rack out of sight.
 */
export function drawControls(view, proposal, now, isCovered) {
  const [playing, yourTurn, over] = [isPlaying(view), isYourTurn(view) && !isCovered, isOver(view)];
  const [accepts, waives] = [mustAnswer(view), mayWaive(view, now)];
  const isAsked = view.rematch?.state === "offered" && !isOwnOffer(view);
  find("main").classList.toggle("has-draft", proposal !== null);
  find("main").classList.toggle("is-onlooker", !playing);
  setButton("shuffle", playing, !isCovered);
  setButton("recall", playing, proposal !== null);
  setButton("swap", playing, yourTurn && Boolean(view.swap_limit));
  setButton("pass", playing, yourTurn);
  setButton("take-over", yourTurn && Boolean(view.may_take_over));
  setButton("hint", playing && hasHints(view), view.can_hint);
  setButton("play", playing && !accepts && !waives, yourTurn && Boolean(proposal?.playable));
  setButton("accept", accepts);
  setButton("waive", waives);
  setButton("challenge", playing, challengers(view).length > 0);
  setButton("claim", view.can_claim);
  setButton("resign", playing);
  setButton("scores", over);
  setButton("to-tournament", over);
  const canRepeat = over && !view.tournament && view.ending !== "banned";
  setButton("rematch", canRepeat && (view.you !== null || view.rematch_id !== null));
  setButton("agree", isAsked);
  setButton("decline", isAsked);
  setButton("review", view.status === "finished");
  setButton("download", view.status === "finished");
  write(find("#gain"), proposal?.gain ?? "");
  write(find("#remainder"), remainderOf(view));
}
