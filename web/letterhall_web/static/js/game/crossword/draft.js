// A player's own arrangement of their tiles. Each function returns a new draft.
//
// The draft lists every held tile in rack order, wherever it lies, so no gesture can make or lose
// a tile, and one that is taken back returns to the slot it left.

import { charAt } from "../board/squares.js";
import { holdsTile } from "./scoring.js";

/** @import { PlacedTile } from "../../lib/types.js" */

/**
 * @typedef {object} HeldTile
 * @property {number} id
 * @property {string} face A letter, or BLANK.
 * @property {string | null} at Its square, or null on the rack.
 * @property {string} letter What it spells: BLANK until a laid blank is given a letter.
 */

/** @typedef {readonly HeldTile[]} Draft */

export const BLANK = "?";

/**
 * @param {HeldTile} tile
 * @returns {HeldTile}
 */
function racked(tile) {
  return { ...tile, at: null, letter: tile.face };
}

/**
 * Brings a draft in line with the game. Order and places are kept, except that tiles no longer
 * held go, new ones join at the end, and those whose square is taken return to the rack.
 * @param {Draft} draft
 * @param {string} rack
 * @param {string[]} board
 * @returns {Draft}
 */
export function reconcile(draft, rack, board) {
  const unclaimed = [...rack];
  const collides = (/** @type {HeldTile} */ tile) => tile.at !== null && holdsTile(board, tile.at);
  const claim = (/** @type {HeldTile} */ tile) => {
    const index = unclaimed.indexOf(tile.face);
    return index >= 0 && unclaimed.splice(index, 1).length > 0;
  };
  // Of two like tiles, the one whose square is now filled is the one that was played.
  const held = [...draft.filter((tile) => !collides(tile)), ...draft.filter(collides)].filter(
    claim,
  );
  const nextId = Math.max(0, ...draft.map((tile) => tile.id)) + 1;
  return [
    ...draft.filter((tile) => held.includes(tile)).map((t) => (collides(t) ? racked(t) : t)),
    ...unclaimed.map((face, index) => ({ id: nextId + index, face, at: null, letter: face })),
  ];
}

/**
 * Lays a tile on a square. A draft tile already there takes its former place.
 * @param {Draft} draft
 * @param {number} id
 * @param {string} at
 * @returns {Draft}
 */
export function lay(draft, id, at) {
  const moved = draft.find((tile) => tile.id === id);
  if (!moved) return draft;
  const displaced = draft.find((tile) => tile.at === at && tile !== moved);
  return draft.map((tile) => {
    if (tile !== moved && tile !== displaced) return tile;
    if (!displaced) return { ...moved, at };
    // The two also trade rack slots, so that the displaced tile lands where the other was lifted.
    if (tile === displaced) return { ...moved, at };
    return moved.at === null ? racked(displaced) : { ...displaced, at: moved.at };
  });
}

/**
 * @param {Draft} draft
 * @param {number} id
 * @param {string} letter
 * @returns {Draft}
 */
export function nameBlank(draft, id, letter) {
  return draft.map((tile) => (tile.id === id && tile.at !== null ? { ...tile, letter } : tile));
}

/**
 * Puts a tile on the rack, in its own slot unless another is given.
 * @param {Draft} draft
 * @param {number} id
 * @param {number} [slot]
 * @returns {Draft}
 */
export function toRack(draft, id, slot) {
  const moved = draft.find((tile) => tile.id === id);
  if (!moved) return draft;
  return draft
    .filter((tile) => tile !== moved)
    .toSpliced(slot ?? draft.indexOf(moved), 0, racked(moved));
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export function recall(draft) {
  return draft.map(racked);
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export function shuffle(draft) {
  const onRack = (/** @type {Draft} */ tiles) =>
    tiles.flatMap((tile) => (tile.at === null ? [tile.face] : [])).join("");
  const shuffled = draft
    .map((tile) => ({ tile, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ tile }) => tile);
  // A shuffle that changed nothing would look like a dead button.
  const canDiffer = new Set(onRack(draft)).size > 1;
  return canDiffer && onRack(shuffled) === onRack(draft) ? shuffle(draft) : shuffled;
}

/**
 * The rack tile that a typed letter means: that letter, or else a blank.
 * @param {Draft} draft
 * @param {string} letter
 * @param {boolean} wantsBlank
 */
export function tileFor(draft, letter, wantsBlank) {
  const find = (/** @type {string} */ face) =>
    draft.find((tile) => tile.at === null && tile.face === face);
  return wantsBlank ? (find(BLANK) ?? find(letter)) : (find(letter) ?? find(BLANK));
}

/**
 * Lays out a whole play, such as a hint, in place of whatever was laid.
 * @param {Draft} draft
 * @param {PlacedTile[]} tiles
 * @returns {Draft}
 */
export function layPlay(draft, tiles) {
  return tiles.reduce((next, { at, letter, blank }) => {
    const tile = tileFor(next, letter, Boolean(blank));
    return tile ? nameBlank(lay(next, tile.id, at), tile.id, letter) : next;
  }, recall(draft));
}

/**
 * @param {Draft} draft
 * @returns {PlacedTile[]}
 */
export function laidTiles(draft) {
  return draft.flatMap(({ at, letter, face }) =>
    at === null ? [] : [{ at, letter, blank: face === BLANK }],
  );
}

/**
 * A draft from the browser's storage, or an empty one if that is not a draft for this board.
 * @param {unknown} stored
 * @param {string[]} board
 * @returns {Draft}
 */
export function restore(stored, board) {
  if (!Array.isArray(stored)) return [];
  /** @type {HeldTile[]} */
  const draft = [];
  for (const item of stored) {
    const { face, at, letter } = Object(item);
    const tile = { id: draft.length + 1, face, at, letter: face === BLANK ? letter : face };
    const isFree = typeof at === "string" && !draft.some((other) => other.at === at);
    const fits = isFree && charAt(board, at) !== "" && /^\p{Lu}$/u.test(tile.letter);
    draft.push(fits ? tile : racked(tile));
  }
  return draft;
}
