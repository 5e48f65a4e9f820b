// A day's puzzle on its board. Only the server knows the answer, and it judges each try.

import { ApiError, api } from "../../lib/api.js";
import { confirmDialog } from "../../lib/dialog.js";
import { find } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { ensurePlayer } from "../../lib/session.js";
import { setButton } from "../play/controls.js";
import { Seats, write } from "../play/seats.js";
import { drawStatus } from "../play/status.js";
import { drawResults } from "./results.js";
import { dayName, statusOf } from "./wording.js";

/** @import { SurfaceClass } from "../board/surface.js" */
/** @import { Status } from "../play/status.js" */
/** @import { GameView, Puzzle } from "../../lib/types.js" */

export class PuzzlePage {
  #view;
  #seats;
  #isSending = false;

  /**
   * @param {GameView} view
   * @param {Puzzle} puzzle
   * @param {SurfaceClass} Surface
   */
  constructor(view, puzzle, Surface) {
    for (const [index, seat] of view.seats.entries()) {
      seat.name = index === view.you ? say("You") : say("Computer");
    }
    this.#view = view;
    this.puzzle = puzzle;
    this.#seats = new Seats(view);
    this.surface = new Surface(view, {
      change: () => this.#draftChanged(),
      submit: () => this.check(),
      remark: (detail) => this.#tell({ detail }),
      define: (words) => this.#tell({ detail: words.join(", ") }),
    });
    this.#layOut();
  }

  recall() {
    this.surface.propose(null);
    this.#draw();
  }

  async check() {
    const proposal = this.surface.proposal();
    if (this.puzzle.state !== "open") return;
    if (proposal?.playable) await this.#send("tries", { action: proposal.action });
    else this.#tell({ detail: proposal?.summary ?? say("Make a word first."), tone: "trouble" });
  }

  async giveUp() {
    const body = say("You will see the answer, and this puzzle will count as not solved.");
    const question = { title: say("Give up"), body, action: say("Give up"), danger: true };
    if (await confirmDialog(question)) await this.#send("give-up", {});
  }

  /**
   * @param {string} verb
   * @param {object} body
   */
  async #send(verb, body) {
    if (this.#isSending) return;
    this.#isSending = true;
    const used = this.puzzle.tries.length;
    try {
      await ensurePlayer();
      const path = `/puzzles/${encodeURIComponent(this.puzzle.id)}/${verb}`;
      const reply = /** @type {Puzzle} */ (await api("POST", path, body));
      this.puzzle = reply;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const tone = error.code === "not_a_word" ? "no-word" : "trouble";
      return this.#tell({ detail: error.message, tone });
    } finally {
      this.#isSending = false;
    }
    this.#layOut();
    const { state, tries } = this.puzzle;
    const isRepeat = state === "open" && tries.length === used;
    this.#tell(isRepeat ? { detail: say("You have tried that already.") } : statusOf(this.puzzle));
  }

  /** The board is cleared for the next try, or shows the answer. */
  #layOut() {
    const { state, answer } = this.puzzle;
    this.surface.propose(null);
    this.surface.show(this.#view, state === "open");
    if (answer) this.surface.propose(answer.action);
    drawResults(this.puzzle);
    this.#draw();
  }

  #draftChanged() {
    const proposal = this.surface.proposal();
    if (proposal) this.#tell({ detail: proposal.summary });
    else this.#draw();
  }

  /** @param {Partial<Status>} remark */
  #tell(remark) {
    this.#draw(remark);
    announce([remark.headline, remark.detail].filter(Boolean).join(" "));
  }

  /** @param {Partial<Status>} [remark] What the player's last press brought. */
  #draw(remark = {}) {
    const { state, tries, max_tries, day } = this.puzzle;
    const [isOpen, proposal] = [state === "open", this.surface.proposal()];
    drawStatus({ ...statusOf(this.puzzle), ...remark }, isOpen && proposal !== null);
    this.#seats.draw(this.#view, () => "", proposal?.scores);
    find("main").classList.toggle("has-draft", isOpen && proposal !== null);
    for (const id of ["give-up", "shuffle"]) setButton(id, isOpen);
    setButton("recall", isOpen, proposal !== null);
    setButton("play", isOpen, Boolean(proposal?.playable));
    setButton("share-result", !isOpen);
    write(find("#gain"), proposal?.gain ?? "");
    const left = sayCounted("{count} try left", "{count} tries left", max_tries - tries.length);
    write(find("#remainder"), isOpen ? left : dayName(day, { dateStyle: "medium" }));
  }
}
