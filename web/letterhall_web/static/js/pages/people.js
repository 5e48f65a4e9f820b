import { ApiError, api } from "../lib/api.js";
import { fill, find, pageData } from "../lib/dom.js";
import { toastError } from "../lib/notices.js";
import { RELATION_CHANGED } from "../lib/person.js";
import { say, sayCounted } from "../lib/sentences.js";
import { currentPlayer } from "../lib/session.js";
import { STAR_CHANGED } from "../lib/stars.js";
import { contactRow } from "./contacts.js";
import { keepingFocus, onPress } from "./forms.js";
import { searchWhileTyping } from "./name-search.js";

/** @import { ListPeopleResponse, Player } from "../lib/types.js" */

const REFRESH_MS = 15_000;

/** @type {ListPeopleResponse} */
let people = pageData("people");
/** @type {Player[] | null} */
let found = null;
let pagesWanted = 1;
let lastAsked = 0;

function draw() {
  const known = [...people.starred, ...people.played];
  const matches = (found ?? []).map(
    (player) => known.find((each) => each.player.id === player.id) ?? { player, starred: false },
  );
  // A search takes the lists' place, so nobody is on the page twice.
  const { starred, played } = found ? { starred: [], played: [] } : people;
  keepingFocus(() => {
    fill(find("#found"), ...matches.map((contact) => contactRow(contact)));
    for (const [id, contacts] of Object.entries({ starred, played })) {
      fill(find(`#${id} .rows`), ...contacts.map((contact) => contactRow(contact)));
      find(`#${id}`).classList.toggle("is-empty", contacts.length === 0);
    }
  });
  find("#found").hidden = matches.length === 0;
  find("#nobody").hidden = Boolean(found) || known.length > 0;
  find("#counting").hidden = !people.counting;
  find("#earlier").hidden = Boolean(found) || !people.next_page;
}

/** Asks again for every page that is on show, since anyone on them may have come or gone. */
async function refresh() {
  const asked = ++lastAsked;
  /** @type {ListPeopleResponse} */
  const latest = await api("GET", "/me/people");
  for (let page = 1; page < pagesWanted && latest.next_page; page++) {
    const { played, next_page } = await api("GET", `/me/people?page=${latest.next_page}`);
    latest.played.push(...played);
    latest.next_page = next_page;
  }
  if (asked !== lastAsked || JSON.stringify(latest) === JSON.stringify(people)) return;
  people = latest;
  draw();
}

/** The page keeps what it has if this fails, and a press that is under way keeps its button. */
function refreshIfInFront() {
  if (document.hidden || !currentPlayer() || document.querySelector("[aria-busy=true]")) return;
  refresh().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });
}

/** @param {Player[] | null} players */
function showFound(players) {
  found = players;
  const count = players?.length;
  const status = count
    ? sayCounted("{count} member shown.", "{count} members shown.", count)
    : say("No other member's name begins that way.");
  fill(find("#search-status"), players && status);
  draw();
}

searchWhileTyping(find("#search input", HTMLInputElement), showFound, (error) => {
  if (!(error instanceof ApiError)) throw error;
  showFound(null);
  fill(find("#search-status"), error.message);
});
find("#search").addEventListener("submit", (event) => event.preventDefault());

onPress("#earlier", async () => {
  const shown = people.played.length;
  pagesWanted++;
  await refresh();
  find("#played .rows").children[shown]?.querySelector("button")?.focus();
});

for (const name of [STAR_CHANGED, RELATION_CHANGED]) {
  window.addEventListener(name, () => refresh().catch(toastError));
}
document.addEventListener("visibilitychange", refreshIfInFront);
setInterval(refreshIfInFront, REFRESH_MS);
draw();
