// Draws a Letterpress board: press or drag over the squares, or use the arrow keys and Space.

import { el, fill } from "../lib/dom.js";
import { plural } from "../lib/wording.js";

const SIDE = 9;
const FEWEST_TILES = 9;
const MAX_TILES = 64;
const DIAMOND = ["###.###", "##...##", "#.....#", ".......", "#.....#", "##...##", "###.###"];
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} cell @param {[number, number]} step */
function neighbour(cell, [dx, dy]) {
  const [x, y] = [(cell % SIDE) + dx, Math.floor(cell / SIDE) + dy];
  return x >= 0 && x < SIDE && y >= 0 && y < SIDE ? y * SIDE + x : cell;
}

/** Why this shape cannot be played, or "". @param {Set<number>} tiles */
function fault(tiles) {
  if (tiles.size < FEWEST_TILES) return `A board needs at least ${FEWEST_TILES} tiles.`;
  if (tiles.size > MAX_TILES) return `A board holds at most ${MAX_TILES} tiles.`;
  const reached = new Set([Math.min(...tiles)]);
  for (const cell of reached) {
    for (const step of Object.values(STEPS)) {
      if (tiles.has(neighbour(cell, step))) reached.add(neighbour(cell, step));
    }
  }
  return reached.size < tiles.size ? "The tiles must join up, edge to edge." : "";
}

/** The shape as rows, without its empty margins. @param {Set<number>} tiles */
function toRows(tiles) {
  /** @param {number[]} numbers */
  const span = (numbers) => {
    const least = Math.min(...numbers);
    return Array.from({ length: Math.max(...numbers) - least + 1 }, (_, i) => least + i);
  };
  const columns = span([...tiles].map((cell) => cell % SIDE));
  const rows = span([...tiles].map((cell) => Math.floor(cell / SIDE)));
  return rows.map((y) => columns.map((x) => (tiles.has(y * SIDE + x) ? "." : "#")).join(""));
}

/** Sends a bubbling `input` event after each change. @param {HTMLElement} root */
export function mountShapeEditor(root) {
  /** @type {Set<number>} */
  const tiles = new Set();
  /** Whether the drag in progress adds tiles or removes them. @type {boolean | null} */
  let adding = null;
  const status = el("p", { class: "small soft", role: "status" });
  const buttons = Array.from({ length: SIDE * SIDE }, (_, cell) =>
    el("button", {
      type: "button",
      tabindex: cell === Math.floor((SIDE * SIDE) / 2) ? 0 : -1,
      "aria-label": `${"ABCDEFGHI"[cell % SIDE]}${Math.floor(cell / SIDE) + 1}`,
      /** @param {PointerEvent} event */
      onpointerdown(event) {
        if (event.button !== 0) return;
        // A touch would otherwise stay with the square where it began.
        buttons[cell].releasePointerCapture(event.pointerId);
        adding = !tiles.has(cell);
        paint(cell, adding);
      },
      // A finger enters a square before it presses it, so being down is not enough.
      onpointerenter: () => adding !== null && paint(cell, adding),
      // A click with no count comes from a key or a screen reader.
      onclick: (event) => event.detail === 0 && paint(cell, !tiles.has(cell)),
      onkeydown: (event) => walk(event, cell),
    }),
  );

  /** @param {KeyboardEvent} event @param {number} cell */
  function walk(event, cell) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const target = buttons[neighbour(cell, STEPS[event.key])];
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
    target.focus();
  }

  /** @param {number} cell @param {boolean} present */
  function paint(cell, present) {
    if (present) tiles.add(cell);
    else tiles.delete(cell);
    changed();
  }

  function clear() {
    tiles.clear();
    changed();
  }

  function changed() {
    draw();
    root.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function draw() {
    for (const [cell, button] of buttons.entries()) button.ariaPressed = `${tiles.has(cell)}`;
    status.textContent = `${plural(tiles.size, "tile")}. ${fault(tiles) || "Press or drag to add and remove."}`;
    status.classList.toggle("wrong", fault(tiles) !== "");
  }

  /** Centres a shape on the grid. @param {string[]} rows */
  function write(rows) {
    const [left, top] = [rows[0].length, rows.length].map((size) => Math.floor((SIDE - size) / 2));
    tiles.clear();
    for (const [y, row] of rows.entries()) {
      for (const [x, mark] of [...row].entries()) {
        if (mark === ".") tiles.add((top + y) * SIDE + left + x);
      }
    }
    draw();
  }

  const label = "The board's shape";
  fill(root, el("div", { class: "shape-grid", role: "group", "aria-label": label }, ...buttons));
  root.append(
    status,
    el("button", { type: "button", class: "button small", onclick: clear }, "Clear"),
  );
  for (const end of ["pointerup", "pointercancel"]) {
    window.addEventListener(end, () => {
      adding = null;
    });
  }
  write(DIAMOND);
  return { read: () => toRows(tiles), write, fault: () => fault(tiles) };
}
