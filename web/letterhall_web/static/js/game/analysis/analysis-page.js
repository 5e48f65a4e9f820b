// The analysis board: one position, its best moves, and the moves tried from it.

import { ApiError, api } from "../../lib/api.js";
import { find, pageData } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { allOf, scoreline } from "../../lib/wording.js";
import { setButton } from "../play/controls.js";
import { Seats, seatNote, write } from "../play/seats.js";
import { drawStatus } from "../play/status.js";
import { nameOf } from "../play/wording.js";
import { attempt, drawAttemptButtons } from "../review/attempt.js";
import { signature } from "../review/choices.js";
import { describeChoice, describeVerdict, moveName } from "../review/wording.js";
import { addressOf, queryOfSetup } from "./address.js";
import { drawBest, drawTrail, listedMoves, markPicked } from "./lists.js";
import { analyse, Thinker } from "./thinking.js";

/** @import { SurfaceClass } from "../board/surface.js" */
/** @import { Status } from "../play/status.js" */
/** @import { Action, RatedMove, ShowPositionResponse } from "../../lib/types.js" */
/** @import { Step } from "./lists.js" */
/** @import { Source } from "./source.js" */
/** @import { Thought, Variation } from "./thinking.js" */

/**
 * @typedef {object} Place
 * @property {number} index Of the source's turn.
 * @property {Step[]} steps The moves from there, with those still ahead.
 * @property {number} depth How many of them are on the board.
 * @property {number | null} lineFrom The depth from which the steps are the computer's line.
 */

/**
 * @param {Variation} variation
 * @returns {Promise<ShowPositionResponse>}
 */
export function fetchPosition(variation) {
  return api("POST", "/analysis/position", variation);
}

/** @param {RatedMove} move */
function describeBest(move) {
  return describeChoice(move, say("Best: {name}", { name: moveName(move) })).detail;
}

/** @param {string[]} words */
function describeUnlisted(words) {
  return sayCounted(
    "{words} is not in the word list.",
    "{words} are not in the word list.",
    words.length,
    { words: allOf(words) },
  );
}

export class AnalysisPage {
  #source;
  #shown;
  #seats;
  /** @type {Place} */
  #place;
  /** @type {Place} Where the latest step leads, which the board may not show yet. */
  #heading;
  #thinker = new Thinker();
  /** @type {Thought} */
  #thought = { analysis: null, done: false };
  /** @type {Partial<Status>} What the player's last press brought. */
  #remark = {};
  /** @type {Action | null} A swap or a pass picked from the list, which a board cannot show. */
  #wordless = null;
  #isJudging = false;

