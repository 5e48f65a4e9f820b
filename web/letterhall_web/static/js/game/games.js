// Which surface plays which game. A page loads only the one that it needs.

/** @import { Rules } from "../lib/types.js" */
/** @import { SurfaceClass } from "./board/surface.js" */

const crossword = () => import("./crossword/surface.js");

/** @type {Record<Rules, () => Promise<{ default: SurfaceClass }>>} */
const SURFACES = {
  letterio: crossword,
  literati: crossword,
  letterpress: () => import("./letterpress/surface.js"),
};

/** @param {Rules} rules */
export async function loadSurface(rules) {
  return (await SURFACES[rules]()).default;
}
