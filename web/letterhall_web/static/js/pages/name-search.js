// Finds accounts by how their names begin, while someone types.

import { api } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { currentPlayer, ensurePlayer, HAS_GUESTS } from "../lib/session.js";

/** @import { Player } from "../lib/types.js" */

const PAUSE_MS = 250;

/**
 * An answer that later typing has outdated is dropped.
 * @param {HTMLInputElement} input
 * @param {(found: Player[] | null) => void} show null while the field is empty
 * @param {(error: unknown) => void} onError
 */
export function searchWhileTyping(input, show, onError) {
  let timer = 0;
  /** @param {string} name */
  async function search(name) {
    const isCurrent = () => input.value.trim() === name;
    try {
      if (HAS_GUESTS && !currentPlayer()) await ensurePlayer();
      const { players } = await api("GET", `/players?${new URLSearchParams({ name })}`);
      if (isCurrent()) show(players);
    } catch (error) {
      if (isCurrent()) onError(error);
    }
  }
  input.addEventListener("input", () => {
    clearTimeout(timer);
    const name = input.value.trim();
    if (name) timer = setTimeout(search, PAUSE_MS, name);
    else show(null);
  });
}

/** The field works without its suggestions, so a failure only clears them. @param {HTMLInputElement} input */
export function completeNames(input) {
  const list = el("datalist", { id: `${input.form?.id}-names` });
  input.after(list);
  input.setAttribute("list", list.id);
  searchWhileTyping(
    input,
    (found) => fill(list, ...(found ?? []).map(({ name }) => el("option", { value: name }))),
    () => fill(list),
  );
}
