import { pageData } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { showGames } from "./game-list.js";

/** @import { GameSummary } from "../lib/types.js" */

/** @param {{tables: GameSummary[], games: GameSummary[]}} lobby */
function show({ tables, games }) {
  showGames("tables", tables);
  showGames("games", games);
}

show(pageData("lobby"));
live("/lobby/live", { onMessage: (message) => show(message.lobby) });
