import { el, fill, find, icon, pageData, userText } from "../lib/dom.js";
import { say } from "../lib/sentences.js";
import { gameTitle } from "../lib/wording.js";
import { catalogue } from "./catalogue.js";
import { keepingFocus, onPress, onSubmit } from "./forms.js";
import { openTable } from "./open-table.js";
import { mountOptionsForm } from "./options-form.js";
import { captioned, describeOpponent, iconAvatar, pickOpponent } from "./seat-picker.js";
import { showSummary } from "./table-summary.js";
import { mountWordListChoice } from "./word-list-choice.js";

/** @import { GameView, Options, Rules } from "../lib/types.js" */

const MAX_NAME_LENGTH = 50;
// Safari allows a page only so many changes to its history.
const REMEMBER_AFTER_MS = 300;

const form = find("#new-table", HTMLFormElement);
/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
const game = () => catalogue[/** @type {Rules} */ (radios("rules").value)];
const options = mountOptionsForm(form, game().name);
mountWordListChoice();
const { invited, invitedId } = form.dataset;
/** `name` is for someone on this device. @type {{opponent: string, name?: string}[]} */
let seats = [{ opponent: "open" }];
const opponents = () => seats.map((seat) => seat.opponent);
/** Seats that a preset added go again with it, unless the host has since arranged them. */
let seatsChosen = false;
let rememberTimer = 0;

/** @param {number} index */
async function changeOpponent(index) {
  const current = seats[index].opponent;
  const choice = await pickOpponent(game(), { current, removable: seats.length > 1 });
  if (choice === "none") seats.splice(index, 1);
  else if (choice && choice !== current) seats[index] = { opponent: choice };
  seatsChosen ||= choice !== "" && seats.length > 1;
  draw();
}

/** @param {number} index */
function nameField(index) {
  const seat = seats[index];
  /** @type {HTMLInputElement} */
  const input = el("input", {
    class: "input seat-name",
    value: seat.name,
    "aria-label": say("Name of player {number}", { number: index + 2 }),
    placeholder: say("Their name"),
    maxlength: MAX_NAME_LENGTH,
    dir: "auto",
    /** The form would redraw this field under the typist's fingers. @param {Event} event */
    oninput(event) {
      event.stopPropagation();
      seat.name = input.value;
    },
  });
  return input;
}

/** @param {string} opponent @param {number} index */
function seatRow(opponent, index) {
  const { face, title, detail } =
    invited && index === opponents().indexOf("open")
      ? { face: "person", title: userText(invited), detail: say("They get your invitation.") }
      : describeOpponent(opponent);
  const button = el(
    "button",
    {
      type: "button",
      class: "row",
      "data-key": `seat-${index}`,
      onclick: () => changeOpponent(index),
    },
    ...captioned(iconAvatar(face, index + 1), title, detail),
    el("span", { class: "row-action" }, say("Change"), icon("right")),
  );
  return el("li", {}, button, opponent === "local" && nameField(index));
}

function draw() {
  const count = seats.length + 1;
  keepingFocus(() => fill(find("#opponents"), ...opponents().map(seatRow)));
  find("#add-seat").hidden = count >= game().most_players;
  find("#summary-title").textContent = say("{game} for {count}", {
    game: gameTitle(game().name),
    count,
  });
  find("#create").textContent = opponents().includes("open")
    ? say("Open the table")
    : say("Start playing");
  document.querySelector("#own-name")?.toggleAttribute("hidden", !opponents().includes("local"));
  showSummary(game(), options.read());
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(remember, REMEMBER_AFTER_MS);
}

/** Back and Reload bring the form as it was left. */
function remember() {
  const preset = radios(`${game().name}_preset`).value;
  history.replaceState(
    { rules: game().name, preset, seats, seatsChosen, options: options.read() },
    "",
  );
}

/**
 * The form for a table like one that has closed. Of a rematch's people, only those who had said
 * yes get a seat.
 * @param {GameView} table
 */
function stateLike({ rules, options, seats, you, is_rematch }) {
  const others = seats
    .toSpliced(you ?? 0, 1)
    .filter(({ kind, ready }) => !is_rematch || kind !== "person" || ready)
    .map(({ kind, level, matched, name }) =>
      kind === "local"
        ? { opponent: kind, name: name ?? "" }
        : { opponent: matched ? "matched" : (level ?? "open") },
    );
  const chosen = others.length > 0 ? others : [{ opponent: "open" }];
  return { rules, options, preset: "", seats: chosen, seatsChosen: true };
}

/**
 * @param {{rules: Rules, options: Options, preset: string, seats: typeof seats, seatsChosen: boolean}} state
 */
function restore(state) {
  radios("rules").value = state.rules;
  options.setRules(state.rules);
  options.write(state.options);
  radios(`${state.rules}_preset`).value = state.preset;
  ({ seats, seatsChosen } = state);
  find("#more-options", HTMLDetailsElement).open = state.preset === "";
}

function applyPreset() {
  const preset = game().presets[Number(radios(`${game().name}_preset`).value)];
  const { listed, rated, words } = options.read();
  options.write({ ...preset.options, listed, rated, words });
  if (!seatsChosen) seats = seats.slice(0, 1);
  while (seats.length + 1 < preset.seats) seats.push({ opponent: seats[0].opponent });
}

function changeGame() {
  options.setRules(game().name);
  seats = seats.slice(0, game().most_players - 1);
  radios(`${game().name}_preset`).value = "0";
  applyPreset();
}

/** Options changed one by one are no longer the preset's. */
function leavePreset() {
  for (const radio of radios(`${game().name}_preset`)) radio.checked = false;
}

form.addEventListener("input", ({ target }) => {
  const name = target instanceof HTMLInputElement ? target.name : "";
  if (name === "rules") changeGame();
  else if (name.endsWith("_preset")) applyPreset();
  else if (!["listed", "rated", "words", "own_name"].includes(name)) leavePreset();
  draw();
});

// The browser can only point at a faulty field that is on show.
form.addEventListener("invalid", () => find("#more-options").setAttribute("open", ""), true);

onPress("#add-seat", async () => {
  const choice = await pickOpponent(game());
  if (!choice) return;
  seats.push({ opponent: choice });
  seatsChosen = true;
  draw();
  find(`[data-key=seat-${seats.length - 1}]`).focus();
});

onSubmit("#new-table", ({ own_name }) => {
  const names = seats
    .filter((seat) => seat.opponent === "local")
    .map(({ name = "" }) => name.trim());
  const table = { rules: game().name, opponents: opponents(), options: options.readChecked() };
  const whom = invitedId ? { invite_id: invitedId } : { invite: invited };
  const invitation = invited && table.opponents.includes("open") ? whom : {};
  remember();
  return openTable({ ...table, names, ...invitation }, names.length ? own_name?.trim() : undefined);
});

window.addEventListener("click", remember);
/** @type {GameView | null} */
const like = pageData("like");
if (history.state?.options) restore(history.state);
else if (like) restore(stateLike(like));
else changeGame();
draw();
