// Sends one action at a time, and sends it again by itself until the server can judge it.
//
// Every try names the turn and repeats the request id, so a late one is refused and a double one
// counts once. An action is stored until it is judged, so it outlasts a reload.

import { ApiError, requestId } from "../../lib/api.js";
import { act } from "../../lib/live.js";
import { savedSubmission, saveSubmission } from "./storage.js";

/** @import { Action, GameView } from "../../lib/types.js" */

/**
 * @typedef {object} Listeners
 * @property {(view: GameView | null, action: Action) => void} done
 * @property {(error: ApiError) => void} refused
 * @property {() => void} overtaken The game went on without an action that was waiting.
 * @property {() => void} changed `isBusy` or `delay` has changed.
 */

/** @typedef {{ action: Action, turn: number, seat: number | null, request_id: string }} Submission */

const WORTH_RETRYING = ["too_soon", "offline", "unavailable"];
const RETRY_SECONDS = 2;

export class Sender {
  /** A request is on its way. */
  isBusy = false;
  /** @type {string | null} The code of the reason why the action waits to be sent again. */
  delay = null;
  /** A try got no answer, so the action may count although it seems to wait. */
  mayHaveArrived = false;
  /** @type {Submission | null} Until it is judged or cancelled. */
  #submission = null;
  #timer = 0;
  #gameId;
  #listeners;

  /**
   * @param {string} gameId
   * @param {Listeners} listeners
   */
  constructor(gameId, listeners) {
    this.#gameId = gameId;
    this.#listeners = listeners;
    addEventListener("online", () => this.delay && this.#attempt());
  }

  /** The action that waits to be sent again, if any. */
  get waiting() {
    return this.delay ? this.#submission?.action : undefined;
  }

  /**
   * Takes up what an earlier page left unsent, if the game still stands as it did then.
   * @param {GameView} view
   */
  resume(view) {
    /** @type {Submission} */
    const saved = Object(savedSubmission(this.#gameId));
    if (!saved.action || !view.your_seats.includes(saved.seat ?? -1)) return;
    this.#submission = saved;
    this.delay = "offline";
    this.mayHaveArrived = true;
    if (view.turn === saved.turn && view.status === "playing") this.#attempt();
    else this.#giveUp(view, saved);
  }

  /**
   * @param {Action} action
   * @param {number} turn
   * @param {number | null} seat
   */
  async send(action, turn, seat) {
    if (this.isBusy) return;
    const last = this.#submission;
    const isRepeat =
      last?.turn === turn &&
      last.seat === seat &&
      JSON.stringify(last.action) === JSON.stringify(action);
    if (!isRepeat) {
      this.#submission = { action, turn, seat, request_id: requestId() };
      this.mayHaveArrived = false;
      saveSubmission(this.#gameId, this.#submission);
    }
    await this.#attempt();
  }

  /** Gives up on an action that waits. One already on its way may still count. */
  cancel() {
    clearTimeout(this.#timer);
    if (this.#submission) saveSubmission(this.#gameId, null);
    this.#submission = this.delay = null;
  }

  /** @param {GameView} view */
  notice(view) {
    const submission = this.#submission;
    if (!submission) return;
    const isOvertaken = view.turn > submission.turn && submission.action.type !== "resign";
    if (isOvertaken || view.status !== "playing") this.#giveUp(view, submission);
    // Whoever could have challenged may just have accepted, or the link may be back.
    else if (this.delay) this.#attempt();
  }

  /**
   * @param {GameView} view
   * @param {Submission} submission
   */
  #giveUp({ history }, { action, turn, seat }) {
    const counted = history.slice(turn).some((it) => it.seat === seat && it.type === action.type);
    const isMissed = this.delay !== null && !counted && action.type !== "accept";
    this.cancel();
    if (isMissed) this.#listeners.overtaken();
  }

  async #attempt() {
    const submission = this.#submission;
    if (!submission || this.isBusy) return;
    clearTimeout(this.#timer);
    this.isBusy = true;
    // It is tried even with no network, since a hall on this very device still answers.
    this.mayHaveArrived ||= navigator.onLine;
    this.#listeners.changed();
    try {
      const { action, ...envelope } = submission;
      const view = await act(this.#gameId, { ...action, ...envelope });
      this.cancel();
      this.#listeners.done(view, action);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#failed(error);
    } finally {
      this.isBusy = false;
      this.#listeners.changed();
    }
  }

  /** @param {ApiError} error */
  #failed(error) {
    if (!WORTH_RETRYING.includes(error.code)) {
      this.cancel();
      return this.#listeners.refused(error);
    }
    if (!this.#submission) return;
    const isHeld = error.code === "too_soon";
    if (isHeld) this.mayHaveArrived = false;
    this.#wait(error.code, error.retryAfter || (isHeld ? 1 : RETRY_SECONDS));
  }

  /**
   * @param {string} reason
   * @param {number} seconds
   */
  #wait(reason, seconds) {
    this.delay = reason;
    this.#timer = setTimeout(() => this.#attempt(), seconds * 1000);
  }
}
