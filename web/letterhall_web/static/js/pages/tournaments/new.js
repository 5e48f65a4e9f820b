// The form for a tournament. Only its name must be typed.

import { api, requestId } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { duration } from "../../lib/wording.js";
import { catalogue } from "../catalogue.js";
import { leaveFor, onSubmit, refusal } from "../forms.js";
import { mountOptionsForm } from "../options-form.js";
import { showSummary } from "../table-summary.js";
import { recurrence } from "./wording.js";

/** @import { Clock, Rules } from "../../lib/types.js" */

const MAX_ROUNDS = 50;
const YEAR_MS = 365 * 86_400_000;
/** @type {Record<string, Clock>} */
const PACES = {
  quick: { bank_seconds: 480, increment_seconds: 5 },
  club: { bank_seconds: 1200, increment_seconds: 5 },
  days: { turn_seconds: 86_400 },
};

const form = find("#new-tournament", HTMLFormElement);
/** A group of radio buttons has a `value` too. @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const rules = () => /** @type {Rules} */ (field("rules").value);
const options = mountOptionsForm(form, rules());
const time_zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
/** Asking again after a lost reply makes no second tournament. */
let request_id = requestId();

/** @param {string} name the field at fault @param {string} message */
function fault(name, message) {
  field(name).ariaInvalid = "true";
  field(name).focus();
  return refusal(message);
}

/** @param {string} [text] */
function readRounds(text = "") {
  if (!text.trim()) return undefined;
  const rounds = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  if (rounds >= 1 && rounds <= MAX_ROUNDS) return rounds;
  const message = say("The number of rounds must be from 1 to {most}, or left empty.", {
    most: MAX_ROUNDS,
  });
  throw fault("event_rounds", message);
}

/** A date that is unfinished, or is not in the calendar, reads as "". @param {string} [text] */
function readStart(text) {
  if (text === undefined) return undefined;
  if (!text) throw fault("starts_at", say("Give the whole date and time of the start."));
  const ahead = new Date(text).getTime() - Date.now();
  if (ahead <= 0) throw fault("starts_at", say("That date and time have passed."));
  if (!(ahead <= YEAR_MS)) throw fault("starts_at", say("The start must be within a year."));
  return text;
}

/** Eight in the evening, today if that is still to come. */
function nextEvening() {
  const now = new Date();
  const day = now.getDate() + (now.getHours() < 20 ? 0 : 1);
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), day, 20)).toISOString().slice(0, 16);
}

/** @param {string} name @param {(value: number) => string} words */
function labelChoices(name, words) {
  for (const option of find(`[name=${name}]`, HTMLSelectElement).options) {
    if (option.value) option.text = words(Number(option.value));
  }
}

function applyPace() {
  options.write({ ...options.read(), clock: PACES[field("pace").value] });
}

/** A clock that was set by hand may be none of the paces. */
function draw() {
  const chosen = options.read();
  for (const radio of form.querySelectorAll("input[name=pace]")) {
    const input = /** @type {HTMLInputElement} */ (radio);
    input.checked = JSON.stringify(PACES[input.value]) === JSON.stringify(chosen.clock);
  }
  showSummary(catalogue[rules()], chosen, false);
}

form.addEventListener("input", ({ target }) => {
  const name = target instanceof HTMLInputElement ? target.name : "";
  if (target instanceof Element) target.ariaInvalid = null;
  if (name === "rules") options.setRules(rules());
  else if (name === "pace") applyPace();
  request_id = requestId();
  draw();
});

// The browser can only point at a faulty field that is on show.
form.addEventListener("invalid", () => find("#more-options").setAttribute("open", ""), true);

onSubmit("#new-tournament", async (fields) => {
  const name = fields.name.trim();
  if (!name) throw fault("name", say("Give the tournament a name."));
  const tournament = {
    name,
    rules: rules(),
    format: fields.format,
    rounds: readRounds(fields.event_rounds),
    starts_at: readStart(fields.starts_at),
    time_zone,
    twice: "twice" in fields,
    king_of_the_hill: "king_of_the_hill" in fields,
    by_hand: "by_hand" in fields,
    start_seconds: Number(fields.start_seconds) || undefined,
    request_id,
  };
  const faulty = form.querySelector(".table-options input:invalid");
  if (faulty instanceof HTMLInputElement) return faulty.reportValidity();
  const request = { ...tournament, options: options.readChecked() };
  const every_days = Number(fields.every_days);
  const { id } = every_days
    ? (await api("POST", "/series", { ...request, every_days })).events[0]
    : await api("POST", "/tournaments", request);
  await leaveFor(`/tournaments/${id}`);
});

labelChoices("every_days", recurrence);
labelChoices("start_seconds", duration);
find("#time-zone").textContent = time_zone;
field("starts_at").value = nextEvening();
applyPace();
draw();
