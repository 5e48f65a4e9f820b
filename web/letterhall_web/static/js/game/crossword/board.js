// The crossword board. It draws a state and reports gestures.

import { el } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { Grid } from "../board/grid.js";
import { land } from "../board/motion.js";
import { charAt, columnName, locate } from "../board/squares.js";
import { BLANK } from "./draft.js";
import { centreOf, holdsTile } from "./scoring.js";
import { describeFace, faceOf, tileElement } from "./tile.js";
import { Zoom } from "./zoom.js";

/** @import { GameView } from "../../lib/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Arrow } from "./editor.js" */
/** @import { ScoredPlay } from "./scoring.js" */

/**
 * @typedef {object} BoardState
 * @property {GameView} view
 * @property {Draft} draft
 * @property {Arrow | null} arrow
 * @property {ScoredPlay | null} scored
 * @property {number | null} lifted The draft tile that is being dragged.
 * @property {boolean} editable
 */

/**
 * @typedef {object} BoardGestures
 * @property {(at: string) => void} tap
 * @property {(at: string) => void} walk
 * @property {() => void} zoom
 */

/** @type {Record<string, { kind: string, label: string, name: string }>} */
const BONUSES = {
  d: { kind: "DL", label: say("DL"), name: say("double letter") },
  t: { kind: "TL", label: say("TL"), name: say("triple letter") },
  D: { kind: "DW", label: say("DW"), name: say("double word") },
  T: { kind: "TW", label: say("TW"), name: say("triple word") },
};

/**
 * @param {string} className
 * @param {string[]} labels
 */
function ruler(className, labels) {
  const marks = labels.map((label) => el("span", { "data-label": label }));
  return el("div", { class: `ruler ${className}`, "aria-hidden": "true" }, ...marks);
}

/**
 * The squares of the latest play that still stands.
 * @param {GameView} view
 */
function lastPlay({ history }) {
  const entry = history.findLast(({ type, withdrawn }) => type === "play" && !withdrawn);
  return entry?.tiles?.map((tile) => tile.at) ?? [];
}

/**
 * @param {BoardState} state
 * @param {string[]} last
 * @param {string} at
 */
function lookOf({ view, draft, arrow, lifted, editable }, last, at) {
  const char = charAt(view.board, at);
  const held = draft.find((tile) => tile.at === at);
  let tile = null;
  if (held) {
    const face = faceOf(view.values, held.letter, held.face === BLANK);
    const state = held.id === lifted ? "is-draft is-lifted" : "is-draft";
    tile = { face, state, note: say("not yet played"), drag: editable ? String(held.id) : "" };
  } else if (holdsTile(view.board, at)) {
    const face = faceOf(view.values, char.toUpperCase(), char !== char.toUpperCase());
    const isLast = last.includes(at);
    tile = { face, state: isLast ? "is-last" : "", note: isLast ? say("last move") : "", drag: "" };
  }
  const direction = !tile && arrow?.at === at ? arrow.direction : "";
  const label = [
    at,
    at === centreOf(view.board) && say("centre"),
    BONUSES[charAt(view.layout, at)]?.name,
    tile ? describeFace(tile.face) : say("empty"),
    tile?.note,
    direction && (direction === "across" ? say("typing across") : say("typing down")),
  ];
  return { tile, direction, label: label.filter(Boolean).join(", ") };
}

export class CrosswordBoard {
  #bubble = el("div", { class: "score-bubble", "aria-hidden": "true" });
  #target = el("div", { class: "drop-target" });
  #frame;
  #zoom;
  #turn;

  /**
   * @param {HTMLElement} frame
   * @param {GameView} view
   * @param {BoardGestures} gestures
   */
  constructor(frame, view, gestures) {
    this.#frame = frame;
    this.#zoom = new Zoom(frame);
    this.#turn = view.history.length;
    this.grid = new Grid(view.board, centreOf(view.board), {
      walk: gestures.walk,
      tap: (at) => {
        const isFilled = this.grid.tilesOn([at]).length > 0;
        this.#zoom.sort(isFilled, () => gestures.tap(at), gestures.zoom);
      },
    });
    for (const [at, cell] of this.grid.cells) {
      const bonus = BONUSES[charAt(view.layout, at)];
      if (bonus) Object.assign(cell.dataset, { bonus: bonus.kind, label: bonus.label });
    }
    this.grid.cells.get(centreOf(view.board))?.classList.add("is-centre");
    this.#bubble.hidden = true;
    frame.replaceChildren(
      el(
        "div",
        { class: "crossword" },
        ruler(
          "ruler-columns",
          view.board.map((_, column) => columnName(column)),
        ),
        ruler(
          "ruler-rows",
          view.board.map((_, row) => String(row + 1)),
        ),
        el(
          "div",
          { class: "crossword-field" },
          this.grid.element,
          el("div", { class: "crosshair" }, this.#target),
          this.#bubble,
        ),
      ),
    );
  }

  /** @param {BoardState} state */
  draw(state) {
    const { history } = state.view;
    const last = lastPlay(state.view);
    this.grid.draw(
      (at) => lookOf(state, last, at),
      (cell, { tile, direction, label }) => {
        cell.ariaLabel = label;
        cell.dataset.arrow = direction;
        cell.replaceChildren(...(tile ? [tileElement(tile.face, tile.state, tile.drag)] : []));
      },
    );
    this.#drawScore(state.scored);
    if (history.length > this.#turn && history.at(-1)?.type === "play") {
      if (state.lifted === null && state.draft.every((tile) => tile.at === null))
        this.#zoom.reset();
      land(this.grid.tilesOn(last));
    }
    this.#turn = history.length;
  }

  zoomOut() {
    this.#zoom.reset();
  }

  /** @param {ScoredPlay | null} scored */
  #drawScore(scored) {
    const end = scored?.squares.at(-1);
    this.#bubble.hidden = !end;
    this.#bubble.textContent = scored ? String(scored.score) : "";
    if (!end) return;
    const { row, column } = locate(end);
    this.#bubble.style.setProperty("--row", String(row));
    this.#bubble.style.setProperty("--column", String(column));
  }

  /**
   * Rings the square on which a dragged tile would land.
   * @param {string | null} at
   */
  aim(at) {
    const { style } = this.#target;
    style.opacity = at ? "1" : "0";
    if (!at) return;
    const { row, column } = locate(at);
    style.transform = `translate(${100 * column}%, ${100 * row}%)`;
  }

  /** Like the grid's own, less what a zoom has pushed out of sight. */
  measure() {
    const { left, right, top, bottom } = this.#frame.getBoundingClientRect();
    const squareAt = this.grid.measure();
    return (/** @type {number} */ x, /** @type {number} */ y) =>
      x > left && x < right && y > top && y < bottom ? squareAt(x, y) : null;
  }
}
