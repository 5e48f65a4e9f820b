import { find, pageData } from "../lib/dom.js";
import { MY_GAMES_CHANGED } from "../waiting-games.js";
import { showGames } from "./game-list.js";
import { hasLeft } from "./game-standing.js";

/** @import { GameSummary, MyGames } from "../lib/types.js" */

const REFRESH_MS = 30_000;
/** @type {MyGames} */
let mine = pageData("my-games");

/** @param {GameSummary} game */
function section(game) {
  if (game.waits_for_you) return "yours";
  if (hasLeft(game)) return "left";
  return game.status === "waiting" || game.status === "playing" ? "theirs" : "over";
}

function show() {
  for (const id of ["yours", "theirs", "left", "over"]) {
    const games = mine.games.filter((game) => section(game) === id);
    showGames(id, games, { told: true });
  }
  find("#no-games").hidden = mine.games.length > 0;
  const anyOver = mine.games.some((game) => section(game) === "over");
  document.querySelector("#all-results")?.toggleAttribute("hidden", !anyOver);
}

window.addEventListener(MY_GAMES_CHANGED, (event) => {
  mine = /** @type {CustomEvent} */ (event).detail;
  show();
});
// The rows say how long is left, which changes with no news from the server.
setInterval(show, REFRESH_MS);
show();
