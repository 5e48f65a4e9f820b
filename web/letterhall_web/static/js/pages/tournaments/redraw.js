// A tournament's page changes with every move on every board. Replacing only what differs keeps a
// press, the focus and a scrolled table where they were.

import { keepingFocus } from "../forms.js";

/** @import { Child } from "../../lib/dom.js" */

/** @param {Node} parent @param {Node[]} children */
function merge(parent, children) {
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  const before = [...parent.childNodes];
  children.forEach((child, index) => {
    const old = before[index];
    if (!old) parent.appendChild(child);
    else if (old.isEqualNode(child)) return;
    else if (old.cloneNode().isEqualNode(child.cloneNode())) merge(old, [...child.childNodes]);
    else old.replaceWith(child);
  });
}

/**
 * As `fill`. An element that stays keeps its old listeners, so its attributes must say all that
 * they depend on.
 * @param {Element} element
 * @param {...Child} children
 */
export function redraw(element, ...children) {
  const nodes = children.filter(Boolean).map((c) => (c instanceof Node ? c : new Text(`${c}`)));
  keepingFocus(() => merge(element, nodes));
}
