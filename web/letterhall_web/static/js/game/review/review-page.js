// The review of a finished game: one turn on the board at a time, to study or to try again.

import { api } from "../../lib/api.js";
import { find, isolate } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { nameOf } from "../../lib/wording.js";
import { focusBoard, setButton } from "../play/controls.js";
import { showDefinitions } from "../play/definitions.js";
import { Seats, write } from "../play/seats.js";
import { drawStatus } from "../play/status.js";
import { describeEnding, describeEntry, describeResult, isYou } from "../play/wording.js";
import { attempt, describeAttempt, drawAttemptButtons } from "./attempt.js";
import { drawChart } from "./chart.js";
import { drawChoices, drawMisses, drawRacks } from "./findings.js";
import { viewBefore } from "./position.js";
import { describeAccuracy, describeChoice, describeVerdict } from "./wording.js";

/** @import { SurfaceClass } from "../board/surface.js" */
/** @import { Status } from "../play/status.js" */
/** @import { Action, GameView, RatedMove, Review } from "../../lib/types.js" */

export class ReviewPage {
  /** The turn on the board; one past the last for the final position. */
  index = 0;
  #game;
  #review;
  #seats;
  #isPuzzle = false;
  /** @type {Partial<Status>} What the player's last press brought. */
  #remark = {};
  #drawnMisses = "";

  /**
   * @param {GameView} game
   * @param {Review} review
   * @param {SurfaceClass} Surface
   */
  constructor(game, review, Surface) {
    this.#game = game;
    this.#review = review;
    this.#seats = new Seats(game);
    this.surface = new Surface(game, {
      change: () => this.draftChanged(),
      submit: () => this.check(),
      remark: (detail) => this.#tell({ detail }),
      define: (words) => showDefinitions(game, words),
    });
  }

  get isPuzzle() {
    return this.#isPuzzle;
  }

