// Fetching a review, which the server makes while it is asked for.

import { ApiError, api } from "../../lib/api.js";

/** @import { GameView, Review } from "../../lib/types.js" */

const POLL_MS = 1000;

export function pause(ms = POLL_MS) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Asks until there is an answer.
 * @param {GameView} game
 * @param {(trouble: string) => void} tell
 * @returns {Promise<Review>}
 */
export async function fetchReview(game, tell) {
  for (;;) {
    try {
      return await api("GET", `/games/${game.id}/review`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      tell(error.message);
      await pause(Math.max(2 * POLL_MS, error.retryAfter * 1000));
    }
  }
}
