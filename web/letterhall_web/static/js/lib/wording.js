// The words in which pages speak of games, options and times.

/** @import { Clock, Options } from "./types.js" */

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** @param {string} name */
export function capitalised(name) {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Exactly, in the largest unit that fits evenly. @param {number} seconds */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return plural(seconds / size, unit);
}

/** Rounded down to the largest unit. @param {number} ms */
export function roughly(ms) {
  const [unit, size] = UNITS.find(([, size]) => ms >= size * 1000) ?? ["second", 1];
  return plural(Math.max(0, Math.floor(ms / 1000 / size)), unit);
}

/** @param {Clock | null} clock */
export function describeClock(clock) {
  if (clock?.turn_seconds) return `${duration(clock.turn_seconds)} a turn`;
  if (!clock?.bank_seconds) return "No clock";
  if (!clock.increment_seconds) return `${duration(clock.bank_seconds)} each`;
  const both = `${duration(clock.bank_seconds)} + ${duration(clock.increment_seconds)}`;
  return both.replace(/minutes?/g, "min").replace(/seconds?/g, "s");
}

/**
 * A table's options as short phrases, leaving out most defaults.
 * @param {Options} options
 */
export function describeOptions({ board, clock, rated, challenge, ...more }) {
  const phrases = [
    board && board !== "standard" && `${Array.isArray(board) ? "Drawn" : capitalised(board)} board`,
    describeClock(clock),
    rated && "Rated",
    challenge !== "off" && `${capitalised(challenge)} challenges`,
    more.rounds && plural(more.rounds, "round"),
    more.letters === "pairs" && "Letters in pairs",
    more.letters === "tricky" && "Tricky letters",
    more.repeats === "prefix" && "Prefix rule",
    more.words !== "standard" && `Word list: ${more.words}`,
  ];
  return phrases.filter((phrase) => typeof phrase === "string");
}
