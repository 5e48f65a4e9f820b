// The tournament that a page shows, kept up to date.

import { api } from "../../lib/api.js";
import { setServerTime } from "../../lib/countdown.js";
import { pageData } from "../../lib/dom.js";
import { live } from "../../lib/live.js";
import { toast } from "../../lib/notices.js";

/** @import { Tournament } from "../../lib/types.js" */

/** @type {Tournament} */
export let event = pageData("tournament");
/** @type {(before: Tournament) => void} */
let draw = () => {};

/** @param {Tournament} latest */
function show(latest) {
  const before = event;
  event = latest;
  setServerTime(event.now_ms);
  draw(before);
}

/** @param {typeof draw} onChange it is called at once, too */
export function follow(onChange) {
  draw = onChange;
  show(event);
  live(`/tournaments/${event.id}/live`, {
    onMessage: (message) => show(message.tournament),
    onError: ({ message }) => toast(message, "error"),
  });
}

/** @param {string} act the last part of its route @param {object} [body] */
export async function change(act, body) {
  const before = event;
  const reply = await api("POST", `/tournaments/${event.id}/${act}`, body);
  // What the socket brought meanwhile may be the later of the two. If not, it will bring more.
  if (event === before) show(reply);
}
