// Reads and writes the fields of templates/table_options.html.

import { fill, find } from "../lib/dom.js";
import { say } from "../lib/sentences.js";
import { duration } from "../lib/wording.js";
import { boardPreview } from "./board-preview.js";
import { catalogue } from "./catalogue.js";
import { refusal } from "./forms.js";
import { mountShapeEditor } from "./shape-editor.js";

/** @import { Clock, Options, Rules } from "../lib/types.js" */

const UNIT_SECONDS = [86_400, 3600, 60, 1];

/** @param {HTMLFormElement} form @param {Rules} rules */
export function mountOptionsForm(form, rules) {
  const editor = mountShapeEditor(find("#shape-editor"));
  const limits = find(".table-options", HTMLElement, form).dataset;
  /** A group of radio buttons has a `value` too. @param {string} name */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

  for (const slot of form.querySelectorAll("[data-preview]")) {
    const [name, board] = /** @type {[Rules, string]} */ (
      `${slot.getAttribute("data-preview")}`.split(" ")
    );
    fill(slot, boardPreview(catalogue[name], board));
  }

  /** @param {string} name */
  function readSeconds(name) {
    return Math.round(Number(field(name).value) * Number(field(`${name}_unit`).value));
  }

  /** @param {string} name @param {number} seconds */
  function writeSeconds(name, seconds) {
    const unit = UNIT_SECONDS.find((size) => seconds % size === 0) ?? 1;
    field(name).value = `${seconds / unit}`;
    field(`${name}_unit`).value = `${unit}`;
  }

  /** @returns {Clock | null} */
  function readClock() {
    if (field("clock").value === "none") return null;
    if (field("clock").value === "turn") return { turn_seconds: readSeconds("turn") };
    const increment_seconds = Number(field("increment").value);
    const bank = { bank_seconds: readSeconds("bank"), increment_seconds };
    const overtime_seconds = Math.round(Number(field("overtime").value) * 60);
    return overtime_seconds && rules !== "letterpress" ? { ...bank, overtime_seconds } : bank;
  }

  /** The modes in which a bad word loses its turn are one choice, with a second for the rest. */
  function readChallenge() {
    const { value } = field(field("challenge").value === "strict" ? "mistake" : "challenge");
    return /** @type {Options["challenge"]} */ (value);
  }

  /** @returns {Options} */
  function read() {
    const board = field(`${rules}_board`)?.value ?? null;
    const press = rules === "letterpress";
    return {
      words: field("words").value,
      challenge: readChallenge(),
      rated: field("rated").checked,
      listed: field("listed").checked,
      clock: readClock(),
      board: board === "drawn" ? editor.read() : board,
      letters: press ? /** @type {Options["letters"]} */ (field("letters").value) : null,
      repeats: press ? /** @type {Options["repeats"]} */ (field("repeats").value) : null,
      rounds: press && field("ending").value === "rounds" ? Number(field("rounds").value) : null,
      fair_start: (press && field("fair_start").checked) || null,
    };
  }

  /** A time's field cannot hold its own limits, which depend on the unit. @param {Clock | null} clock */
  function clockFault(clock) {
    const [shortest, longest] = `${limits.clockSeconds}`.split(" ").map(Number);
    const seconds = clock?.turn_seconds ?? clock?.bank_seconds ?? shortest;
    if (seconds >= shortest && seconds <= longest) return "";
    const range = { shortest: duration(shortest), longest: duration(longest) };
    return field("clock").value === "turn"
      ? say("The time for a turn must be from {shortest} to {longest}.", range)
      : say("The time for each player must be from {shortest} to {longest}.", range);
  }

  /** As `read`, but refuses in the form's own words what the API would refuse in its. */
  function readChecked() {
    const options = read();
    const fault = (Array.isArray(options.board) && editor.fault()) || clockFault(options.clock);
    if (fault) throw refusal(fault);
    return options;
  }

  /** How many sets of tiles a Letterpress board of the chosen size is dealt from. */
  function sets() {
    const board = field("letterpress_board").value;
    const rows = board === "drawn" ? editor.read() : catalogue.letterpress.boards[board];
    return rows.join("").replaceAll("#", "").length > Number(limits.tilesServedByOneSet) ? 2 : 1;
  }

  /** @param {Options} options */
  function write({ board, clock, rounds, challenge, fair_start, ...plain }) {
    const losesTurn = challenge !== "off" && challenge !== "friendly";
    field("challenge").value = losesTurn ? "strict" : challenge;
    field("mistake").value = losesTurn ? challenge : "strict";
    field("overtime").value = `${(clock?.overtime_seconds ?? 0) / 60}`;
    field("ending").value = "full";
    field("clock").value = "none";
    if (rules === "letterpress") field("fair_start").checked = Boolean(fair_start);
    for (const [name, value] of Object.entries(plain)) {
      if (typeof value === "boolean") field(name).checked = value;
      else if (value) field(name).value = value;
    }
    if (Array.isArray(board)) editor.write(board);
    // A game with only one board has no such field.
    const boards = field(`${rules}_board`);
    if (board && boards) boards.value = Array.isArray(board) ? "drawn" : board;
    if (rounds) {
      field("ending").value = "rounds";
      field("rounds").value = `${rounds}`;
    }
    if (clock?.turn_seconds) {
      field("clock").value = "turn";
      writeSeconds("turn", clock.turn_seconds);
    } else if (clock?.bank_seconds) {
      field("clock").value = "bank";
      writeSeconds("bank", clock.bank_seconds);
      field("increment").value = `${clock.increment_seconds ?? 0}`;
    }
    showWhatApplies();
  }

  /** A part marked data-when="NAME=VALUE" shows only while that holds. */
  function showWhatApplies() {
    /** @type {Record<string, string>} */
    const derived = {
      rules,
      kind: rules === "letterpress" ? rules : "crossword",
      sets: `${sets()}`,
    };
    for (const part of form.querySelectorAll("[data-when]")) {
      const [name, value] = part.getAttribute("data-when")?.split("=") ?? [];
      const applies = (derived[name] ?? field(name).value) === value;
      part.toggleAttribute("hidden", !applies);
      // A hidden field that is out of range must not hold up the form.
      if (part instanceof HTMLFieldSetElement) part.disabled = !applies;
      if (part instanceof HTMLOptionElement) {
        part.disabled = !applies;
        if (!applies) part.selected = false;
      }
    }
  }

  form.addEventListener("input", showWhatApplies);
  showWhatApplies();
  return {
    read,
    readChecked,
    write,
    /** @param {Rules} next */
    setRules(next) {
      rules = next;
      showWhatApplies();
    },
  };
}
