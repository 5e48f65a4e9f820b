// The card that says whose turn it is, and the one thing most worth knowing now.

import { find } from "../../lib/dom.js";
import { plural, roughly } from "../../lib/wording.js";
import { isCrossword } from "../games.js";
import { write } from "./seats.js";
import { challengers, hasWon, isOver, isPlaying, isYourTurn } from "./standing.js";
import { describeEnding, describeEntry, describeResult, isYou, listed, nameOf } from "./wording.js";

/** @import { GameView } from "../../lib/types.js" */

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {string} detail
 * @property {string} tone Such as "yours" or "trouble", for the style sheet.
 */

const STALEMATE_WARNING_ROUNDS = 5;

/** @param {GameView} view */
export function headlineOf(view) {
  const { to_move, open_challenge } = view;
  if (isOver(view)) return describeResult(view);
  if (to_move === null) {
    if (challengers(view).length > 0) return "Accept or challenge";
    const names = open_challenge?.undecided.map((seat) => nameOf(view, seat)) ?? [];
    return `Waiting for ${listed(names)} to accept`;
  }
  if (isYou(view, to_move)) return "Your turn";
  const name = nameOf(view, to_move);
  return view.seats[to_move].level ? `${name} is thinking…` : `${name}’s turn`;
}

/**
 * @param {GameView} view
 * @param {number} now
 */
function detailOf(view, now) {
  const { open_challenge: open, history } = view;
  if (isOver(view)) return view.rematch_id ? "A rematch has been set up." : describeEnding(view);
  if (open?.final && open.accepted_at_ms) {
    return `${open.words[0]} ends the game in ${roughly(open.accepted_at_ms - now)}`;
  }
  const last = history.at(-1);
  // A challenge covers every word of the move, so all are named.
  if (last && open && open.words.length > 1) return `${listed(open.words)} for ${last.score}`;
  if (last) return describeEntry(view, last);
  if (!isPlaying(view)) return "You are watching.";
  if (!isYourTurn(view)) return "You can plan your move meanwhile.";
  return isCrossword(view) ? "Lay a word across the star." : "Spell a word with any tiles.";
}

/**
 * @param {GameView} view
 * @param {number} now The server's time.
 * @returns {Status}
 */
export function statusOf(view, now) {
  const waitsForYou = isYourTurn(view) || (view.to_move === null && challengers(view).length > 0);
  return {
    headline: headlineOf(view),
    detail: detailOf(view, now),
    tone: hasWon(view) ? "won" : waitsForYou ? "yours" : "",
  };
}

/**
 * What is left of the game: tiles in the bag, or rounds.
 * @param {GameView} view
 */
export function remainderOf(view) {
  const { bag, rounds_left, options } = view;
  if (isOver(view)) return "";
  if (isCrossword(view)) return `${bag} in bag`;
  if (rounds_left === null) return "";
  if (options.rounds) return `${plural(rounds_left, "round")} left`;
  const isNear = rounds_left <= STALEMATE_WARNING_ROUNDS;
  return isNear ? `Stalemate in ${plural(rounds_left, "round")}` : "";
}

/** @param {Status} status */
export function drawStatus({ headline, detail, tone }) {
  const card = find("#status");
  if (card.dataset.tone !== tone) card.dataset.tone = tone;
  write(find("#headline"), headline);
  write(find("#detail"), detail);
}
