// What this browser remembers of each game.

import { recalled, remember } from "../../lib/browser-memory.js";

const MAX_GAMES = 100;

/**
 * @param {string} key
 * @returns {{ game: string, draft: unknown }[]}
 */
function byGame(key) {
  const stored = recalled(key);
  return Array.isArray(stored) ? stored.map(Object) : [];
}

/**
 * A value for each of the latest games: how to read it, and how to write it. Null forgets it.
 * @param {string} key
 * @returns {[(game: string) => unknown, (game: string, draft: unknown) => void]}
 */
function shelf(key) {
  return [
    (game) => byGame(key).find((entry) => entry.game === game)?.draft,
    (game, draft) => {
      const others = byGame(key).filter((entry) => entry.game !== game);
      remember(key, (draft ? [{ game, draft }, ...others] : others).slice(0, MAX_GAMES));
    },
  ];
}

export const [savedDraft, saveDraft] = shelf("drafts");
export const [savedSubmission, saveSubmission] = shelf("unsent");
