// What a word would do to a Letterpress board. It says nothing of whether the word exists.

import { charAt, squaresOf, step } from "../board/squares.js";

/**
 * @typedef {object} Territory
 * @property {string[]} board
 * @property {string[]} owners
 * @property {string[]} blocked
 * @property {{ score: number, left: string | null }[]} seats
 * @property {{ rounds: number | null }} options
 */

/**
 * @typedef {object} Outcome
 * @property {Map<string, number | null>} owners Each tile's seat, or null while it is neutral.
 * @property {Set<string>} blocked
 * @property {string[]} taken
 * @property {number[]} scores
 * @property {boolean} ends The word would fill the board and so end the game.
 */

/** @param {string} at */
function neighbours(at) {
  return [-1, 1].flatMap((count) => [step(at, "across", count), step(at, "down", count)]);
}

/**
 * The board after a seat plays these cells; with no cells, the board as it stands.
 * @param {Territory} territory
 * @param {number | null} seat
 * @param {readonly string[]} cells
 * @returns {Outcome}
 */
export function outcomeOf(territory, seat, cells) {
  const { board, seats, options } = territory;
  /** @type {Outcome["owners"]} */
  const owners = new Map();
  for (const at of squaresOf(board)) {
    const owner = charAt(territory.owners, at);
    owners.set(at, owner === "." ? null : Number(owner));
  }
  const taken = cells.filter((at) => owners.get(at) !== seat && !territory.blocked.includes(at));
  const stolenFrom = taken.map((at) => owners.get(at));
  for (const at of taken) owners.set(at, seat);

  const blocked = new Set();
  for (const [at, owner] of owners) {
    if (owner === null || seats[owner]?.left) continue;
    if (neighbours(at).every((next) => !owners.has(next) || owners.get(next) === owner)) {
      blocked.add(at);
    }
  }
  // A fixed-rounds score counts tiles ever taken, so nobody loses any of it.
  const scores = seats.map(({ score }, index) => {
    if (index === seat) return score + taken.length;
    return options.rounds ? score : score - stolenFrom.filter((owner) => owner === index).length;
  });
  const ends = !options.rounds && ![...owners.values()].includes(null);
  return { owners, blocked, taken, scores, ends };
}

/**
 * The unused tile of a letter that does the most for a word, or undefined if there is none.
 * @param {Territory} territory
 * @param {number} seat
 * @param {readonly string[]} cells
 * @param {string} letter
 */
export function mostUsefulTile(territory, seat, cells, letter) {
  const worth = (/** @type {string} */ at) => {
    const { owners, blocked, scores, ends } = outcomeOf(territory, seat, [...cells, at]);
    const own = scores[seat] ?? 0;
    const rivals = scores.filter((_, index) => index !== seat);
    const lead = own - rivals.reduce((sum, score) => sum + score, 0);
    const safety = [...blocked].reduce(
      (sum, tile) => sum + (owners.get(tile) === seat ? 1 : -1),
      0,
    );
    const result = ends ? Math.sign(own - Math.max(...rivals)) : 0;
    // Ending the game outweighs the lead, which outweighs blocked tiles.
    return result * 10_000 + lead * 100 + safety;
  };
  return squaresOf(territory.board)
    .filter((at) => charAt(territory.board, at) === letter && !cells.includes(at))
    .map((at) => ({ at, worth: worth(at) }))
    .sort((a, b) => b.worth - a.worth)[0]?.at;
}

/**
 * The played word that rules this one out, if any.
 * @param {string} word
 * @param {string[]} played
 * @param {string | null} repeats
 */
export function repeatedIn(word, played, repeats) {
  if (repeats === "prefix") return played.find((earlier) => earlier.startsWith(word));
  return played.find((earlier) => {
    let matched = 0;
    for (const letter of earlier) if (letter === word[matched]) matched += 1;
    return matched === word.length;
  });
}
