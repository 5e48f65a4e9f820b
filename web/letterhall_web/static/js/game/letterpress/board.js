// The Letterpress board, in any shape. It draws a state and reports gestures.

import { el } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { nameOf } from "../../lib/wording.js";
import { Grid } from "../board/grid.js";
import { flip } from "../board/motion.js";
import { charAt, squaresOf } from "../board/squares.js";
import { isYou } from "../play/wording.js";

/** @import { GameView } from "../../lib/types.js" */
/** @import { Outcome } from "./capture.js" */

/**
 * @typedef {object} BoardState
 * @property {GameView} view
 * @property {readonly string[]} cells The draft.
 * @property {Outcome} now
 * @property {Outcome} after The board as the draft would leave it.
 * @property {boolean} editable
 */

/**
 * An owner shows by colour and by the shape of a mark, and a blocked tile by a padlock.
 * @param {string} letter
 * @param {number | null} owner
 * @param {boolean} blocked
 * @param {string} [dragId]
 */
export function pressTile(letter, owner, blocked, dragId) {
  return el(
    "span",
    {
      class: "press-tile",
      "data-seat": owner,
      "data-blocked": blocked,
      "data-drag": dragId || null,
    },
    letter,
    owner !== null && el("i", { class: "mark" }),
  );
}

/**
 * @param {GameView} view
 * @param {Outcome} outcome
 * @param {string} at
 */
export function describeTile(view, { owners, blocked }, at) {
  const owner = owners.get(at) ?? null;
  let whose = say("neutral");
  if (owner !== null) {
    const name = nameOf(view.seats[owner], view.seats);
    whose = isYou(view, owner) ? say("held by you") : say("held by {name}", { name });
  }
  const facts = [charAt(view.board, at), at, whose, blocked.has(at) && say("blocked")];
  return facts.filter(Boolean).join(", ");
}

/** @param {GameView} view */
function lastWord({ history }) {
  return history.findLast(({ type, withdrawn }) => type === "word" && !withdrawn);
}

/**
 * @param {BoardState} state
 * @param {string} at
 */
function lookOf({ view, cells, now, after, editable }, at) {
  const order = cells.indexOf(at) + 1;
  const isLast = Boolean(lastWord(view)?.cells?.includes(at));
  const notes = [
    isLast && say("in the last word"),
    order > 0 && say("letter {order} of your word", { order }),
  ];
  return {
    letter: charAt(view.board, at),
    owner: after.owners.get(at) ?? null,
    blocked: after.blocked.has(at),
    drag: editable && order === 0 ? at : "",
    order,
    label: [describeTile(view, now, at), ...notes].filter(Boolean).join(", "),
  };
}

export class LetterpressBoard {
  #turn;
  #shares;

  /**
   * @param {HTMLElement} frame
   * @param {GameView} view
   * @param {(at: string) => void} tap
   */
  constructor(frame, { board, history, seats }, tap) {
    this.#turn = history.length;
    this.grid = new Grid(board, squaresOf(board)[0], { tap });
    // The space around the board takes its shape, too.
    const { style } = frame.parentElement ?? frame;
    style.setProperty("--rows", String(board.length));
    style.setProperty("--columns", String(board[0].length));
    // With two players the neutral tiles lie between them, like a rope in a tug of war.
    const owners = seats.length === 2 ? [0, null, 1] : [...seats.keys(), null];
    this.#shares = new Map(owners.map((seat) => [seat, el("span", { "data-seat": seat })]));
    const bar = el("div", { class: "territory" }, ...this.#shares.values());
    frame.replaceChildren(bar, this.grid.element);
  }

  /** @param {BoardState} state */
  draw(state) {
    this.grid.draw(
      (at) => lookOf(state, at),
      (cell, { letter, owner, blocked, drag, order, label }) => {
        cell.ariaLabel = label;
        cell.dataset.order = order ? String(order) : "";
        cell.replaceChildren(pressTile(letter, owner, blocked, drag));
      },
    );
    const owners = [...state.after.owners.values()];
    for (const [seat, share] of this.#shares) {
      share.style.flexGrow = String(owners.filter((owner) => owner === seat).length);
    }
    const { history } = state.view;
    if (history.length > this.#turn) flip(this.grid.tilesOn(history.at(-1)?.taken ?? []));
    this.#turn = history.length;
  }
}
