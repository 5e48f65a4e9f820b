import { ApiError, api } from "../lib/api.js";
import { find, pageData } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { ensurePlayer } from "../lib/session.js";
import { describeOptions } from "../lib/wording.js";
import { catalogue } from "./catalogue.js";
import { onPress } from "./forms.js";
import { showGames } from "./game-list.js";
import { openTable } from "./open-table.js";

/** @import { GameSummary, Rules } from "../lib/types.js" */
/** @typedef {{tables: GameSummary[], games: GameSummary[]}} Lobby */

/** @type {Lobby} */
let lobby = pageData("lobby");

/** What a pairing button asks for, and the open tables that offer it. @param {Element} button */
function pairing(button) {
  const rules = /** @type {Rules} */ (button.getAttribute("data-rules"));
  const preset = catalogue[rules].presets[Number(button.getAttribute("data-preset"))];
  const tables = lobby.tables.filter(
    (table) =>
      table.rules === rules &&
      table.seats.length === preset.seats &&
      table.seats.every((seat) => seat.kind === "open" || seat.kind === "person") &&
      `${describeOptions(table.options)}` === `${describeOptions(preset.options)}`,
  );
  return { rules, preset, tables };
}

function show() {
  showGames("tables", lobby.tables);
  showGames("games", lobby.games);
  for (const button of document.querySelectorAll("[data-preset]")) {
    const { preset, tables } = pairing(button);
    const wanted = tables.some((table) => table.you === null);
    button.classList.toggle("is-wanted", wanted);
    find("small", HTMLElement, button).textContent = wanted ? "Someone is waiting" : preset.summary;
  }
}

/** False if another player was quicker, or the host has blocked this one. @param {string} id */
async function sitDown(id) {
  try {
    await api("POST", `/games/${id}/join`);
  } catch (error) {
    if (error instanceof ApiError && [403, 404, 409].includes(error.status)) return false;
    throw error;
  }
  await api("POST", `/games/${id}/start`);
  return true;
}

onPress("[data-preset]", async (button) => {
  const { rules, preset, tables } = pairing(button);
  await ensurePlayer();
  // Others' tables come before my own.
  const [table] = tables.toSorted((a, b) => Number(a.you !== null) - Number(b.you !== null));
  if (table && (await sitDown(table.id))) return location.assign(`/games/${table.id}`);
  const opponents = Array(preset.seats - 1).fill("open");
  const options = { ...preset.options, listed: true };
  await openTable({ rules, opponents, options }, { ready: true });
});

show();
live("/lobby/live", {
  onMessage(message) {
    lobby = message.lobby;
    show();
  },
});
