// Which surface plays which game. A page loads only the one that it needs.

/** @import { GameView, Rules } from "../lib/types.js" */
/** @import { SurfaceClass } from "./board/surface.js" */

const crossword = () => import("./crossword/surface.js");

/** @type {Record<Rules, () => Promise<{ default: SurfaceClass }>>} */
const SURFACES = {
  letterio: crossword,
  literati: crossword,
  classic: crossword,
  letterpress: () => import("./letterpress/surface.js"),
};

/**
 * A view leaves out the fields of the other kind of game.
 * @param {GameView} view
 */
export function isCrossword(view) {
  return "layout" in view;
}

/** @param {Rules} rules */
export async function loadSurface(rules) {
  return (await SURFACES[rules]()).default;
}
