// A repeating event: one season's table, and the events that make it up.

import { api } from "../../lib/api.js";
import { confirmDialog } from "../../lib/dialog.js";
import { el, fill, find, icon, pageData } from "../../lib/dom.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { leaveFor, onPress } from "../forms.js";
import { captioned } from "../seat-picker.js";
import { ranking, winsAndSpread } from "./standings.js";
import { moment, playerCount, recurrence, termBadges, wonBy } from "./wording.js";

/** @import { Series, SeriesEvent } from "../../lib/types.js" */

/** @type {Series} */
const series = pageData("series");
const path = `/series/${series.id}`;

/** @type {Record<string, string>} */
const STATES = {
  waiting: say("Open for entries"),
  playing: say("In play"),
  finished: say("Not played"),
};

/** @param {SeriesEvent} event */
function eventRow({ id, state, starts_at_ms, player_count, winners }) {
  const outcome = winners.length > 0 ? wonBy(winners) : STATES[state];
  const caption = captioned(
    null,
    moment(starts_at_ms),
    `${outcome} · ${playerCount(player_count)}`,
  );
  const link = { class: "row", href: `/tournaments/${id}` };
  return el("li", {}, el("a", link, ...caption, icon("right")));
}

/** @param {string} selector @param {string} body @param {string} act @param {object} [request] */
function onConfirm(selector, body, act, request) {
  onPress(selector, async ({ textContent: action }) => {
    if (!(await confirmDialog({ title: action, body, action }))) return;
    await api("POST", `${path}/${act}`, request);
    await leaveFor(path);
  });
}

const zone = el("span", { translate: "no" }, `${series.local_time} (${series.time_zone})`);
if (series.stopped) fill(find("#schedule"), say("It no longer repeats."));
else fill(find("#schedule"), recurrence(series.every_days), " · ", zone);
fill(find("#terms"), ...termBadges(series));
if (series.events.length > 0) fill(find("#events"), ...series.events.map(eventRow));
if (series.standings.length > 0) {
  const lines = series.standings.map((standing) => ({
    ...standing,
    note: sayCounted("{count} event, {won} won", "{count} events, {won} won", standing.events, {
      won: standing.events_won,
    }),
    cells: winsAndSpread(standing),
  }));
  fill(find("#season"), ranking([say("Player"), say("Wins"), say("Spread")], lines));
}

onConfirm(
  "#new-season",
  say("This table is kept, and later events count in a new one."),
  "seasons",
  {
    season: series.seasons + 1,
  },
);
onConfirm("#stop", say("No more events are made. One that is open for entries stays."), "stop");
