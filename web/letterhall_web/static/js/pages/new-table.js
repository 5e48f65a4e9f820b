import { el, fill, find, icon, userText } from "../lib/dom.js";
import { capitalised } from "../lib/wording.js";
import { catalogue } from "./catalogue.js";
import { keepingFocus, onPress, onSubmit } from "./forms.js";
import { openTable } from "./open-table.js";
import { mountOptionsForm } from "./options-form.js";
import { captioned, describeOpponent, iconAvatar, pickOpponent } from "./seat-picker.js";
import { showSummary } from "./table-summary.js";

/** @import { Rules } from "../lib/types.js" */

const form = find("#new-table", HTMLFormElement);
/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
const game = () => catalogue[/** @type {Rules} */ (radios("rules").value)];
const options = mountOptionsForm(form, game().name);
const invited = form.dataset.invited;
let opponents = ["open"];
/** Seats that a preset added go again with it, unless the host has since arranged them. */
let seatsChosen = false;

/** @param {number} index */
async function changeOpponent(index) {
  const seat = { current: opponents[index], removable: opponents.length > 1 };
  const choice = await pickOpponent(game(), seat);
  if (choice === "none") opponents.splice(index, 1);
  else if (choice) opponents[index] = choice;
  seatsChosen ||= choice !== "" && opponents.length > 1;
  draw();
}

/** @param {string} opponent @param {number} index */
function seatRow(opponent, index) {
  const { face, title, detail } =
    invited && index === opponents.indexOf("open")
      ? { face: "person", title: userText(invited), detail: "They get your invitation." }
      : describeOpponent(game(), opponent);
  const button = el(
    "button",
    {
      type: "button",
      class: "row",
      "data-key": `seat-${index}`,
      onclick: () => changeOpponent(index),
    },
    ...captioned(iconAvatar(face, index + 1), title, detail),
    el("span", { class: "row-action" }, "Change", icon("right")),
  );
  return el("li", {}, button);
}

function draw() {
  keepingFocus(() => fill(find("#opponents"), ...opponents.map(seatRow)));
  find("#add-seat").hidden = opponents.length + 1 >= game().most_players;
  find("#summary-title").textContent = `${capitalised(game().name)} for ${opponents.length + 1}`;
  find("#create").textContent = opponents.includes("open") ? "Open the table" : "Start playing";
  showSummary(game(), options.read());
}

function applyPreset() {
  const preset = game().presets[Number(radios(`${game().name}_preset`).value)];
  const { listed, rated, words } = options.read();
  options.write({ ...preset.options, listed, rated, words });
  if (!seatsChosen) opponents = opponents.slice(0, 1);
  while (opponents.length + 1 < preset.seats) opponents.push(opponents[0]);
}

function changeGame() {
  options.setRules(game().name);
  opponents = opponents
    .slice(0, game().most_players - 1)
    .map((opponent) => (opponent === "local" && !game().shares_device ? "open" : opponent));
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
  else if (!["listed", "rated", "words"].includes(name)) leavePreset();
  draw();
});

// The browser can only point at a faulty field that is on show.
form.addEventListener("invalid", () => find("#more-options").setAttribute("open", ""), true);

onPress("#add-seat", async () => {
  const choice = await pickOpponent(game());
  if (!choice) return;
  opponents.push(choice);
  seatsChosen = true;
  draw();
  find(`[data-key=seat-${opponents.length - 1}]`).focus();
});

onSubmit("#new-table", () =>
  openTable({ rules: game().name, opponents, options: options.readChecked() }, { invite: invited }),
);

changeGame();
draw();
