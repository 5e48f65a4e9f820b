// Every text that a script shows comes through here, from the catalogue that the server shares.
// A template must be a literal, so that `make catalogue` finds it.

import { pageData } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string | number>} Params */

export const LANGUAGE = document.documentElement.lang;

/** @type {Record<string, string | Record<string, string>>} */
const TRANSLATIONS = pageData("sentences");
const PLACEHOLDER = /\{(\w+)\}/g;
const plurals = new Intl.PluralRules(LANGUAGE);

/** @param {string} template */
function lookUp(template) {
  const found = TRANSLATIONS[template];
  return typeof found === "string" ? found : template;
}

/**
 * @param {string} text
 * @param {Params} params
 */
function filled(text, params) {
  return text.replace(PLACEHOLDER, (_, name) => String(params[name]));
}

/**
 * As in `say("{name} resigned.", { name })`.
 * @param {string} template
 * @param {Params} [params]
 */
export function say(template, params = {}) {
  return filled(lookUp(template), params);
}

/**
 * As in `sayCounted("{count} tile", "{count} tiles", 3)`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Params} [params]
 */
export function sayCounted(one, many, count, params = {}) {
  const forms = TRANSLATIONS[one];
  const translated = typeof forms === "object" ? forms[plurals.select(count)] : undefined;
  return filled(translated ?? (count === 1 ? one : many), { count, ...params });
}

/**
 * A sentence with elements in it, as children for `el` or `fill`.
 * @param {string} template
 * @param {Record<string, Child>} parts
 */
export function sayWith(template, parts) {
  return lookUp(template)
    .split(PLACEHOLDER)
    .map((piece, index) => (index % 2 ? parts[piece] : piece));
}
