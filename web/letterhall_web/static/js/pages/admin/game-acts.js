// A list of games, each with what an administrator can do to it.

import { api } from "../../lib/api.js";
import { confirmDialog } from "../../lib/dialog.js";
import { el, fill, find, pageData } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { whileBusy } from "../forms.js";
import { gameRow } from "../game-list.js";

/** @import { GameSummary } from "../../lib/types.js" */

const ACTS = {
  close: { path: "end", action: say("Close table"), title: say("Close this table?"), body: null },
  end: {
    path: "end",
    action: say("End game"),
    title: say("End this game?"),
    body: say("The scores as they stand decide it."),
  },
  void: {
    path: "void",
    action: say("Void game"),
    title: say("Void this game?"),
    body: say("Nobody wins, and it is taken out of ratings and records. This cannot be undone."),
  },
};
/** @type {Record<GameSummary["status"], (keyof typeof ACTS)[]>} */
const OFFERED = { waiting: ["close"], playing: ["end", "void"], finished: ["void"], abandoned: [] };

/** Asks first, and says whether it was done. @param {keyof typeof ACTS} act @param {string} gameId */
export async function actOnGame(act, gameId) {
  const { path, ...question } = ACTS[act];
  if (!(await confirmDialog({ ...question, danger: true }))) return false;
  await api("POST", `/admin/games/${gameId}/${path}`);
  return true;
}

/** @param {GameSummary} game */
function row(game) {
  const item = gameRow(game);
  const buttons = OFFERED[game.status].map((act) => {
    const onclick = () =>
      whileBusy(button, async () => (await actOnGame(act, game.id)) && location.reload());
    /** @type {HTMLElement} */
    const button = el("button", { class: "button small", onclick }, ACTS[act].action);
    return button;
  });
  if (buttons.length > 0) item.append(el("div", { class: "actions game-acts" }, ...buttons));
  return item;
}

/** @type {GameSummary[]} */
const games = pageData("listed-games");
fill(find("#games .rows"), ...games.map(row));
find("#games").classList.toggle("is-empty", games.length === 0);
