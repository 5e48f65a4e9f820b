import { svg } from "../lib/dom.js";

/** @import { Options } from "../lib/types.js" */
/** @import { CatalogueEntry } from "./catalogue.js" */

/** @type {Record<string, string>} */
const SQUARES = { ".": "square", d: "dl", t: "tl", D: "dw", T: "tw" };

/**
 * A small picture of the empty board that these options choose.
 * @param {CatalogueEntry} game
 * @param {Options["board"] | undefined} board
 */
export function boardPreview(game, board) {
  const [standard] = Object.values(game.boards);
  const rows = Array.isArray(board) ? board : (game.boards[board ?? ""] ?? standard);
  const squares = rows.flatMap((row, y) =>
    Array.from(row, (mark, x) => {
      const kind = game.name === "letterpress" ? "shape" : SQUARES[mark];
      const box = { x: x * 10 + 0.5, y: y * 10 + 0.5, width: 9, height: 9, rx: 2 };
      return mark !== "#" && svg("rect", { class: kind, ...box });
    }),
  );
  const viewBox = `0 0 ${(rows[0]?.length ?? 1) * 10} ${(rows.length || 1) * 10}`;
  return svg("svg", { class: "diagram board-preview", viewBox, "aria-hidden": true }, ...squares);
}
