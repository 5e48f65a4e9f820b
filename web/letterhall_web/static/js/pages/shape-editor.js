// Draws a Letterpress board: press or drag over the squares, or use the arrow keys and Space.

import { el, fill } from "../lib/dom.js";
import { say, sayCounted } from "../lib/sentences.js";

const SIDE = 9;
const MIN_TILES = 9;
const MAX_TILES = 64;
const SWEEP_STEP_PX = 6;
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
  if (tiles.size < MIN_TILES)
    return say("A board needs at least {count} tiles.", { count: MIN_TILES });
  if (tiles.size > MAX_TILES)
    return say("A board holds at most {count} tiles.", { count: MAX_TILES });
  const reached = new Set([Math.min(...tiles)]);
  for (const cell of reached) {
    for (const step of Object.values(STEPS)) {
      if (tiles.has(neighbour(cell, step))) reached.add(neighbour(cell, step));
    }
  }
  return reached.size < tiles.size ? say("The tiles must join up, edge to edge.") : "";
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
  /** Whether a drag adds tiles, and where it last was. @type {{adding: boolean, x: number, y: number} | null} */
  let drag = null;
  const status = el("p", { class: "small soft", role: "status" });
  const buttons = Array.from({ length: SIDE * SIDE }, (_, cell) =>
    el("button", {
      type: "button",
      tabindex: cell === Math.floor((SIDE * SIDE) / 2) ? 0 : -1,
      "aria-label": `${"ABCDEFGHI"[cell % SIDE]}${Math.floor(cell / SIDE) + 1}`,
      /** @param {PointerEvent} event */
      onpointerdown(event) {
        if (event.button !== 0) return;
        drag = { adding: !tiles.has(cell), x: event.clientX, y: event.clientY };
        paint(cell, drag.adding);
      },
      // A click with no count comes from a key or a screen reader.
      onclick: (event) => event.detail === 0 && paint(cell, !tiles.has(cell)),
      onkeydown: (event) => walk(event, cell),
    }),
  );

  /** A quick swipe is reported in leaps, so the squares between are painted too. @param {PointerEvent} event */
  function sweep({ clientX, clientY }) {
    if (!drag) return;
    const { left, top, width, height } = grid.getBoundingClientRect();
    const [dx, dy] = [clientX - drag.x, clientY - drag.y];
    const steps = Math.ceil(Math.hypot(dx, dy) / SWEEP_STEP_PX);
    for (let step = 1; step <= steps; step++) {
      const x = Math.floor(((drag.x + (dx * step) / steps - left) / width) * SIDE);
      const y = Math.floor(((drag.y + (dy * step) / steps - top) / height) * SIDE);
      const isOnGrid = Math.min(x, y) >= 0 && Math.max(x, y) < SIDE;
      if (isOnGrid && tiles.has(y * SIDE + x) !== drag.adding) paint(y * SIDE + x, drag.adding);
    }
    drag = { ...drag, x: clientX, y: clientY };
  }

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
    const advice = fault(tiles) || say("Press or drag to add and remove.");
    status.textContent = `${sayCounted("{count} tile.", "{count} tiles.", tiles.size)} ${advice}`;
    status.classList.toggle("wrong", fault(tiles) !== "");
  }

  /** Centres a shape on the grid. @param {string[]} rows */
  function write(rows) {
    const [left, top] = [rows[0]?.length ?? 0, rows.length].map((size) =>
      Math.floor((SIDE - size) / 2),
    );
    tiles.clear();
    for (const [y, row] of rows.entries()) {
      for (const [x, mark] of [...row].entries()) {
        if (mark === ".") tiles.add((top + y) * SIDE + left + x);
      }
    }
    draw();
  }

  const label = say("The board's shape");
  const grid = el("div", { class: "shape-grid", role: "group", "aria-label": label }, ...buttons);
  fill(root, grid);
  window.addEventListener("pointermove", sweep);
  root.append(
    status,
    el("button", { type: "button", class: "button small", onclick: clear }, say("Clear")),
  );
  for (const end of ["pointerup", "pointercancel"]) {
    window.addEventListener(end, () => {
      drag = null;
    });
  }
  write(DIAMOND);
  return { read: () => toRows(tiles), write, fault: () => fault(tiles) };
}
