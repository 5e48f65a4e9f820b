import { api } from "../lib/api.js";
import { find, pageData } from "../lib/dom.js";
import { onPress } from "./forms.js";
import { gameRow } from "./game-list.js";
import "./names.js";

/** @import { GameSummary, Player } from "../lib/types.js" */
/** @typedef {{player: Player, games: GameSummary[], next_page: string | null}} Profile */

/** @type {Profile} */
let profile = pageData("profile");

function appendGames() {
  const rows = profile.games.map((game) => {
    const seat = game.seats.findIndex(({ player_id }) => player_id === profile.player.id);
    return gameRow(game, { subject: seat < 0 ? null : seat });
  });
  const list = find("#past .rows");
  list.append(...rows);
  find("#past").classList.toggle("is-empty", list.childElementCount === 0);
  find("#older").hidden = !profile.next_page;
  return rows;
}

onPress("#older", async () => {
  const page = encodeURIComponent(profile.next_page ?? "");
  profile = await api("GET", `/players/${profile.player.id}?page=${page}`);
  appendGames()[0]?.querySelector("a")?.focus();
});

appendGames();
