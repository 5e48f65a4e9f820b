// Builds elements. Strings always become text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const SPRITE = new URL("../../images/icons.svg", import.meta.url).href;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * An HTML element. An attribute such as `onclick` takes a listener.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children, leaving out false, null and undefined.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/** @param {string} name a symbol in images/icons.svg */
export function icon(name) {
  const attributes = { class: "icon", "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `${SPRITE}#${name}` }));
}

/**
 * Text that a user wrote, kept from turning or overlapping its neighbours.
 * @param {string} text
 */
export function userText(text) {
  return el("bdi", {}, text);
}

/**
 * The same for plain strings, such as titles, toasts and labels.
 * @param {string} text
 */
export function isolate(text) {
  return `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;
}

/**
 * A player's initial in their seat's colour, or the computer's face.
 * @param {{name: string | null, level?: string | null}} player
 * @param {number} [seat]
 */
export function avatar({ name, level }, seat) {
  const initial = name?.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase();
  const face = level ? icon("computer") : (initial ?? icon("person"));
  return el("span", { class: "avatar", "data-seat": seat, "aria-hidden": true }, face);
}

/**
 * The element that the page is known to hold.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [type]
 * @param {ParentNode} [root]
 * @returns {E}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {E} */ (element);
}

/**
 * Data that the server put in a `<script type="application/json">`.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent);
}
