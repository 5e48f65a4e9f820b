// What this browser remembers. Where storage is refused or full, the page does without.

const KEPT_DRAFTS = 100;

/**
 * @param {string} key
 * @returns {unknown}
 */
export function recalled(key) {
  try {
    return JSON.parse(localStorage.getItem(`letterhall.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`letterhall.${key}`, JSON.stringify(value));
  } catch {
    // It only lasts until the next reload, then.
  }
}

/** @returns {{ game: string, draft: unknown }[]} */
function drafts() {
  const stored = recalled("drafts");
  return Array.isArray(stored) ? stored.map(Object) : [];
}

/** @param {string} game */
export function savedDraft(game) {
  return drafts().find((entry) => entry.game === game)?.draft;
}

/**
 * @param {string} game
 * @param {unknown} draft Null forgets it.
 */
export function saveDraft(game, draft) {
  const others = drafts().filter((entry) => entry.game !== game);
  remember("drafts", (draft ? [{ game, draft }, ...others] : others).slice(0, KEPT_DRAFTS));
}
