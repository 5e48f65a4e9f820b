// A day's puzzle on its board. Only the server knows the answer, and it judges each try.

import { api } from "../../lib/api.js";
import { confirmDialog } from "../../lib/dialog.js";
import { find } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say, sayCounted } from "../../lib/sentences.js";
import { ensurePlayer } from "../../lib/session.js";
import { setButton } from "../play/controls.js";
import { Seats, write } from "../play/seats.js";
import { drawStatus } from "../play/status.js";
import { attempt, drawAttemptButtons } from "../review/attempt.js";
import { drawResults } from "./results.js";
import { dayName, statusOf } from "./wording.js";

/** @import { SurfaceClass } from "../board/surface.js" */
/** @import { Status } from "../play/status.js" */
/** @import { Action, GameView, Puzzle } from "../../lib/types.js" */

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
      change: () => this.draftChanged(),
      submit: () => this.check(),
      remark: (detail) => this.#tell({ detail }),
      define: (words) => this.#tell({ detail: words.join(", ") }),
    });
    this.#layOut();
  }

  async check() {
    if (this.puzzle.state !== "open") return;
    await this.#attempt(undefined, (action) => this.#send("tries", { action }));
  }

  async giveUp() {
    const body = say("You will see the answer, and this puzzle will count as not solved.");
    const question = { title: say("Give up"), body, action: say("Give up"), danger: true };
    if (!(await confirmDialog(question))) return;
    await this.#attempt({ type: "resign" }, () => this.#send("give-up", {}));
  }

  /**
   * One at a time, so that a double tap neither makes two guests nor counts as a repeat.
   * @param {Action | undefined} action By default, the draft.
   * @param {(action: Action) => Promise<Partial<Status>>} send
   */
  async #attempt(action, send) {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#tell(await attempt(this.surface, action, send));
    this.#isSending = false;
  }

  /**
   * @param {string} verb
   * @param {object} body
   */
  async #send(verb, body) {
    const used = this.puzzle.tries.length;
    await ensurePlayer();
    const path = `/puzzles/${encodeURIComponent(this.puzzle.id)}/${verb}`;
    this.puzzle = /** @type {Puzzle} */ (await api("POST", path, body));
    this.#layOut();
    const isRepeat = this.puzzle.state === "open" && this.puzzle.tries.length === used;
    return isRepeat ? { detail: say("You have tried that already.") } : statusOf(this.puzzle);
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

  draftChanged() {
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
    drawAttemptButtons(this.surface, { ...this.#view, swap_limit: 0 }, isOpen);
    setButton("give-up", isOpen);
    setButton("share-result", !isOpen);
    const left = sayCounted("{count} try left", "{count} tries left", max_tries - tries.length);
    write(find("#remainder"), isOpen ? left : dayName(day, { dateStyle: "medium" }));
  }
}
