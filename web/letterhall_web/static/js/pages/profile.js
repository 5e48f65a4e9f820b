import { api } from "../lib/api.js";
import { fill, find, pageData } from "../lib/dom.js";
import { STAR_CHANGED } from "../lib/stars.js";
import { contactRow } from "./contacts.js";
import { keepingFocus, onPress } from "./forms.js";
import { gameRow } from "./game-list.js";
import "./names.js";

/** @import { GetProfileResponse } from "../lib/types.js" */

/** @type {GetProfileResponse} */
let profile = pageData("profile");
const { contact } = profile;

function showContact() {
  if (contact) keepingFocus(() => fill(find("#contact"), contactRow(contact, { named: false })));
}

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

window.addEventListener(STAR_CHANGED, (event) => {
  const { player_id, starred } = /** @type {CustomEvent} */ (event).detail;
  if (contact && contact.player.id === player_id) contact.starred = starred;
  showContact();
});

showContact();
appendGames();
