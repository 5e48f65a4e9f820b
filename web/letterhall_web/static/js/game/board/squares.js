// Squares are named like "H8". A name may lie off the board, where nothing is found.

/** @typedef {"across" | "down"} Direction */

/** @type {Direction[]} */
export const DIRECTIONS = ["across", "down"];

const FIRST_COLUMN = "A".charCodeAt(0);

/** @param {number} column */
export function columnName(column) {
  return String.fromCharCode(FIRST_COLUMN + column);
}

/**
 * @param {number} row
 * @param {number} column
 */
export function squareName(row, column) {
  return `${columnName(column)}${row + 1}`;
}

/** @param {string} at */
export function locate(at) {
  return { row: Number(at.slice(1)) - 1, column: at.charCodeAt(0) - FIRST_COLUMN };
}

/**
 * @param {string} at
 * @param {Direction} direction
 */
export function step(at, direction, count = 1) {
  const { row, column } = locate(at);
  return direction === "across" ? squareName(row, column + count) : squareName(row + count, column);
}

/**
 * The character that rows of text hold for a square, or "" off the board.
 * @param {string[]} rows
 * @param {string} at
 */
export function charAt(rows, at) {
  const { row, column } = locate(at);
  return rows[row]?.[column] ?? "";
}

/**
 * Every square in reading order, without the holes of a Letterpress shape.
 * @param {string[]} rows
 */
export function squaresOf(rows) {
  return rows.flatMap((line, row) =>
    [...line].flatMap((char, column) => (char === "#" ? [] : [squareName(row, column)])),
  );
}

/** @param {Direction} direction */
export function turned(direction) {
  return direction === "across" ? "down" : "across";
}
