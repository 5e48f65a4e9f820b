// After a game against a matched computer: the step of the next one, if that is another.

import { api } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { write } from "./seats.js";
import { hasWon } from "./standing.js";

/** @import { GameView, GetStepsResponse } from "../../lib/types.js" */

/** It says nothing of a game that did not count, or that another has followed. @param {GameView} view */
export async function tellNextStep(view) {
  /** @type {GetStepsResponse} */
  const { steps } = await api("GET", "/me/steps");
  const own = steps.find(({ rules }) => rules === view.rules);
  const last = own?.history.at(-1);
  if (!own || last?.game_id !== view.id || last.step === own.step) return;
  const { step } = own;
  const sentence =
    step > last.step && hasWon(view)
      ? say("You move up! Your next matched game is at step {step}.", { step })
      : say("Your next matched game is at step {step}.", { step });
  write(find("#next-step"), sentence);
}
