import { el, fill, find, icon, pageData, userText } from "../../lib/dom.js";
import { captioned } from "../seat-picker.js";
import { gameAndFormat, playerCount, progress } from "./wording.js";

/** @import { ListTournamentsResponse, Tournament } from "../../lib/types.js" */

/** @type {ListTournamentsResponse} */
const { listed, yours } = pageData("tournaments");

/** @param {Tournament} event */
function row(event) {
  const terms = [...gameAndFormat(event), playerCount(event.player_count)].join(" · ");
  const detail = el("span", {}, terms, el("br"), ...progress(event));
  const emblem = el("span", { class: `emblem ${event.rules}` });
  const content = captioned(emblem, userText(event.name), detail);
  const link = { class: "row", href: `/tournaments/${event.id}` };
  return el("li", {}, el("a", link, ...content, icon("right")));
}

/** @param {string} id @param {Tournament[]} events */
function show(id, events) {
  fill(find(`#${id} .rows`), ...events.map(row));
  find(`#${id}`).classList.toggle("is-empty", events.length === 0);
}

const own = yours.filter(({ status }) => status !== "finished");
const byId = new Map([...listed, ...yours].map((event) => [event.id, event]));
for (const { id } of own) byId.delete(id);
const others = [...byId.values()].sort((a, b) => (b.ended_at_ms ?? 0) - (a.ended_at_ms ?? 0));
show("yours", own);
for (const id of ["playing", "waiting", "finished"]) {
  show(
    id,
    others.filter(({ status }) => status === id),
  );
}
