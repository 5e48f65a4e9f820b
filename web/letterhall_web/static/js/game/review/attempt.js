// Trying a turn again, in a review or in practice: the buttons, and what is said of a try.

import { ApiError } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { onPress, setButton } from "../play/controls.js";
import { write } from "../play/seats.js";
import { describeVerdict, moveName } from "./wording.js";

/** @import { Surface } from "../board/surface.js" */
/** @import { Status } from "../play/status.js" */
/** @import { Action, GameView, TurnAnalysis } from "../../lib/types.js" */

/** A smaller gain in accuracy than this is the search's noise. */
const NOISE = 2;

/** @param {{ surface: Surface, check: (action?: Action) => unknown, draftChanged: () => void }} page */
export function wireAttempts(page) {
  onPress({
    pass: () => page.check({ type: "pass" }),
    "take-over": () => page.check({ type: "take_over" }),
    play: () => page.check(),
    swap: async () => {
      const letters = await page.surface.chooseSwap?.();
      if (letters) page.check({ type: "swap", letters });
    },
    shuffle: () => page.surface.shuffle?.(),
    recall: () => {
      page.surface.propose(null);
      page.draftChanged();
    },
  });
}

/**
 * @param {Surface} surface
 * @param {GameView} view
 * @param {boolean} isTrying
 */
export function drawAttemptButtons(surface, view, isTrying) {
  const proposal = surface.proposal();
  find("main").classList.toggle("has-draft", proposal !== null);
  for (const id of ["answer", "shuffle", "recall", "pass"]) setButton(id, isTrying);
  setButton("take-over", isTrying && Boolean(view.may_take_over));
  setButton("swap", isTrying && Boolean(view.swap_limit));
  setButton("play", isTrying, Boolean(proposal?.playable));
  write(find("#gain"), proposal?.gain ?? "");
}

/**
 * Has a move weighed, and gives what to say of it.
 * @param {Surface} surface
 * @param {Action | undefined} action By default, the draft.
 * @param {(action: Action) => Promise<Partial<Status>>} weigh
 * @returns {Promise<Partial<Status>>}
 */
export async function attempt(surface, action, weigh) {
  const proposal = surface.proposal();
  if (!action && !proposal?.playable) {
    return { detail: proposal?.summary ?? say("Make a word first."), tone: "trouble" };
  }
  try {
    return await weigh(action ?? /** @type {Action} */ (proposal?.action));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { detail: error.message, tone: error.code === "not_a_word" ? "no-word" : "trouble" };
  }
}

/**
 * @param {TurnAnalysis} tried
 * @param {TurnAnalysis | null} original
 * @param {boolean} isSolved
 * @returns {Status}
 */
export function describeAttempt(tried, original, isSolved) {
  const [name, verdict] = [moveName(tried.played), describeVerdict(tried)];
  if (isSolved) {
    const detail = tried.verdict === "best" ? say("Nothing beats {name}.", { name }) : verdict;
    return { headline: say("Solved!"), detail, tone: "won" };
  }
  const isBetter = tried.accuracy > (original?.accuracy ?? 100) + NOISE;
  return {
    headline: isBetter ? say("Better, but there is more") : say("No better than before"),
    detail: say("{verdict}. Keep looking.", { verdict }),
    tone: "",
  };
}
