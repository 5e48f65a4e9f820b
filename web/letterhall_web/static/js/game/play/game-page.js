// The page of a game in play or over. It holds the latest view and redraws from it.

import { mountChat } from "../../chat.js";
import { find } from "../../lib/dom.js";
import { announce, showConnection } from "../../lib/notices.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { cheer, shake } from "../board/motion.js";
import { timeLeft } from "./clocks.js";
import { play } from "./commands.js";
import { drawControls, setButton } from "./controls.js";
import { showDefinitions } from "./definitions.js";
import { OwnHand, SharedHand } from "./hands.js";
import { Moves } from "./moves.js";
import { Notices, Tips } from "./notes.js";
import { Panel } from "./panel.js";
import { LOW_TIME_MS, Seats, seatNote } from "./seats.js";
import { Sender } from "./sender.js";
import { playSound } from "./sounds.js";
import { hasWon, hidesRacks, isOver, isPlaying, isYourTurn } from "./standing.js";
import { describeDelay, describeOutage, describeRematch, drawStatus, statusOf } from "./status.js";
import { savedDraft } from "./storage.js";
import { toldSince } from "./story.js";
import { drawTally } from "./tally.js";

/** @import { Action, GameView } from "../../lib/types.js" */
/** @import { SurfaceClass } from "../board/surface.js" */
/** @import { Hand } from "./hands.js" */

const TICK_MS = 250;
/** The server rules on a clock that runs out within this, unless it is down. */
const VERDICT_WITHIN_MS = 3000;
const REFUSALS_THAT_NAME_TILES = ["not_a_word", "tiles_not_held"];

export class GamePage {
  #seats;
  #moves;
  #tips;
  #sender;
  #chat = mountChat(find("#chat"));
  #notices = new Notices();
  /** @type {{ detail: string, tone: string } | null} The answer to the player's last press. */
  #remark = null;
  /** A new move is told in place of the draft, until the player next touches that. */
  #hasNews = true;
  /** @type {number | null} The server's time when the link to it was lost. */
  #cutOffAt = null;
  /** What the status card's height was last fitted to. */
  #fitted = "";
  #clockSkew = 0;
  #hurriedOnTurn = -1;

  /**
   * @param {GameView} view
   * @param {SurfaceClass} Surface
   */
  constructor(view, Surface) {
    const define = (/** @type {string[]} */ words) => showDefinitions(this.view, words);
    const events = {
      change: () => this.draftChanged(),
      submit: () => play(this),
      remark: (/** @type {string} */ text) => this.tell(text),
      define,
    };
    this.view = view;
    this.surface = new Surface(view, events, savedDraft(view.id));
    /** @type {Hand} */
    this.ownTiles = hidesRacks(view)
      ? new SharedHand(view, this.surface, () => this.#coverMoved())
      : new OwnHand(view, this.surface);
    this.panel = new Panel(view);
    this.#seats = new Seats(view);
    this.#moves = new Moves({ define, point: (squares) => this.surface.grid.point(squares) });
    this.#tips = new Tips(isPlaying(view));
    this.#sender = new Sender(view.id, {
      done: (reply, action) => this.#sent(reply, action),
      refused: (error) => this.#refused(error),
      overtaken: () => this.#noteMissed(),
      changed: () => this.#senderChanged(),
    });
    this.receive(view);
    this.#sender.resume(view);
    this.#tellNextStep();
    find("#result").hidden = !isOver(view);
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** The server's time. It stands still while the server may be down, as the clocks then do. */
  get #now() {
    return (navigator.onLine && this.#cutOffAt) || Date.now() + this.#clockSkew;
  }

  /** @param {"online" | "offline"} status */
  connectionChanged(status) {
    showConnection(status);
    if ((status === "offline") === (this.#cutOffAt !== null)) return;
    this.#cutOffAt = status === "offline" ? Date.now() + this.#clockSkew : null;
    this.#draw();
  }

  /**
   * Takes a view from the socket or from a reply, whichever comes first.
   * @param {GameView} view
   */
  receive(view) {
    const before = this.view;
    if (view.version < before.version) return;
    this.view = view;
    this.#clockSkew = view.now_ms - Date.now();
    this.ownTiles.show(view);
    if (!isPlaying(view)) {
      this.surface.propose(null);
      this.#tips.dismiss();
    }
    if (view.turn !== before.turn || view.status !== before.status) this.#tellNews(before);
    if (describeRematch(view) !== describeRematch(before)) {
      this.#remark = null;
      announce(describeRematch(view));
    }
    this.#sender.notice(view);
    if (isOver(view)) drawTally(view);
    this.#moves.draw(view);
    this.#notices.draw(view.notices);
    this.#chat.update(view);
    this.panel.noticeChat(view);
    this.ownTiles.save();
    this.#draw();
  }

  /**
   * @param {Action} action
   * @param {Pick<GameView, "turn" | "you">} meantFor The turn and seat for which it was chosen.
   */
  send(action, { turn, you } = this.view) {
    this.#remark = null;
    return this.#sender.send(action, turn, you);
  }

  /**
   * Answers a press, in the status card and aloud.
   * @param {string} detail
   */
  tell(detail, tone = "") {
    this.#remark = { detail, tone };
    this.#draw();
    announce(detail);
    if (!tone) return;
    shake(find("#status"));
    playSound("refused");
  }

  cancelWaiting() {
    const { mayHaveArrived } = this.#sender;
    this.#sender.cancel();
    this.tell(
      mayHaveArrived
        ? say("It will not be sent again, but it may already have arrived.")
        : say("Cancelled. Your move was not sent."),
    );
  }

  draftChanged() {
    const { waiting } = this.#sender;
    this.#remark = null;
    this.#hasNews = false;
    if ((waiting?.tiles || waiting?.cells) && !this.#isDraft(waiting)) this.cancelWaiting();
    this.ownTiles.save();
    this.#draw();
    playSound("tile");
    const proposal = this.surface.proposal();
    if (proposal) announce(proposal.summary);
  }

  /** @param {Action} action */
  #isDraft(action) {
    return JSON.stringify(this.surface.proposal()?.action) === JSON.stringify(action);
  }

  #senderChanged() {
    const { delay, mayHaveArrived } = this.#sender;
    if (delay && find("#cancel").hidden) announce(describeDelay(delay, mayHaveArrived));
    this.#draw();
  }

  /** @param {{ code: string, message: string }} error */
  #refused({ code, message }) {
    const isSecret = this.ownTiles.isCovered && REFUSALS_THAT_NAME_TILES.includes(code);
    const text = isSecret ? say("The move was refused.") : message;
    this.tell(text, code === "not_a_word" ? "no-word" : "trouble");
  }

