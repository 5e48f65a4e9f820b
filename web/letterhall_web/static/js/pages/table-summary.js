import { el, fill, find } from "../lib/dom.js";
import { say } from "../lib/sentences.js";
import { describeOptions } from "../lib/wording.js";
import { boardPreview } from "./board-preview.js";

/** @import { Options } from "../lib/types.js" */
/** @import { CatalogueEntry } from "./catalogue.js" */

/**
 * Shows a table's board and options in the page's summary card.
 * @param {CatalogueEntry} game
 * @param {Options} options
 * @param {boolean} [isOwnTable] a tournament's is never in the lobby
 */
export function showSummary(game, options, isOwnTable = true) {
  const phrases = describeOptions(options);
  if (isOwnTable) phrases.push(options.listed ? say("In the lobby") : say("By link only"));
  fill(find("#summary-board"), boardPreview(game, options.board));
  fill(find("#summary-options"), ...phrases.map((text) => el("li", { class: "badge" }, text)));
}