  get #turn() {
    return this.#review.turns.at(this.index);
  }

  /** @param {Review} review */
  receive(review) {
    const shown = JSON.stringify(this.#turn?.analysis);
    this.#review = review;
    const misses = JSON.stringify(review.seats);
    if (misses !== this.#drawnMisses) {
      const goTo = (/** @type {number} */ index, isPuzzle = false) => {
        this.goTo(index, isPuzzle);
        scrollTo({ top: 0 });
      };
      drawMisses(this.#game, review, { goTo, tryAgain: (index) => goTo(index, true) });
    }
    this.#drawnMisses = misses;
    // New figures must not sweep away a draft, or a move that is being looked at.
    const isInUse = this.#isPuzzle || this.#remark.headline;
    if (!isInUse && shown !== JSON.stringify(this.#turn?.analysis)) this.#layOut();
    this.#draw();
  }

  /** @param {number} index */
  goTo(index, isPuzzle = false) {
    this.index = Math.max(0, Math.min(index, this.#review.turns.length));
    this.#isPuzzle = isPuzzle;
    this.#remark = {};
    this.#layOut();
    this.#draw();
    const { headline, detail } = this.#status();
    announce(`${headline}. ${detail}`);
    history.replaceState(null, "", `#turn-${this.index + 1}`);
    if (isPuzzle) focusBoard();
  }

  draftChanged() {
    const proposal = this.surface.proposal();
    this.#remark = proposal ? { detail: proposal.summary } : {};
    this.#draw();
    if (proposal) announce(proposal.summary);
  }

  /**
   * Asks what the computer makes of the player's new attempt at a turn.
   * @param {Action} [action] By default, the draft.
   */
  async check(action) {
    const turn = this.#turn;
    if (!turn || !this.#isPuzzle) return;
    const remark = await attempt(this.surface, action, async (move) => {
      this.#tell({ detail: say("Weighing your move…") });
      const tried = { turn: turn.turn, action: move };
      const { analysis } = await api("POST", `/games/${this.#game.id}/review/try`, tried);
      return describeAttempt(analysis, turn.analysis, analysis.verdict === "best");
    });
    if (this.#isPuzzle && this.#turn?.turn === turn.turn) this.#tell(remark);
  }

  /** @param {Partial<Status>} remark */
  #tell(remark) {
    this.#remark = remark;
    this.#draw();
    announce([remark.headline, remark.detail].filter(Boolean).join(" "));
  }

  /** Sets up the board and the lists for the turn. */
  #layOut() {
    const [game, turn] = [this.#game, this.#turn];
    const entry = turn && !this.#isPuzzle ? game.history[turn.turn] : null;
    this.surface.propose(null);
    this.surface.show(viewBefore(game, turn), this.#isPuzzle);
    this.surface.propose(entry ? { type: "play", tiles: entry.tiles, cells: entry.cells } : null);
    const analysis = entry ? (turn?.analysis ?? null) : null;
    drawChoices(turn?.board ?? [], analysis, (move) =>
      this.#showChoice(move, move === analysis?.played),
    );
    drawRacks(
      game,
      turn?.racks ?? game.seats.map(({ rack }) => rack ?? ""),
      analysis?.luck ?? null,
    );
  }

  /**
   * @param {RatedMove} move
   * @param {boolean} isPlayed
   */
  #showChoice(move, isPlayed) {
    this.surface.propose(move.action);
    const instead = describeChoice(move, this.surface.proposal()?.summary);
    this.#tell(isPlayed ? {} : instead);
    find("#board").scrollIntoView({ block: "nearest" });
  }

  /** @returns {Status} */
  #status() {
    const [game, turn] = [this.#game, this.#turn];
    if (!turn) return { headline: describeResult(game), detail: describeEnding(game), tone: "" };
    if (this.#isPuzzle) {
      const name = isolate(nameOf(game.seats[turn.seat], game.seats));
      const detail = isYou(game, turn.seat)
        ? say("Find a better move.")
        : say("Find a better move for {name}.", { name });
      return {
        headline: say("Turn {turn} again", { turn: this.index + 1 }),
        detail,
        tone: "yours",
        ...this.#remark,
      };
    }
    const entry = game.history[turn.turn];
    const verdict = turn.analysis ? describeVerdict(turn.analysis) : "";
    const detail = entry.withdrawn ? say("Taken back. {verdict}", { verdict }) : verdict;
    const tone = turn.analysis?.verdict ?? "";
    return { headline: describeEntry(game, entry), detail, tone, ...this.#remark };
  }

  #draw() {
    const [game, review, isPuzzle] = [this.#game, this.#review, this.#isPuzzle];
    const proposal = this.surface.proposal();
    const count = review.turns.length;
    drawStatus(this.#status());
    drawChart(game, review, this.index, (index) => this.goTo(index));
    /** @param {number} seat */
    const accuracyOf = (seat) => describeAccuracy(review.seats[seat]?.accuracy ?? null);
    this.#seats.draw(viewBefore(game, this.#turn), accuracyOf, proposal?.scores);
    for (const id of ["first", "previous"]) setButton(id, !isPuzzle, this.index > 0);
    for (const id of ["next", "last"]) setButton(id, !isPuzzle, this.index < count);
    drawAttemptButtons(this.surface, viewBefore(game, this.#turn), isPuzzle);
    setButton("try-again", !isPuzzle && this.index < count, Boolean(this.#turn?.analysis));
    setButton("start", this.index === count);
    Object.assign(find("#analyse"), {
      href: `/analysis/${game.rules}?game=${game.id}&turn=${this.index + 1}`,
      hidden: isPuzzle || !this.#turn?.analysis,
    });
    write(
      find("#remainder"),
      this.index < count ? say("{turn} of {count}", { turn: this.index + 1, count }) : say("End"),
    );
  }

  tryAgain() {
    if (this.#turn?.analysis) this.goTo(this.index, true);
  }
}
