// Every text that a script shows comes through here, from the catalogue that the server shares.
// A template must be a literal: `make catalogue` finds it, and the server puts the reader's
// language in its place as it serves the script.

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string | number>} Params */

export const LANGUAGE = document.documentElement.lang;

const PLACEHOLDER = /\{(\w+)\}/g;
const plurals = new Intl.PluralRules(LANGUAGE);

/**
 * As in `say("{name} resigned.", { name })`.
 * @param {string} template
 * @param {Params} [params]
 */
export function say(template, params = {}) {
  return template.replace(PLACEHOLDER, (_, name) => String(params[name]));
}

/**
 * As in `sayCounted("{count} tile", "{count} tiles", 3)`.
 * @param {string | Record<string, string>} one translated, the other forms, each by a count of its own
 * @param {string} many
 * @param {number} count
 * @param {Params} [params]
 */
export function sayCounted(one, many, count, params = {}) {
  const forms = Object.entries(typeof one === "string" ? { 1: one } : one);
  const found = forms.find(([sample]) => plurals.select(Number(sample)) === plurals.select(count));
  return say(found?.[1] ?? many, { count, ...params });
}

/**
 * A sentence with elements in it, as children for `el` or `fill`.
 * @param {string} template
 * @param {Record<string, Child>} parts
 */
export function sayWith(template, parts) {
  return template.split(PLACEHOLDER).map((piece, index) => (index % 2 ? parts[piece] : piece));
}
