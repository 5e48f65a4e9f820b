// A result to pass on. It tells how near each try came, and no letter, square or score.

import { find } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { gameTitle } from "../../lib/wording.js";
import { copy } from "../../pages/copy.js";
import { write } from "../play/seats.js";
import { pathOf } from "./wording.js";

/** @import { Puzzle } from "../../lib/types.js" */

const BLOCKS = 5;

/** @param {Puzzle} puzzle */
function resultText(puzzle) {
  const { rules, day, state, tries, max_tries, target } = puzzle;
  const rows = tries.map(({ points }) => {
    if (points >= target) return "🟩".repeat(BLOCKS);
    const filled = Math.floor((BLOCKS * points) / target);
    return "🟨".repeat(filled) + "⬜".repeat(BLOCKS - filled);
  });
  const result = `${state === "solved" ? tries.length : "✗"}/${max_tries}`;
  const link = location.origin + pathOf(puzzle, day);
  return [`${gameTitle(rules)} ${day} ${result}`, ...rows, link].join("\n");
}

/** By the device's own sheet if it has one, and else by the clipboard. @param {Puzzle} puzzle */
export async function shareResult(puzzle) {
  const field = find("#result-text", HTMLTextAreaElement);
  field.value = resultText(puzzle);
  field.rows = puzzle.tries.length + 3;
  find("#sharing").hidden = false;
  // Closing the share sheet rejects, and is no fault.
  if (navigator.share) return navigator.share({ text: field.value }).catch(() => {});
  const outcome = (await copy(field)) ? say("Copied") : say("Selected");
  write(find("#detail"), outcome);
  announce(outcome);
}
