import { find, pageData } from "../lib/dom.js";
import { MY_GAMES_CHANGED } from "../waiting-games.js";
import { onPress } from "./forms.js";
import { showGames } from "./game-list.js";
import { mountLevelPicker } from "./level-picker.js";
import { openTable } from "./open-table.js";
import { mountWordListChoice } from "./word-list-choice.js";

/** @import { MyGames, Rules } from "../lib/types.js" */

const MAX_GAMES_SHOWN = 3;
const chosenLevel = mountLevelPicker(find(".level-picker"));
const wordList = mountWordListChoice();

/** @param {MyGames} mine */
function showWaiting({ games }) {
  showGames("waiting", games.filter((game) => game.waits_for_you).slice(0, MAX_GAMES_SHOWN));
}

onPress("[data-opponent]", ({ dataset }) => {
  const opponent = dataset.opponent === "computer" ? chosenLevel() : "open";
  const rules = /** @type {Rules} */ (dataset.rules);
  return openTable({ rules, opponents: [opponent], options: { words: wordList.value } });
});

showWaiting(pageData("my-games"));
window.addEventListener(MY_GAMES_CHANGED, (event) => {
  showWaiting(/** @type {CustomEvent} */ (event).detail);
});
