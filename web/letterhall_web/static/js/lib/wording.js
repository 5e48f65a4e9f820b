// The words in which pages speak of games, players, options and times.

import { LANGUAGE, say, sayCounted } from "./sentences.js";

/** @import { Clock, Options } from "./types.js" */

/** @type {[number, (count: number) => string][]} */
const UNITS = [
  [86_400, (count) => sayCounted("{count} day", "{count} days", count)],
  [3600, (count) => sayCounted("{count} hour", "{count} hours", count)],
  [60, (count) => sayCounted("{count} minute", "{count} minutes", count)],
  [1, (count) => sayCounted("{count} second", "{count} seconds", count)],
];

/** What a challenge that fails gives the word's player. @type {Record<string, number>} */
export const CHALLENGE_BONUSES = { five_point: 5, ten_point: 10 };

/** @type {Record<string, string>} */
const GAMES = {
  letterio: say("Letterio"),
  literati: say("Literati"),
  letterpress: say("Letterpress"),
  classic: say("Classic"),
};

/** @type {Record<string, string>} */
const LEVELS = {
  relaxed: say("relaxed"),
  normal: say("normal"),
  expert: say("expert"),
  master: say("master"),
  greedy: say("greedy"),
  matched: say("matched"),
};

/** @type {Map<string, string>} */
const WORD_LISTS = new Map([
  ["modern", say("Modern English")],
  ["nl", say("Dutch")],
  ["de", say("German")],
  ["fr", say("French")],
  ["es", say("Spanish")],
]);

/** @type {Record<string, string>} */
const BOARDS = {
  courtyard: say("Courtyard board"),
  lantern: say("Lantern board"),
  fireworks: say("Fireworks board"),
  square: say("Square board"),
  large: say("Large board"),
  huge: say("Huge board"),
  plus: say("Plus board"),
};

/** @param {string} name */
export function capitalised(name) {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** @param {string} rules */
export function gameTitle(rules) {
  return GAMES[rules] ?? rules;
}

/** @param {string} level @param {number} [number] among several of its level */
export function computerName(level, number) {
  const name = LEVELS[level] ?? say("step {step}", { step: level.replace("level-", "") });
  const params = { level: name, number: number ?? 0 };
  return number ? say("Computer {number} ({level})", params) : say("Computer ({level})", params);
}

/**
 * As plain text. To show it, use `personName`.
 * @param {{name: string | null, level?: string | null, kind?: string}} seat
 * @param {{level?: string | null}[]} [seats] its game's, to number computers as the story does
 */
export function nameOf(seat, seats = []) {
  const { name, level, kind } = seat;
  if (level) {
    const alike = seats.filter((other) => other.level === level);
    return computerName(level, alike.length > 1 ? alike.indexOf(seat) + 1 : undefined);
  }
  // The API calls someone on a shared device by this, in any language, until they are named.
  const number = kind === "local" && name?.match(/^Player (\d)$/)?.[1];
  return number ? say("Player {number}", { number }) : (name ?? "");
}

/** `A, B and C`. @param {string[]} items @returns {string} */
export function allOf(items) {
  if (items.length < 2) return items[0] ?? "";
  const first = items.slice(0, -1).reduce((first, last) => say("{first}, {last}", { first, last }));
  return say("{first} and {last}", { first, last: items[items.length - 1] });
}

/** With a true minus sign. @param {number} number */
export function numeral(number) {
  return number.toLocaleString(LANGUAGE, { useGrouping: false }).replace("-", "−");
}

/** A gain or a loss. @param {number} number */
export function signed(number) {
  return number < 0 ? numeral(number) : `+${numeral(number)}`;
}

/** Scores side by side. A dash would run into a minus sign. @param {number[]} scores */
export function scoreline(scores) {
  return scores.map(numeral).join(scores.some((score) => score < 0) ? " : " : "–");
}

/** Exactly, in the largest unit that fits evenly. @param {number} seconds */
export function duration(seconds) {
  const [size, words] = UNITS.find(([size]) => seconds % size === 0) ?? UNITS[3];
  return words(seconds / size);
}

/** Rounded down to the largest unit. @param {number} ms */
export function roughly(ms) {
  const [size, words] = UNITS.find(([size]) => ms >= size * 1000) ?? UNITS[3];
  return words(Math.max(0, Math.floor(ms / 1000 / size)));
}

/** @param {number} seconds */
function briefly(seconds) {
  if (seconds % 3600 === 0) return duration(seconds);
  if (seconds % 60 === 0) return say("{count} min", { count: seconds / 60 });
  return say("{count} s", { count: seconds });
}

/** @param {Clock | null} clock */
export function describeClock(clock) {
  if (clock?.turn_seconds) return say("{time} a turn", { time: duration(clock.turn_seconds) });
  if (!clock?.bank_seconds) return say("No clock");
  if (!clock.increment_seconds) return say("{time} each", { time: duration(clock.bank_seconds) });
  const [bank, increment] = [clock.bank_seconds, clock.increment_seconds].map(briefly);
  return say("{bank} + {increment}", { bank, increment });
}

/**
 * A table's options as short phrases, leaving out most defaults.
 * @param {Options} options
 */
export function describeOptions({ board, clock, rated, challenge, ...more }) {
  const phrases = [
    Array.isArray(board) ? say("Drawn board") : BOARDS[board ?? ""],
    describeClock(clock),
    clock?.overtime_seconds &&
      say("{time} of overtime", { time: duration(clock.overtime_seconds) }),
    rated && say("Rated"),
    challenge === "strict" && say("Strict challenges"),
    challenge === "friendly" && say("Friendly challenges"),
    challenge === "single" && say("Single challenges"),
    challenge in CHALLENGE_BONUSES &&
      say("{points}-point challenges", { points: CHALLENGE_BONUSES[challenge] }),
    more.rounds && sayCounted("{count} round", "{count} rounds", more.rounds),
    more.fair_start && say("Fair start"),
    more.letters === "pairs" && say("Letters in pairs"),
    more.letters === "tricky" && say("Tricky letters"),
    more.repeats === "prefix" && say("Prefix rule"),
    more.words !== "standard" &&
      say("Word list: {name}", { name: WORD_LISTS.get(more.words) ?? more.words }),
  ];
  return phrases.filter((phrase) => typeof phrase === "string");
}
