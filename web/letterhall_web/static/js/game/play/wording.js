// The sentences in which the page tells a game.

import { isolate } from "../../lib/dom.js";
import { capitalised, plural } from "../../lib/wording.js";
import { charAt, DIRECTIONS, step } from "../board/squares.js";

/** @import { Action, GameView, HistoryEntry, PlacedTile } from "../../lib/types.js" */

const list = new Intl.ListFormat("en-GB");

/** @param {string[]} items */
export function listed(items) {
  return list.format(items);
}

/**
 * On a shared device nobody is "you".
 * @param {GameView} view
 * @param {number} seat
 */
export function isYou({ your_seats }, seat) {
  return your_seats.length === 1 && your_seats[0] === seat;
}

/**
 * A name short enough for a card. Several computers at one table go by their levels.
 * @param {GameView} view
 * @param {number} seat
 */
export function seatName({ seats }, seat) {
  const { name, level } = seats[seat];
  if (!level) return name ?? "";
  if (seats.filter((other) => other.level).length === 1) return "Computer";
  const alike = seats.filter((other) => other.level === level);
  return capitalised(level) + (alike.length > 1 ? ` ${alike.indexOf(seats[seat]) + 1}` : "");
}

/**
 * What `seatName` leaves unsaid of a computer.
 * @param {GameView} view
 * @param {number} seat
 */
export function computerNote(view, seat) {
  const { level } = view.seats[seat];
  return level && (seatName(view, seat) === "Computer" ? capitalised(level) : "Computer");
}

/** @param {number} number */
export function signed(number) {
  return number < 0 ? `−${-number}` : `${number > 0 ? "+" : ""}${number}`;
}

/**
 * A seat's name as part of a sentence. Latin names need no guard against turning their neighbours.
 * @param {GameView} view
 * @param {number} seat
 */
export function nameOf(view, seat, you = "you") {
  if (isYou(view, seat)) return you;
  const name = seatName(view, seat);
  return /^[ -\u024f]*$/.test(name) ? name : isolate(name);
}

/**
 * Where a play's main word begins, such as "H8 across".
 * @param {string[]} board As it stood then, or at any later time.
 * @param {{ tiles?: PlacedTile[], words?: string[] }} play
 */
export function whereLaid(board, { tiles = [], words = [] }) {
  if (tiles.length === 0) return "";
  const letters = [...words[0]];
  /** @param {string} at */
  const letterAt = (at) => tiles.find((tile) => tile.at === at)?.letter ?? charAt(board, at);
  for (const direction of DIRECTIONS) {
    for (const offset of letters.keys()) {
      const squares = letters.map((_, index) => step(tiles[0].at, direction, index - offset));
      const spells = squares.map(letterAt).join("").toUpperCase() === words[0];
      if (spells && tiles.every(({ at }) => squares.includes(at)))
        return `${squares[0]} ${direction}`;
    }
  }
  return "";
}

/**
 * A swap or a pass, as a choice.
 * @param {Action} action
 */
export function describeWordless({ letters }) {
  return letters ? `Swap ${[...letters].join(" ")}` : "Pass";
}

/**
 * What a player did, to follow their name.
 * @param {HistoryEntry} entry
 */
export function deed({ type, words = [], score = 0, letters, count = 0, upheld, invalid = [] }) {
  switch (type) {
    case "play":
    case "word":
      return `played ${words[0]} for ${score}`;
    case "swap":
      return `swapped ${letters ? [...letters].join(" ") : plural(count, "tile")}`;
    case "challenge": {
      if (!upheld) return `challenged ${listed(words)}, but the move stands`;
      const verdict = invalid.length > 1 ? "are not words" : "is not a word";
      return `challenged: ${listed(invalid)} ${verdict}`;
    }
    case "timeout":
      return "ran out of time";
    case "absent":
      return "stayed away too long";
    case "resign":
      return "resigned";
    default:
      return "passed";
  }
}

/**
 * @param {GameView} view
 * @param {HistoryEntry} entry
 */
export function describeEntry(view, entry) {
  return `${nameOf(view, entry.seat, "You")} ${deed(entry)}`;
}

/** @param {GameView} view */
export function describeResult(view) {
  if (view.status === "abandoned") return "Game abandoned";
  const winners = view.seats.flatMap(({ place }, seat) => (place === 1 ? [seat] : []));
  if (winners.length === view.seats.length) return "It is a draw";
  const names = listed(winners.map((seat, index) => nameOf(view, seat, index ? "you" : "You")));
  if (winners.length > 1) return `${names} share the win`;
  const [best, next] = view.seats.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0));
  return next.left ? `${names} won` : `${names} won by ${best.score - next.score}`;
}

/** @param {GameView} view */
export function describeEnding(view) {
  const { ending, history, seats, options, status } = view;
  const last = history.at(-1);
  if (status === "abandoned") return "It ended before the first move, so nobody wins.";
  switch (ending) {
    case "went_out": {
      const seat = history.findLast(({ type }) => type === "play")?.seat ?? 0;
      return `${nameOf(view, seat, "You")} used the last tile.`;
    }
    case "passes":
      return seats.length > 2 ? "The players kept passing." : "Both players passed.";
    case "wordless":
      return "No word stood for six rounds.";
    case "board_full":
      return "Every tile was taken.";
    case "stalemate":
      return "No neutral tile was taken for twenty rounds.";
    case "rounds":
      return `That was the last of ${plural(options.rounds ?? 0, "round")}.`;
    default:
      return last ? `${describeEntry(view, last)}.` : "";
  }
}
