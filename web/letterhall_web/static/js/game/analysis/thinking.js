// Asks about one position again and again, each time for longer, so that its figures sharpen.

import { ApiError, api } from "../../lib/api.js";

/** @import { Action, Analysis } from "../../lib/types.js" */
/** @import { Start } from "./address.js" */

/** @typedef {Start & { moves: Action[] }} Variation */
/** @typedef {{ analysis: Analysis | null, done: boolean, error?: ApiError }} Thought */

const STAGES_MS = [0, 500, 2000];
/** Whoever only steps through the turns starts no simulation. */
const LINGER_MS = 400;
const RETRY_MS = 1500;
const PASSING = ["unavailable", "offline", "rate_limited"];

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @param {Variation} variation
 * @param {Action | null} played
 * @returns {Promise<Analysis>}
 */
export async function analyse(variation, played, ms = STAGES_MS[1]) {
  return (await api("POST", "/analysis", { ...variation, played, ms })).analysis;
}

export class Thinker {
  /** @type {Map<string, { stage: number, analysis: Analysis | null }>} */
  #known = new Map();
  #latest = 0;

  stop() {
    this.#latest++;
  }

  /**
   * Goes on from what is known of the position, until another is asked about.
   * @param {Variation} variation
   * @param {Action | null} played
   * @param {(thought: Thought) => void} tell
   */
  async think(variation, played, tell) {
    const [own, key] = [++this.#latest, JSON.stringify(variation)];
    const known = this.#known.get(key) ?? { stage: 0, analysis: null };
    this.#known.set(key, known);
    let judged = played;
    while (own === this.#latest) {
      const { stage, analysis } = known;
      const done = Boolean(analysis?.settled) || stage >= STAGES_MS.length;
      tell({ analysis, done });
      if (done) return;
      if (stage === 1) await pause(LINGER_MS);
      if (own !== this.#latest) return;
      try {
        const deeper = await analyse(variation, judged, STAGES_MS[stage]);
        if (known.stage === stage) Object.assign(known, { analysis: deeper, stage: stage + 1 });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (own !== this.#latest) return;
        const passes = PASSING.includes(error.code);
        // A record's move may not fit its rack. The position can be analysed without it.
        if (judged && !passes) {
          judged = null;
          continue;
        }
        tell({ analysis, done: !passes, error });
        if (!passes) return;
        await pause(Math.max(RETRY_MS, error.retryAfter * 1000));
      }
    }
  }
}
