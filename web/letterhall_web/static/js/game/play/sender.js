// Sends one action at a time, and sends it again by itself until the server can judge it.
//
// Every try names the turn and repeats the request id, so a late one is refused and a double one
// counts once.

import { ApiError, api, requestId } from "../../lib/api.js";

/** @import { Action, GameView } from "../../lib/types.js" */

/**
 * @typedef {object} Listeners
 * @property {(view: GameView, action: Action) => void} done
 * @property {(error: ApiError) => void} refused
 * @property {() => void} changed `isBusy` or `delay` has changed.
 */

/** @typedef {{ action: Action, turn: number, seat: number | null, request_id: string }} Submission */

const WORTH_RETRYING = ["too_soon", "offline", "unavailable"];
const RETRY_SECONDS = 2;

export class Sender {
  /** A request is on its way. */
  isBusy = false;
  /** @type {ApiError | null} Why the action waits to be sent again. */
  delay = null;
  /** @type {Submission | null} */
  #submission = null;
  #isWanted = false;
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
    if (!isRepeat) this.#submission = { action, turn, seat, request_id: requestId() };
    this.#isWanted = true;
    await this.#attempt();
  }

  /** Gives up on an action that waits. One already on its way may still count. */
  cancel() {
    clearTimeout(this.#timer);
    this.#isWanted = false;
    this.delay = null;
  }

  /** @param {GameView} view */
  notice(view) {
    const isOvertaken =
      view.turn !== this.#submission?.turn && this.#submission?.action.type !== "resign";
    if (isOvertaken || view.status !== "playing") this.cancel();
    // Whoever could have challenged may just have accepted.
    else if (this.delay?.code === "too_soon") this.#attempt();
  }

  async #attempt() {
    if (!this.#submission || this.isBusy) return;
    const { action, ...envelope } = this.#submission;
    clearTimeout(this.#timer);
    this.isBusy = true;
    this.#listeners.changed();
    try {
      const view = await api("POST", `/games/${this.#gameId}/actions`, { ...action, ...envelope });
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
      this.#listeners.refused(error);
    } else if (this.#isWanted) {
      this.delay = error;
      const seconds = error.retryAfter || (error.code === "too_soon" ? 1 : RETRY_SECONDS);
      this.#timer = setTimeout(() => this.#attempt(), seconds * 1000);
    }
  }
}
