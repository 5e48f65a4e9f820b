// The choice of a word list, which the server reads from a cookie. See pages/word_lists.py.

import { find } from "../lib/dom.js";

const COOKIE_SECONDS = 400 * 86_400;

/** Keeps whatever is picked in this page's list of word lists, for the pages that follow. */
export function mountWordListChoice() {
  const select = find("select[name=words]", HTMLSelectElement);
  select.addEventListener("change", () => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
    document.cookie = `letterhall_words=${select.value}; path=/; max-age=${COOKIE_SECONDS}; samesite=lax`;
  });
  return select;
}
