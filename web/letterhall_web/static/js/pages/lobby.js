import { pageData } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { currentPlayer } from "../lib/session.js";
import { describeOptions } from "../lib/wording.js";
import { catalogue } from "./catalogue.js";
import { leaveFor, onPress } from "./forms.js";
import { showGames } from "./game-list.js";
import { pair } from "./open-table.js";
import { mountWordListChoice } from "./word-list-choice.js";

/** @import { GameSummary, Rules } from "../lib/types.js" */
/** @typedef {{tables: GameSummary[], games: GameSummary[]}} Lobby */

/** @type {Lobby} */
let lobby = pageData("lobby");
const wordList = mountWordListChoice();

/** What a pairing button asks for, and the open tables that offer it. @param {Element} button */
function pairing(button) {
  const rules = /** @type {Rules} */ (button.getAttribute("data-rules"));
  const { presets, rated } = catalogue[rules];
  const kind = [...presets, rated][Number(button.getAttribute("data-preset"))];
  const preset = { ...kind, options: { ...kind.options, words: wordList.value } };
  const tables = lobby.tables.filter(
    (table) =>
      table.rules === rules &&
      table.seats.length === preset.seats &&
      table.seats.every((seat) => seat.kind === "open" || seat.kind === "person") &&
      table.seats.some((seat) => seat.kind === "open" && !seat.invited) &&
      `${describeOptions(table.options)}` === `${describeOptions(preset.options)}`,
  );
  return { rules, preset, tables };
}

function show() {
  showGames("tables", lobby.tables);
  showGames("games", lobby.games);
  for (const button of document.querySelectorAll("[data-preset]")) {
    const wanted = pairing(button).tables.some((table) => table.you === null);
    button.classList.toggle("is-wanted", wanted);
  }
}

onPress("[data-preset]", (button) => {
  const { rules, preset } = pairing(button);
  const { seats, options } = preset;
  if (options.rated && !currentPlayer()?.registered) return leaveFor("/register?next=/lobby");
  return pair({ rules, seats, options });
});

wordList.addEventListener("change", show);
show();
live("/lobby/live", {
  onMessage(message) {
    lobby = message.lobby;
    show();
  },
});
