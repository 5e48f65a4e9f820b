// The page of a game in play or over. It holds the latest view and redraws from it.

import { mountChat } from "../../chat.js";
import { find } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { cheer, shake } from "../board/motion.js";
import { timeLeft } from "./clocks.js";
import { play } from "./commands.js";
import { drawControls } from "./controls.js";
import { showDefinitions } from "./definitions.js";
import { Moves } from "./moves.js";
import { Notices, Tips } from "./notes.js";
import { Panel } from "./panel.js";
import { LOW_TIME_MS, Seats, seatNote } from "./seats.js";
import { Sender } from "./sender.js";
import { playSound } from "./sounds.js";
import { hasWon, isOver, isPlaying, isYourTurn } from "./standing.js";
import { drawStatus, headlineOf, statusOf } from "./status.js";
import { saveDraft, savedDraft } from "./storage.js";
import { drawTally } from "./tally.js";
import { describeEnding, describeEntry, whereLaid } from "./wording.js";

/** @import { Action, GameView } from "../../lib/types.js" */
/** @import { SurfaceClass } from "../board/surface.js" */

const TICK_MS = 250;
/** A move in its hold is worded here, since the wait needs nothing of the player. */
const HELD = "Your move goes in once the others have had their chance to challenge.";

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
  #hasNews = false;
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
    this.panel = new Panel(view);
    this.#seats = new Seats(view);
    this.#moves = new Moves({ define, point: (squares) => this.surface.grid.point(squares) });
    this.#tips = new Tips(isPlaying(view));
    this.#sender = new Sender(view.id, {
      done: (reply, action) => this.#sent(reply, action),
      refused: ({ code, message }) =>
        this.tell(message, code === "not_a_word" ? "no-word" : "trouble"),
      changed: () => this.#draw(),
    });
    this.receive(view);
    find("#result").hidden = !isOver(view);
    setInterval(() => this.#tick(), TICK_MS);
  }

  get #now() {
    return Date.now() + this.#clockSkew;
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
    this.#sender.notice(view);
    this.surface.show(view, isPlaying(view));
    if (!isPlaying(view)) {
      this.surface.propose(null);
      this.#tips.dismiss();
    }
    if (view.turn !== before.turn || view.status !== before.status) this.#tellNews(before);
    if (view.rematch_id && !before.rematch_id) announce(statusOf(view, this.#now).detail);
    if (isOver(view)) drawTally(view);
    this.#moves.draw(view);
    this.#notices.draw(view.notices);
    this.#chat.update(view);
    this.panel.noticeChat(view);
    this.#save();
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

  draftChanged() {
    this.#sender.cancel();
    this.#remark = null;
    this.#hasNews = false;
    this.#save();
    this.#draw();
    playSound("tile");
    const proposal = this.surface.proposal();
    if (proposal) announce(proposal.summary);
  }

  /**
   * @param {GameView} view
   * @param {Action} action
   */
  #sent(view, action) {
    // A draft that is no longer the move sent is already a plan for the next turn.
    const isSpent = JSON.stringify(this.surface.proposal()?.action) === JSON.stringify(action);
    this.#tips.dismiss();
    this.receive(view);
    if (isSpent || action.type === "pass" || action.type === "swap") this.surface.propose(null);
    this.#save();
  }

  /** @param {GameView} before */
  #tellNews(before) {
    const { view } = this;
    this.#remark = null;
    this.#hasNews = true;
    for (const entry of view.history.slice(before.history.length)) {
      const place = whereLaid(view.board, entry);
      announce(`${describeEntry(view, entry)}${place && `, at ${place}`}.`);
    }
    announce(isOver(view) ? `${describeEnding(view)} ${headlineOf(view)}.` : headlineOf(view));
    playSound(isOver(view) ? "over" : isYourTurn(view) ? "yourTurn" : "move");
    find("#result").hidden = !isOver(view);
    if (hasWon(view)) cheer(this.surface.grid.tilesOn([...this.surface.grid.cells.keys()]));
  }

  #save() {
    if (this.view.you === null) return;
    saveDraft(this.view.id, isPlaying(this.view) ? this.surface.save() : null);
  }

  #tick() {
    const { view } = this;
    if (view.deadline_at_ms === null && view.open_challenge === null) return;
    if (view.open_challenge) this.#draw();
    else this.#seats.tick(view, this.#now);
    const ms = isYourTurn(view) ? timeLeft(view, view.to_move ?? 0, this.#now) : null;
    if (ms === null || ms > LOW_TIME_MS || this.#hurriedOnTurn === view.turn) return;
    this.#hurriedOnTurn = view.turn;
    announce(`${Math.ceil(ms / 1000)} seconds left.`);
    playSound("hurry");
  }

  #draw() {
    const { view } = this;
    const proposal = this.surface.proposal();
    const status = statusOf(view, this.#now);
    const { delay, isBusy } = this.#sender;
    if (proposal && !this.#hasNews) status.detail = proposal.summary;
    if (this.#remark)
      Object.assign(status, this.#remark, { tone: this.#remark.tone || status.tone });
    if (delay?.code === "too_soon") Object.assign(status, { detail: HELD, tone: "waiting" });
    else if (delay) Object.assign(status, { detail: delay.message, tone: "trouble" });
    drawStatus(status);
    // On a shared device the card takes the colour of whoever holds it.
    if (view.your_seats.length > 1) find("#status").dataset.seat = String(view.you);
    drawControls(view, proposal, this.#now);
    find("#play").ariaBusy = isBusy || delay ? "true" : null;
    this.#seats.draw(view, (seat) => seatNote(view, seat), proposal?.scores);
    this.#seats.tick(view, this.#now);
  }
}
