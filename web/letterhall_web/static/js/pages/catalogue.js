// What the server says of each game. See pages/catalogue.py.

import { pageData } from "../lib/dom.js";

/** @import { Options, Rules } from "../lib/types.js" */

/**
 * @typedef {object} Preset
 * @property {string} title
 * @property {string} summary
 * @property {Options} options
 * @property {number} seats
 */

/**
 * @typedef {object} CatalogueEntry
 * @property {Rules} name
 * @property {number} most_players
 * @property {Record<string, string[]>} boards
 * @property {Preset[]} presets
 * @property {Preset} rated
 */

/** @type {Record<Rules, CatalogueEntry>} */
export const catalogue = pageData("catalogue");