  /**
   * @param {Source} source
   * @param {Action[]} moves
   * @param {ShowPositionResponse} shown
   * @param {SurfaceClass} Surface
   */
  constructor(source, moves, shown, Surface) {
    this.#source = source;
    this.#shown = shown;
    const entries = shown.view.history.slice(shown.view.history.length - moves.length);
    const steps = entries.map(({ words = [], score }, at) => ({ action: moves[at], words, score }));
    this.#place = { index: source.opened, steps, depth: steps.length, lineFrom: null };
    this.#heading = this.#place;
    // Stepping through a game scores nothing.
    this.#seats = new Seats({ ...this.#view, status: "finished" });
    this.surface = new Surface(this.#view, {
      change: () => this.draftChanged(),
      submit: () => this.check(),
      remark: (detail) => this.#tell({ detail }),
      define: () => {},
    });
    this.#layOut();
  }

  get #view() {
    const { view } = this.#shown;
    const { names } = this.#source;
    return { ...view, seats: view.seats.map((s, seat) => ({ ...s, name: names[seat] ?? s.name })) };
  }

  /** @param {Place} place */
  #variation({ index, steps, depth } = this.#place) {
    const moves = steps.slice(0, depth).map(({ action }) => action);
    return { ...this.#source.starts[index], moves };
  }

  /**
   * One step along the moves tried or, from their start, along the game's own turns.
   * @param {1 | -1} by
   * @param {Place} from
   * @returns {Place | null}
   */
  #neighbour(by, from) {
    const { index, steps, depth } = from;
    if (depth === 0 && this.#source.starts[index + by]) {
      return { index: index + by, steps: [], depth: 0, lineFrom: null };
    }
    return depth + by >= 0 && depth + by <= steps.length ? { ...from, depth: depth + by } : null;
  }

  /** @param {1 | -1} by */
  step(by) {
    const place = this.#neighbour(by, this.#heading);
    if (place) this.#goTo(place);
  }

  /**
   * @param {Place} place
   * @param {Partial<Status>} remark
   */
  async #goTo(place, remark = {}) {
    this.#heading = place;
    try {
      const shown = await fetchPosition(this.#variation(place));
      if (this.#heading !== place) return;
      [this.#shown, this.#place, this.#remark] = [shown, place, remark];
      this.#layOut();
      announce([remark.earlier, this.#status().headline].filter(Boolean).join(". "));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (this.#heading !== place) return;
      this.#heading = this.#place;
      this.#tell({ detail: error.message, tone: "trouble" });
    }
  }

  draftChanged() {
    this.#wordless = null;
    const proposal = this.surface.proposal();
    this.#tell(proposal ? { detail: proposal.summary } : {});
  }

  /**
   * Makes a move, and goes on from the position after it.
   * @param {Action} [chosen] By default, the draft.
   */
  async check(chosen = this.#wordless ?? undefined) {
    const from = this.#place;
    if (this.#isJudging || this.#heading !== from || this.#view.to_move === null) return;
    this.#isJudging = true;
    const remark = await attempt(this.surface, chosen, (action) => this.#goOn(from, action));
    this.#isJudging = false;
    if (this.#heading === from) this.#tell(remark);
  }

  /**
   * Gives what to say if the move cannot be made.
   * @param {Place} from
   * @param {Action} action
   * @returns {Promise<Partial<Status>>}
   */
  async #goOn(from, action) {
    let earlier = "";
    let step = listedMoves(this.#thought.analysis).find(
      (move) => signature(move.action) === signature(action),
    );
    if (!step) {
      this.#tell({ detail: say("Weighing your move…") });
      const { turn, unlisted_words } = await analyse(this.#variation(), action);
      if (!turn || unlisted_words.length > 0) {
        return { detail: describeUnlisted(unlisted_words), tone: "no-word" };
      }
      step = turn.played;
      earlier = `${moveName(step)} · ${describeVerdict(turn)}`;
    }
    const steps = [...from.steps.slice(0, from.depth), step];
    const next = { ...from, steps, depth: steps.length, lineFrom: null };
    if (this.#heading === from) this.#goTo(next, { earlier });
    return {};
  }

  /** @param {RatedMove} move */
  #pick(move) {
    this.surface.propose(move.action);
    const proposal = this.surface.proposal();
    this.#wordless = proposal ? null : move.action;
    this.#tell({ detail: describeChoice(move, proposal?.summary).detail });
    find("#board").scrollIntoView({ block: "nearest" });
  }

  /** @param {Partial<Status>} remark */
  #tell(remark) {
    this.#remark = remark;
    this.#draw();
    if (remark.detail) announce(remark.detail);
  }

  /** Sets the board up for a new position, and starts thinking about it. */
  #layOut() {
    const [view, { index, depth }, variation] = [this.#view, this.#place, this.#variation()];
    this.#wordless = null;
    this.surface.propose(null);
    this.surface.show(view, view.to_move !== null);
    history.replaceState(null, "", addressOf(view.rules, variation, variation.moves));
    find("#link", HTMLInputElement).value = location.href;
    find("#back", HTMLAnchorElement).href = this.#source.back(variation);
    const edit = `/analysis/${view.rules}/setup?${queryOfSetup(this.#shown.setup)}`;
    document.querySelector("#edit")?.setAttribute("href", edit);
    for (const link of find("#sign-in").querySelectorAll("a")) {
      link.search = String(new URLSearchParams({ next: location.pathname + location.search }));
    }
    if (view.to_move === null) {
      this.#thinker.stop();
      return this.#receive({ analysis: null, done: true });
    }
    const played = depth === 0 ? this.#source.played(index, this.#shown) : null;
    this.#thinker.think(variation, played, (thought) => this.#receive(thought));
  }

  /** @param {Thought} thought */
  #receive(thought) {
    this.#thought = thought;
    this.#takeLine(thought.analysis?.line ?? []);
    const { steps, depth, lineFrom } = this.#place;
    const title = lineFrom === null ? say("Moves tried") : say("Best play to the end");
    drawTrail(title, steps, depth, (depth) => this.#goTo({ ...this.#place, depth }));
    drawBest(this.#view.board, thought, (move) => this.#pick(move));
    const visitor = pageData("visitor");
    find("#sign-in").hidden = !thought.error || !thought.done || Boolean(visitor?.registered);
    this.#draw();
    if (thought.done || thought.error) announce(this.#finding());
  }

  /**
   * An endgame's line becomes the steps ahead, unless the player is on one already.
   * @param {Step[]} line
   */
  #takeLine(line) {
    const place = this.#place;
    if (line.length === 0 || (place.depth < place.steps.length && place.lineFrom !== place.depth))
      return;
    place.steps = [...place.steps.slice(0, place.depth), ...line];
    place.lineFrom = place.depth;
  }

  #finding() {
    const [view, { analysis, error }] = [this.#view, this.#thought];
    if (view.to_move === null) return scoreline(view.seats.map(({ score }) => score));
    if (error) return error.message;
    const best = analysis?.moves[0];
    return best ? describeBest(best) : say("Thinking…");
  }

  /** @returns {Status} */
  #status() {
    const [view, { analysis }] = [this.#view, this.#thought];
    const headline =
      view.to_move === null
        ? say("Game over")
        : say("{name} to move", { name: nameOf(view, view.to_move) });
    let earlier =
      this.#shown.drawn && view.to_move !== null ? say("New tiles are drawn at random.") : "";
    if (analysis?.turn) {
      const { turn, unlisted_words: unlisted } = analysis;
      const move = moveName(turn.played);
      const verdict = unlisted.length ? describeUnlisted(unlisted) : describeVerdict(turn);
      earlier = say("Played: {move}. {verdict}", { move, verdict });
    }
    const tone = this.#thought.error ? "trouble" : "";
    const status = { headline, detail: this.#finding(), tone, ...this.#remark };
    return { ...status, earlier: status.earlier || earlier };
  }

  #draw() {
    const [view, proposal, { index }] = [this.#view, this.surface.proposal(), this.#place];
    const [isOpen, count] = [view.to_move !== null, this.#source.starts.length];
    drawStatus(this.#status());
    this.#seats.draw(
      view,
      (seat) => (view.seats[seat].left ? seatNote(view, seat) : ""),
      proposal?.scores,
    );
    markPicked(proposal?.action ?? this.#wordless);
    setButton("previous", true, this.#neighbour(-1, this.#place) !== null);
    setButton("next", true, this.#neighbour(1, this.#place) !== null);
    drawAttemptButtons(this.surface, view, isOpen);
    if (this.#wordless) setButton("play", true);
    find("#remainder").hidden = count < 2;
    write(find("#remainder"), say("{turn} of {count}", { turn: index + 1, count }));
  }
}
