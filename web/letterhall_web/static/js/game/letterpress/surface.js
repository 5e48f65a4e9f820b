// Letterpress: joins the board, the tray and the player's gestures to one draft, a list of cells.

import { find } from "../../lib/dom.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { alphabetOf } from "../board/alphabet.js";
import { enableDragging } from "../board/drag.js";
import { enableTyping } from "../board/keys.js";
import { shake } from "../board/motion.js";
import { charAt, squaresOf } from "../board/squares.js";
import { TileRow } from "../board/tile-row.js";
import { describeTile, LetterpressBoard, pressTile } from "./board.js";
import { mostUsefulTile, outcomeOf, repeatedIn } from "./capture.js";

/** @import { Action, GameView } from "../../lib/types.js" */
/** @import { Proposal, SurfaceEvents } from "../board/surface.js" */
/** @import { Outcome } from "./capture.js" */

/** @typedef {string | number | null} DropTarget A tile of the board, a tray slot or nowhere. */

/**
 * Whose draft it is, and for which of their words. It is spent once this changes, whichever tab or
 * reload sees that first.
 * @param {GameView} view
 */
function occasionOf({ history, you }) {
  return `${you} ${history.filter(({ type, seat }) => type === "word" && seat === you).length}`;
}

/**
 * @param {readonly string[]} cells
 * @param {string} at
 * @param {number | null} slot Null takes the tile out.
 */
function moved(cells, at, slot) {
  const others = cells.filter((cell) => cell !== at);
  return slot === null ? others : others.toSpliced(slot, 0, at);
}

/**
 * What a word that fills the board does for its player.
 * @param {GameView} view
 * @param {string} word
 * @param {number[]} scores
 */
function verdictOn({ you, seats }, word, scores) {
  const rivals = scores.filter((_, seat) => seat !== you && !seats[seat].left);
  const lead = scores[you ?? 0] - Math.max(...rivals);
  if (lead === 0) return say("{word} ends the game in a tie", { word });
  if (lead > 0) return say("{word} wins the game by {lead}", { word, lead });
  return say("{word} ends the game, losing by {margin}", { word, margin: -lead });
}

export default class LetterpressSurface {
  #view;
  #events;
  #board;
  #tray;
  #editable = false;
  /** @type {readonly string[]} */
  #cells = [];
  /** @type {{ at: string, slot: number | null } | null} */
  #lifted = null;

