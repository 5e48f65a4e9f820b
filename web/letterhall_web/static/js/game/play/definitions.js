// What played words mean. The server defines only words that stand in this game.

import { ApiError, api } from "../../lib/api.js";
import { choose } from "../../lib/dialog.js";
import { el, fill } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";

/** @import { GameView } from "../../lib/types.js" */

/** @typedef {{ headword: string, part_of_speech: string, text: string, model_written: boolean }} Sense */

/** @type {Record<string, string>} */
const PARTS_OF_SPEECH = {
  noun: say("noun"),
  verb: say("verb"),
  adjective: say("adjective"),
  adverb: say("adverb"),
  pronoun: say("pronoun"),
  preposition: say("preposition"),
  conjunction: say("conjunction"),
  interjection: say("interjection"),
  determiner: say("determiner"),
};

/**
 * @param {string} word
 * @param {Sense} sense
 */
function senseItem(word, { headword, part_of_speech, text, model_written }) {
  const [base, part] = [headword.toUpperCase(), PARTS_OF_SPEECH[part_of_speech] ?? part_of_speech];
  const label = base === word ? part : say("{part}, form of {base}", { part, base });
  return el(
    "li",
    {},
    el("span", { class: "badge" }, label),
    ` ${text}`,
    model_written && el("small", { class: "soft" }, " ", say("(model-written)")),
  );
}

/**
 * @param {GameView} view
 * @param {string} word
 */
async function meaningOf({ id, open_challenge }, word) {
  if (open_challenge?.words.includes(word)) return say("No definition while it can be challenged.");
  try {
    /** @type {{ senses: Sense[], wiktionary_url: string | null }} */
    const { senses, wiktionary_url } = await api("GET", `/games/${id}/definitions/${word}`);
    if (senses.length === 0) {
      const link = el(
        "a",
        { href: wiktionary_url, target: "_blank", rel: "noreferrer" },
        say("Look it up in Wiktionary"),
      );
      return el(
        "p",
        {},
        say("Our dictionary has no definition of it."),
        " ",
        wiktionary_url && link,
      );
    }
    return el("ul", { class: "senses" }, ...senses.map((sense) => senseItem(word, sense)));
  } catch (error) {
    if (error instanceof ApiError) return error.message;
    throw error;
  }
}

/**
 * @param {GameView} view
 * @param {string[]} words
 */
export async function showDefinitions(view, words) {
  const body = el("div", { class: "definitions", "aria-live": "polite" }, say("Looking it up…"));
  choose({ title: words.join(" · "), body, choices: [{ label: say("Close"), value: "" }] });
  const meanings = await Promise.all(words.map((word) => meaningOf(view, word)));
  const sections = meanings.map((meaning, index) =>
    el("div", {}, words.length > 1 && el("h3", {}, words[index]), meaning),
  );
  fill(body, ...sections);
}
