// The words in which pages speak of tournaments.

import { countdown, msUntil } from "../../lib/countdown.js";
import { el, isolate } from "../../lib/dom.js";
import { personName } from "../../lib/person.js";
import { LANGUAGE, say, sayCounted, sayWith } from "../../lib/sentences.js";
import { allOf, computerName, describeOptions, gameTitle } from "../../lib/wording.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Series, Tournament, TournamentPlayer } from "../../lib/types.js" */

const DAY_MS = 86_400_000;

/** @type {Record<string, string>} */
const FORMATS = {
  swiss: say("Swiss"),
  round_robin: say("Round robin"),
  knockout: say("Knockout"),
};

/** @type {Record<string, string>} */
const ENDINGS = {
  early: say("Ended early"),
  too_few: say("Too few players"),
  cancelled: say("Cancelled"),
};

/** The server numbers the computers of one level, in English. @param {TournamentPlayer} player */
export function plainName({ name, level }) {
  return level ? computerName(level, Number(name.match(/^Computer (\d+)/)?.[1])) : name;
}

/** @param {TournamentPlayer} player @param {{pressable?: boolean}} [how] */
export function entrantName(player, how) {
  if (player.level) return personName({ name: plainName(player) });
  return personName({ ...player, player_id: player.id }, how);
}

/** A draw is half a win. @param {number} wins */
export function winCount(wins) {
  return Number.isInteger(wins) ? `${wins}` : `${Math.floor(wins) || ""}½`;
}

/** In the reader's own time zone. @param {number} ms */
export function moment(ms) {
  const date = new Date(ms);
  const text = date.toLocaleString(LANGUAGE, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return el("time", { datetime: date.toISOString(), translate: "no" }, text);
}

/** @param {number} number */
export function roundTitle(number) {
  return say("Round {number}", { number });
}

/** @param {number} count */
export function playerCount(count) {
  return sayCounted("{count} player", "{count} players", count);
}

/** @param {number} days */
export function recurrence(days) {
  if (days === 1) return say("Every day");
  if (days === 7) return say("Every week");
  return days % 7
    ? sayCounted("Every {count} day", "Every {count} days", days)
    : sayCounted("Every {count} week", "Every {count} weeks", days / 7);
}

/** @param {TournamentPlayer[]} winners */
export function wonBy(winners) {
  const names = winners.slice(0, 3).map((player) => isolate(plainName(player)));
  if (winners.length > names.length) return say("First place is shared.");
  return say("Won by {names}", { names: allOf(names) });
}

/** @param {Tournament | Series} event */
export function gameAndFormat({ rules, format }) {
  return [gameTitle(rules), FORMATS[format]];
}

/** @param {Tournament | Series} event */
export function termBadges(event) {
  const terms = [...gameAndFormat(event), ...describeOptions(event.options)];
  return terms.map((text) => el("li", { class: "badge" }, text));
}

/** How far it has got. @param {Tournament} event @returns {Child[]} */
export function progress({ status, starts_at_ms, round, rounds, ending, standings }) {
  if (status === "playing") {
    return [round ? say("Round {round} of {rounds}", { round, rounds }) : say("Starting")];
  }
  if (status === "finished") {
    const winners = standings.filter(({ place, wins }) => place === 1 && wins > 0);
    const outcome = winners.length > 0 && wonBy(winners.map(({ player }) => player));
    return [[ENDINGS[ending ?? ""], outcome].filter(Boolean).join(" · ") || say("Finished")];
  }
  if (starts_at_ms === null) return [say("Starts when the director says")];
  const date = moment(starts_at_ms);
  return msUntil(starts_at_ms) < DAY_MS
    ? sayWith("Starts {date} · {time} left", { date, time: countdown(starts_at_ms) })
    : sayWith("Starts {date}", { date });
}
