// Letterio and Literati: joins the board, the rack and the player's gestures to one draft.

import { find } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { alphabetOf } from "../board/alphabet.js";
import { enableDragging } from "../board/drag.js";
import { enableTyping } from "../board/keys.js";
import { shake } from "../board/motion.js";
import { TileRow } from "../board/tile-row.js";
import { CrosswordBoard } from "./board.js";
import { chooseLetter, chooseSwap, dismissQuestion } from "./dialogs.js";
import { BLANK, laidTiles, nameBlank, restore, shuffle, toRack } from "./draft.js";
import { Editor } from "./editor.js";
import { holdsTile, scorePlay, wordsThrough } from "./scoring.js";
import { describeFace, faceOf, tileElement } from "./tile.js";
import { drawUnseen } from "./unseen.js";

/** @import { Action, GameView } from "../../lib/types.js" */
/** @import { Proposal, SurfaceEvents } from "../board/surface.js" */

/** @typedef {string | number | null} DropTarget A square, a rack slot or nowhere. */

export default class CrosswordSurface {
  #view;
  #events;
  #editor;
  #board;
  #rack;
  #endDrag;
  #editable = false;
  /** @type {{ id: number, slot: number | null } | null} */
  #lifted = null;

  /**
   * @param {GameView} view
   * @param {SurfaceEvents} events
   * @param {unknown} [saved]
   */
  constructor(view, events, saved) {
    this.#view = view;
    this.#events = events;
    const editor = new Editor(restore(saved, view.board));
    this.#editor = editor;
    this.#board = new CrosswordBoard(find("#board"), view, {
      tap: (at) => this.#tapSquare(at),
      walk: (at) => this.#pointArrow(at),
      zoom: () => this.#pointArrow(null),
    });
    this.#rack = new TileRow(find("#hand"), {
      tap: (id) => this.#edit(() => editor.tapSlot(Number(id))),
      move: (id, slot) => this.#edit(() => editor.takeBack(Number(id), slot)),
    });
    enableTyping(() => this.#editable, {
      alphabet: () => alphabetOf(this.#view),
      letter: (letter, shifted) => this.#type(letter, shifted),
      undo: () => this.#edit(() => editor.undo(), { follow: true }),
      recall: () => this.#edit(() => editor.recall(), { follow: true }),
      submit: events.submit,
      enterBoard: () => this.#board.grid.focus(),
    });
    this.#endDrag = enableDragging(find("main"), {
      measure: () => this.#measure(),
      hover: (id, target) => this.#hover(Number(id), target),
      drop: (id, target) => this.#drop(Number(id), target),
      cancel: () => this.#hover(null, null),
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
    this.#view = view;
    this.#editable = editable;
    this.#editor.sync(view.rack ?? "", view.board);
    for (const root of document.querySelectorAll(".unseen-tiles")) drawUnseen(root, view);
    this.#draw();
  }

  /** @returns {Proposal | null} */
  proposal() {
    const tiles = laidTiles(this.#editor.draft);
    if (tiles.length === 0) return null;
    /** @type {Action} */
    const action = { type: "play", tiles };
    const scored = scorePlay(this.#view, tiles);
    if ("problem" in scored) return { action, summary: scored.problem, playable: false };
    const parts = { words: scored.words.join(", "), score: scored.score };
    const summary = scored.bingo
      ? say("{words} for {score}, with {bonus} for all seven tiles", {
          ...parts,
          bonus: this.#view.bingo ?? 0,
        })
      : say("{words} for {score}", parts);
    return { action, summary, playable: !this.#unnamedBlank(), gain: String(scored.score) };
  }

  /** @param {Action | null} action */
  propose(action) {
    this.#editor.replace(action?.tiles ?? []);
    // A whole word may not fit in a zoomed board's window.
    if (action?.tiles?.length) this.#board.zoomOut();
    this.#draw();
  }

  save() {
    return this.#editor.draft;
  }

  /** @param {string[]} board */
  putAway(board) {
    this.#endDrag();
    dismissQuestion();
    const kept = this.#editor.draft.filter(({ at }) => at === null || !holdsTile(board, at));
    this.#editor.load([]);
    this.#board.zoomOut();
    return kept;
  }

  /** @param {unknown} saved */
  takeUp(saved) {
    this.#editor.load(restore(saved, this.#view.board));
  }

  shuffle() {
    this.#editor.draft = shuffle(this.#editor.draft);
    this.#draw();
    announce(this.describeHand());
  }

  describeHand() {
    const faces = this.#editor.draft.filter(({ at }) => !at).map(({ face }) => face);
    const tiles = faces.join(", ").replaceAll(BLANK, say("blank"));
    return tiles && say("Rack: {tiles}.", { tiles });
  }

  chooseSwap() {
    const faces = this.#editor.draft.map((tile) => tile.face);
    return chooseSwap(this.#view, faces);
  }

  /**
   * Makes one change to the draft, and then all that follows from it.
   * @param {() => void} change
   */
  #edit(change, { follow = false } = {}) {
    if (!this.#editable) return;
    const before = JSON.stringify(this.#editor.draft);
    change();
    this.#draw();
    if (follow) this.#board.grid.focus(this.#editor.arrow?.at);
    if (JSON.stringify(this.#editor.draft) === before) return;
    this.#events.change();
    this.#nameBlank();
  }

  #unnamedBlank() {
    return this.#editor.draft.find(({ at, letter }) => at !== null && letter === BLANK);
  }

  async #nameBlank() {
    const blank = this.#unnamedBlank();
    if (!blank) return;
    const letter = await chooseLetter(this.#scored()?.score, alphabetOf(this.#view));
    this.#edit(() => {
      if (letter) this.#editor.draft = nameBlank(this.#editor.draft, blank.id, letter);
      else if (this.#unnamedBlank()) this.#editor.undo();
    });
  }

  /** @param {string} at */
  #tapSquare(at) {
    const { board } = this.#view;
    if (holdsTile(board, at)) this.#events.define(wordsThrough(board, at));
    else this.#edit(() => this.#editor.tapSquare(at));
  }

  /**
   * Moves the arrow, if there is one, or puts it away.
   * @param {string | null} at
   */
  #pointArrow(at) {
    const { arrow } = this.#editor;
    this.#editor.arrow = arrow && at ? { ...arrow, at } : null;
    this.#draw();
  }

  /**
   * @param {string} letter
   * @param {boolean} wantsBlank
   */
  #type(letter, wantsBlank) {
    const change = () => {
      const problem = this.#editor.type(letter, wantsBlank, this.#board.grid.current);
      if (!problem) return;
      this.#events.remark(problem);
      shake(this.#rack.element);
    };
    this.#edit(change, { follow: true });
  }

  /** @returns {(x: number, y: number) => DropTarget} */
  #measure() {
    const [squareAt, slotAt] = [this.#board.measure(), this.#rack.measure()];
    return (x, y) => squareAt(x, y) ?? slotAt(x, y);
  }

  /**
   * @param {number | null} id
   * @param {DropTarget} target
   */
  #hover(id, target) {
    const isFree = typeof target === "string" && !holdsTile(this.#view.board, target);
    this.#board.aim(isFree ? target : null);
    const slot = typeof target === "number" ? target : null;
    if (this.#lifted?.id === id && this.#lifted.slot === slot) return;
    const held = id ?? this.#lifted?.id;
    this.#lifted = id === null ? null : { id, slot };
    if (this.#editor.draft.some((tile) => tile.id === held && tile.at)) this.#draw();
    else this.#drawRack();
  }

  /**
   * @param {number} id
   * @param {DropTarget} target
   */
  #drop(id, target) {
    this.#editor.arrow = this.#lifted = null;
    this.#board.aim(null);
    if (!this.#editable) return this.#draw();
    if (typeof target !== "string") {
      this.#edit(() => this.#editor.takeBack(id, target ?? undefined));
      return;
    }
    this.#board.grid.focus(target);
    this.#edit(() => this.#editor.put(id, target));
  }

  #scored() {
    const scored = scorePlay(this.#view, laidTiles(this.#editor.draft));
    return "problem" in scored ? null : scored;
  }

  #draw() {
    const { draft, arrow } = this.#editor;
    const [view, editable, lifted] = [this.#view, this.#editable, this.#lifted?.id ?? null];
    this.#board.draw({ view, draft, arrow, scored: this.#scored(), lifted, editable });
    this.#drawRack();
  }

  #drawRack() {
    const { draft, selected } = this.#editor;
    const [view, editable, lifted] = [this.#view, this.#editable, this.#lifted?.id ?? null];
    // Over the rack, a dragged tile opens the slot that it would take.
    const slot = this.#lifted?.slot ?? null;
    const order = lifted === null || slot === null ? draft : toRack(draft, lifted, slot);
    this.#rack.draw(
      order.map(({ id, face: letter, at }) => {
        const face = faceOf(view.values, letter);
        const isAway = at !== null || id === lifted;
        return {
          id: String(id),
          label: at
            ? say("{tile}, laid on {at}", { tile: describeFace(face), at })
            : describeFace(face),
          tile: isAway ? null : tileElement(face, "", editable ? String(id) : ""),
          selected: id === selected,
        };
      }),
    );
  }
}
