// The review of a finished game: one turn on the board at a time, to study or to try again.

import { ApiError, api } from "../../lib/api.js";
import { find, isolate } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { nameOf } from "../../lib/wording.js";
import { focusBoard, setButton } from "../play/controls.js";
import { showDefinitions } from "../play/definitions.js";
import { Seats, write } from "../play/seats.js";
import { drawStatus } from "../play/status.js";
import { describeEnding, describeEntry, describeResult, isYou } from "../play/wording.js";
import { drawChart } from "./chart.js";
import { knownRating } from "./choices.js";
import { drawChoices, drawMisses, drawRacks } from "./findings.js";
import { viewBefore } from "./position.js";
import { costText, describeAccuracy, describeVerdict, moveName, percent } from "./wording.js";

/** @import { SurfaceClass } from "../board/surface.js" */
/** @import { Status } from "../play/status.js" */
/** @import { Action, GameView, RatedMove, Review, ReviewTurn, TurnAnalysis } from "../../lib/types.js" */

/** A smaller cost than this is the search's noise. */
const AS_GOOD_AS_BEST = 0.3;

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
    const wasAwaited = !this.#turn?.analysis;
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
    if (wasAwaited) this.#layOut();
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
    const [turn, proposal] = [this.#turn, this.surface.proposal()];
    if (!turn || !this.#isPuzzle) return;
    if (!action && !proposal?.playable) {
      return this.#tell({
        detail: proposal?.summary ?? say("Make a word first."),
        tone: "trouble",
      });
    }
    const attempt = action ?? /** @type {Action} */ (proposal?.action);
    const remark = await this.#judge(turn, attempt);
    if (this.#isPuzzle && this.#turn?.turn === turn.turn) this.#tell(remark);
  }

  /**
   * @param {ReviewTurn} turn
   * @param {Action} action
   * @returns {Promise<Partial<Status>>}
   */
  async #judge({ turn, analysis }, action) {
    let rating = analysis && knownRating(analysis, action);
    try {
      if (!rating) this.#tell({ detail: say("Weighing your move…") });
      rating ??= /** @type {TurnAnalysis} */ (
        (await api("POST", `/games/${this.#game.id}/review/try`, { turn, action })).analysis
      );
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { detail: error.message, tone: error.code === "not_a_word" ? "no-word" : "trouble" };
    }
    const [name, cost] = [moveName(rating.played), costText(rating.cost)];
    if (rating.cost < AS_GOOD_AS_BEST) {
      return {
        headline: say("Solved!"),
        detail: say("Nothing beats {name}.", { name }),
        tone: "won",
      };
    }
    const isBetter = rating.cost < (analysis?.cost ?? 0) - AS_GOOD_AS_BEST;
    const headline = isBetter ? say("Better, but there is more") : say("No better than before");
    return {
      headline,
      detail: say("{name} costs {cost}. Keep looking.", { name, cost }),
      tone: "",
    };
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
    drawChoices(turn?.board ?? [], analysis, (move) => this.#showChoice(move));
    drawRacks(game, turn?.racks ?? game.seats.map(({ rack }) => rack ?? ""));
  }

  /** @param {RatedMove} move */
  #showChoice(move) {
    this.surface.propose(move.action);
    const detail = this.surface.proposal()?.summary ?? moveName(move);
    const chance =
      move.win_chance === null
        ? ""
        : say("wins {percent}", { percent: percent(100 * move.win_chance) });
    const instead = {
      headline: say("Instead: {move}", { move: moveName(move) }),
      detail: [detail, chance].filter(Boolean).join(" · "),
      tone: "",
    };
    this.#tell(move === this.#turn?.analysis?.played ? {} : instead);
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
    find("main").classList.toggle("has-draft", proposal !== null);
    for (const id of ["first", "previous"]) setButton(id, !isPuzzle, this.index > 0);
    for (const id of ["next", "last"]) setButton(id, !isPuzzle, this.index < count);
    for (const id of ["answer", "shuffle", "recall", "pass"]) setButton(id, isPuzzle);
    setButton("swap", isPuzzle && viewBefore(game, this.#turn).swap_limit !== 0);
    setButton("play", isPuzzle, Boolean(proposal?.playable));
    setButton("try-again", !isPuzzle && this.index < count, Boolean(this.#turn?.analysis));
    setButton("start", this.index === count);
    write(find("#gain"), proposal?.gain ?? "");
    write(
      find("#remainder"),
      this.index < count ? say("{turn} of {count}", { turn: this.index + 1, count }) : say("End"),
    );
  }

  tryAgain() {
    if (this.#turn?.analysis) this.goTo(this.index, true);
  }
}