  #coverMoved() {
    this.#remark = null;
    this.#hasNews = true;
    this.#draw();
  }

  #noteMissed() {
    const { detail, earlier } = statusOf(this.view, this.#now);
    const missed = say("The game went on before your move could be sent.");
    this.tell([missed, detail, earlier].filter(Boolean).join(" "));
  }

  /**
   * @param {GameView | null} view
   * @param {Action} action
   */
  #sent(view, action) {
    // A draft that is no longer the move sent is already a plan for the next turn.
    const isSpent = this.#isDraft(action);
    this.#tips.dismiss();
    if (view) this.receive(view);
    if (isSpent || action.type === "pass" || action.type === "swap") this.surface.propose(null);
    this.ownTiles.save();
  }

  /** @param {GameView} before */
  #tellNews(before) {
    const { view } = this;
    this.#remark = null;
    this.#hasNews = true;
    for (const line of toldSince(view, before)) announce(line);
    if (!isOver(view)) announce(view.headline ?? "");
    playSound(isOver(view) ? "over" : isYourTurn(view) ? "yourTurn" : "move");
    find("#result").hidden = !isOver(view);
    if (hasWon(view)) cheer(this.surface.grid.tilesOn([...this.surface.grid.cells.keys()]));
    this.#tellNextStep();
  }

  #tellNextStep() {
    const { view } = this;
    if (view.status !== "finished" || view.you === null) return;
    if (!view.seats.some((seat) => seat.matched)) return;
    // Offline, the result stands without it.
    import("./next-step.js").then(({ tellNextStep }) => tellNextStep(view)).catch(() => {});
  }

  /** Whether a clock is running that the page has no word of. */
  get #isUnheard() {
    const deadline = this.view.deadline_at_ms;
    if (deadline === null) return false;
    return this.#cutOffAt !== null || this.#now > deadline + VERDICT_WITHIN_MS;
  }

  #tick() {
    const { view } = this;
    if (view.deadline_at_ms === null && view.open_challenge === null) return;
    if (view.open_challenge || this.#isUnheard) this.#draw();
    else this.#seats.tick(view, this.#now);
    const ms = isYourTurn(view) ? timeLeft(view, view.to_move ?? 0, this.#now) : null;
    if (ms === null || ms > LOW_TIME_MS || this.#hurriedOnTurn === view.turn) return;
    this.#hurriedOnTurn = view.turn;
    const left = sayCounted("{count} second left.", "{count} seconds left.", Math.ceil(ms / 1000));
    announce(ms < 0 ? say("Overtime") : left);
    playSound("hurry");
  }

  #draw() {
    const { view } = this;
    const proposal = this.surface.proposal();
    const status = statusOf(view, this.#now);
    const news = status.detail;
    const { delay, isBusy, mayHaveArrived } = this.#sender;
    if (proposal && !this.#hasNews) status.detail = proposal.summary;
    if (this.#remark)
      Object.assign(status, this.#remark, { tone: this.#remark.tone || status.tone });
    if (delay) {
      Object.assign(status, { detail: describeDelay(delay, mayHaveArrived), tone: "waiting" });
    }
    if (status.detail !== news) status.earlier = "";
    if (this.#isUnheard) status.detail += ` ${describeOutage()}`;
    const fitted = `${view.turn} ${view.status} ${innerWidth}`;
    drawStatus(status, fitted === this.#fitted);
    this.#fitted = fitted;
    setButton("cancel", delay !== null);
    // On a shared device the card takes the colour of whoever holds it.
    if (view.your_seats.length > 1) find("#status").dataset.seat = String(view.you);
    drawControls(view, proposal, this.#now, this.ownTiles.isCovered);
    this.ownTiles.draw?.(this.#now);
    find("#play").ariaBusy = isBusy || delay ? "true" : null;
    // A plan for a later turn leaves the real scores in sight.
    const scoresAfter = isYourTurn(view) ? proposal?.scores : undefined;
    this.#seats.draw(view, (seat) => seatNote(view, seat), scoresAfter);
    this.#seats.tick(view, this.#now);
  }
}
