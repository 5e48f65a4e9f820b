// The card that says whose turn it is, and all that has happened since the viewer's last move.

import { find } from "../../lib/dom.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { roughly } from "../../lib/wording.js";
import { isCrossword } from "../games.js";
import { write } from "./seats.js";
import {
  hasWon,
  hidesRacks,
  isOver,
  isPlaying,
  isYourTurn,
  mayWaive,
  mustAnswer,
} from "./standing.js";
import { newsOf } from "./story.js";
import { nameOf } from "./wording.js";

/** @import { GameView } from "../../lib/types.js" */

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {string} detail
 * @property {string} [earlier] News from before the last move.
 * @property {string} tone Such as "yours" or "trouble", for the style sheet.
 */

const STALEMATE_WARNING_ROUNDS = 5;

/** @param {GameView} view */
export function describeRematch(view) {
  if (!view.rematch) return "";
  const { state, seat } = view.rematch;
  const [isYours, name] = [view.your_seats.includes(seat), nameOf(view, seat)];
  if (state === "begun") return say("The rematch has begun.");
  if (state === "declined") {
    return isYours ? say("You declined a rematch.") : say("{name} declined the rematch.", { name });
  }
  return isYours
    ? say("You have asked for a rematch.")
    : say("{name} asks for a rematch.", { name });
}

/**
 * With a fair start, what may become of the first word.
 * @param {GameView} view
 */
function describeFairStart(view) {
  const [opener, second] = [nameOf(view, 0), nameOf(view, 1)];
  if (view.may_take_over) {
    return isYourTurn(view)
      ? say("Play on, or take over that word and let {name} move next.", { name: opener })
      : say("{name} may take it over.", { name: second });
  }
  if (!view.options.fair_start || view.played?.length || view.seats[0].turns_taken) return "";
  if (isYourTurn(view)) {
    return say("{name} may take over your first word, so do not make it too good.", {
      name: second,
    });
  }
  return isPlaying(view) ? say("You may take over the first word, if you like it.") : "";
}

/**
 * What is still to come, which the story cannot tell.
 * @param {GameView} view
 * @param {number} now
 */
function outlookOf(view, now) {
  const open = view.open_challenge;
  if (isOver(view)) return "";
  if (open?.accepted_at_ms) {
    const time = roughly(open.accepted_at_ms - now);
    return say("Unless it is challenged, the game ends in {time}.", { time });
  }
  if (mayWaive(view, now)) {
    const name = nameOf(view, view.to_move ?? 0);
    return say("You may give up your right to challenge it, so that {name} need not wait.", {
      name,
    });
  }
  const fairStart = describeFairStart(view);
  if (fairStart || view.story.length > 0) return fairStart;
  if (!isPlaying(view)) return say("You are watching.");
  if (!isYourTurn(view)) return hidesRacks(view) ? "" : say("You can plan your move meanwhile.");
  return isCrossword(view)
    ? say("Lay a word across the star.")
    : say("Spell a word with any tiles.");
}

/**
 * @param {GameView} view
 * @param {number} now The server's time.
 * @returns {Status}
 */
export function statusOf(view, now) {
  const waitsForYou = isYourTurn(view) || mustAnswer(view);
  const { latest, earlier } = newsOf(view);
  return {
    headline: view.headline ?? "",
    detail: [describeRematch(view), ...latest, outlookOf(view, now)].filter(Boolean).join(" "),
    earlier: earlier.length > 0 ? say("Earlier: {news}", { news: earlier.join(" ") }) : "",
    tone: hasWon(view) ? "won" : waitsForYou ? "yours" : "",
  };
}

/**
 * Why an action has not gone in yet.
 * @param {string} reason An error's code.
 * @param {boolean} mayHaveArrived
 */
export function describeDelay(reason, mayHaveArrived) {
  if (reason === "too_soon") {
    return say("Your move goes in once the others have had their chance to challenge.");
  }
  return mayHaveArrived
    ? say("Your move has had no answer yet. It will be sent again until it does.")
    : say("Your move will be sent when you are back online.");
}

/** What a lost link means for the clocks. The page cannot tell whose end of it has failed. */
export function describeOutage() {
  return navigator.onLine
    ? say("The hall is not answering. Any time that it is down comes back to the clock.")
    : say("You are offline, and the clock is still running.");
}

/**
 * What is left of the game: tiles in the bag, or rounds.
 * @param {GameView} view
 */
export function remainderOf(view) {
  const { bag, rounds_left: rounds, options } = view;
  if (isOver(view)) return "";
  if (isCrossword(view)) return say("{count} in bag", { count: bag ?? 0 });
  if (typeof rounds !== "number") return "";
  if (options.rounds) return sayCounted("{count} round left", "{count} rounds left", rounds);
  if (rounds > STALEMATE_WARNING_ROUNDS) return "";
  return sayCounted("Stalemate in {count} round", "Stalemate in {count} rounds", rounds);
}

/**
 * @param {Status} status
 * @param {boolean} [keepsHeight] So that the board does not move while a word is being laid.
 */
export function drawStatus({ headline, detail, earlier = "", tone }, keepsHeight = false) {
  const [card, text] = [find("#status"), find("#detail")];
  if (card.dataset.tone !== tone) card.dataset.tone = tone;
  if (!keepsHeight) card.style.minHeight = "";
  else if (text.textContent !== detail) card.style.minHeight = `${card.offsetHeight}px`;
  write(find("#headline"), headline);
  write(text, detail);
  write(find("#earlier"), earlier);
}
