// Starts the page that sets up a position: what the games share, around each one's editor.

import { api } from "../../lib/api.js";
import { el, fill, find, pageData } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { leaveFor, onSubmit } from "../../pages/forms.js";
import { mountWordListChoice } from "../../pages/word-list-choice.js";
import { isCrossword } from "../games.js";
import { addressOf, queryOfSetup, setupFrom } from "./address.js";
import { CrosswordSetup } from "./crossword-setup.js";
import { LetterpressSetup } from "./letterpress-setup.js";

/** @import { GameView } from "../../lib/types.js" */

const MOST_POINTS = 9999;

/** @type {GameView} */
const empty = pageData("game-view");
const given = setupFrom(empty.rules, new URLSearchParams(location.search));
const words = mountWordListChoice();
const [players, mover, layout] = ["players", "seat", "layout"].map((name) =>
  find(`[name=${name}]`, HTMLSelectElement),
);
const editor = new (isCrossword(empty) ? CrosswordSetup : LetterpressSetup)(empty, given);
const scores = [...(given.scores ?? [])];

/** @param {number} seat To move, if there is such a seat. */
function drawPlayers(seat) {
  const names = Array.from({ length: Number(players.value) }, (_, index) =>
    say("Player {number}", { number: index + 1 }),
  );
  fill(
    mover,
    ...names.map((name, value) => el("option", { value, selected: value === seat }, name)),
  );
  if (editor instanceof LetterpressSetup) editor.seat(names);
  // In Letterpress the tiles are the score, unless the rounds are fixed.
  if (!isCrossword(empty) && !given.rounds_left) return;
  const fields = names.map((name, index) => {
    const range = { type: "number", min: -MOST_POINTS, max: MOST_POINTS };
    const input = el("input", { class: "input", ...range, value: scores[index] ?? 0 });
    input.addEventListener("input", () => {
      scores[index] = input.valueAsNumber || 0;
    });
    return el("label", { class: "field" }, say("Score of {name}", { name }), input);
  });
  fill(find("#scores"), ...fields);
}

function currentSetup() {
  const [count, seat] = [Number(players.value), Number(mover.value)];
  return {
    ...given,
    words: words.value,
    layout: layout.value,
    seat,
    scores: Array.from({ length: count }, (_, index) => scores[index] ?? 0),
    left: given.left?.filter((gone) => gone < count && gone !== seat),
    ...(count > 2 && { fair_start: false, first_seat: 0 }),
    ...editor.read(seat),
  };
}

players.value = String(scores.length);
players.value ||= players.options[0].value;
drawPlayers(given.seat ?? 0);
players.addEventListener("change", () => drawPlayers(Number(mover.value)));
// The server knows a list's tiles and a board's bonuses.
for (const select of [words, layout]) {
  select.addEventListener("change", () => location.replace(`?${queryOfSetup(currentSetup())}`));
}
onSubmit("#setup", async () => {
  const setup = currentSetup();
  await api("POST", "/analysis/position", { setup });
  history.replaceState(null, "", `?${queryOfSetup(setup)}`);
  await leaveFor(addressOf(empty.rules, { setup }));
});