  /**
   * @param {GameView} view
   * @param {SurfaceEvents} events
   * @param {unknown} [saved]
   */
  constructor(view, events, saved) {
    this.#view = view;
    this.#events = events;
    const { cells, occasion } = Object(saved);
    if (Array.isArray(cells) && occasion === occasionOf(view)) {
      this.#cells = [...new Set(cells)].filter((at) => squaresOf(view.board).includes(at));
    }
    this.#board = new LetterpressBoard(find("#board"), view, (at) => this.#toggle(at));
    this.#tray = new TileRow(find("#hand"), {
      tap: (at) => this.#toggle(at),
      move: (at, slot) => this.#edit(moved(this.#cells, at, slot)),
      origin: (at) => this.grid.cells.get(at),
    });
    this.#tray.element.dataset.empty = say("Your word");
    enableTyping(() => this.#editable, {
      alphabet: () => alphabetOf(this.#view),
      letter: (letter) => this.#type(letter),
      undo: () => this.#edit(this.#cells.slice(0, -1)),
      recall: () => this.#edit([]),
      submit: events.submit,
      enterBoard: () => this.#board.grid.focus(),
    });
    enableDragging(find("main"), {
      measure: () => this.#measure(),
      hover: (at, target) => this.#lift({ at, slot: typeof target === "number" ? target : null }),
      drop: (at, target) => this.#drop(at, target),
      cancel: () => {
        this.#lifted = null;
        this.#draw();
      },
    });
  }

  get grid() {
    return this.#board.grid;
  }

  /**
   * @param {GameView} view
   * @param {boolean} editable
   */
  show(view, editable) {
    if (occasionOf(view) !== occasionOf(this.#view)) this.#cells = [];
    this.#view = view;
    this.#editable = editable;
    this.#draw();
  }

  /** @returns {Proposal | null} */
  proposal() {
    const view = this.#view;
    if (this.#cells.length === 0) return null;
    /** @type {Action} */
    const action = { type: "word", cells: [...this.#cells] };
    const word = this.#letters.join("");
    const { taken, scores, ends } = outcomeOf(view, view.you, this.#cells);
    const refused = (/** @type {string} */ summary) => ({
      action,
      summary,
      playable: false,
      scores,
    });
    if (word.length < 2) return refused(say("A word needs at least two letters."));
    const earlier = repeatedIn(word, view.played, view.options.repeats);
    if (earlier === word) return refused(say("{word} has been played.", { word }));
    if (earlier) return refused(say("{word} is ruled out by {earlier}.", { word, earlier }));
    const summary = ends
      ? verdictOn(view, word, scores)
      : sayCounted("{word} takes {count} tile", "{word} takes {count} tiles", taken.length, {
          word,
        });
    return { action, summary, playable: true, gain: `+${taken.length}`, scores };
  }

  /** @param {Action | null} action */
  propose(action) {
    this.#cells = action?.cells ?? [];
    this.#draw();
  }

  get #letters() {
    return this.#cells.map((at) => charAt(this.#view.board, at));
  }

  describeHand() {
    return this.#cells.length
      ? say("Your word: {letters}.", { letters: this.#letters.join(", ") })
      : "";
  }

  save() {
    return { cells: this.#cells, occasion: occasionOf(this.#view) };
  }

  /** @param {readonly string[]} cells */
  #edit(cells) {
    if (!this.#editable) return;
    this.#cells = cells;
    this.#draw();
    this.#events.change();
  }

  /** @param {string} at */
  #toggle(at) {
    this.#edit(moved(this.#cells, at, this.#cells.includes(at) ? null : this.#cells.length));
  }

  /** @param {string} letter */
  #type(letter) {
    const at = mostUsefulTile(this.#view, this.#view.you ?? 0, this.#cells, letter);
    this.#board.grid.focus(at);
    if (at) return this.#toggle(at);
    this.#events.remark(say("No {letter} is left on the board.", { letter }));
    shake(this.#tray.element);
  }

  /** @returns {(x: number, y: number) => DropTarget} */
  #measure() {
    const [squareAt, slotAt] = [this.#board.grid.measure(), this.#tray.measure()];
    return (x, y) => squareAt(x, y) ?? slotAt(x, y);
  }

  /** @param {{ at: string, slot: number | null }} lifted */
  #lift(lifted) {
    if (lifted.at === this.#lifted?.at && lifted.slot === this.#lifted.slot) return;
    this.#lifted = lifted;
    this.#tray.makeWay(lifted.at, lifted.slot);
  }

  /**
   * @param {string} at
   * @param {DropTarget} target
   */
  #drop(at, target) {
    this.#lifted = null;
    if (!this.#editable) return this.#draw();
    // A finger that slid but stayed on its tile meant a tap.
    if (target === at) this.#toggle(at);
    else this.#edit(moved(this.#cells, at, typeof target === "number" ? target : null));
  }

  #draw() {
    const [view, cells, editable] = [this.#view, this.#cells, this.#editable];
    const now = outcomeOf(view, view.you, []);
    const after = outcomeOf(view, view.you, cells);
    this.#board.draw({ view, cells, now, after, editable });
    this.#drawTray(now);
  }

  /** @param {Outcome} now */
  #drawTray(now) {
    const view = this.#view;
    this.#tray.draw(
      this.#cells.map((at) => {
        const [letter, owner] = [charAt(view.board, at), now.owners.get(at) ?? null];
        const tile = pressTile(letter, owner, now.blocked.has(at), this.#editable ? at : "");
        return { id: at, label: describeTile(view, now, at), tile };
      }),
    );
    if (this.#lifted) this.#tray.makeWay(this.#lifted.at, this.#lifted.slot);
  }
}
