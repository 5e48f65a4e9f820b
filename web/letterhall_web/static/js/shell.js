// What every page does: the theme toggle, the count of waiting games and the offline notice.

import { el, fill, find, icon, userText } from "./lib/dom.js";
import { announce } from "./lib/notices.js";
import { say } from "./lib/sentences.js";
import { currentPlayer, PLAYER_CHANGED } from "./lib/session.js";
import "./lib/popup.js";
import { watchForSignOut } from "./signed-out.js";
import { followMyGames } from "./waiting-games.js";

const YEAR_SECONDS = 365 * 24 * 3600;

/** The choice lives in a cookie, so that the server's first paint already has it. */
function toggleTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  dataset.theme = theme;
  // Choosing the system's own theme goes back to following the system.
  const lifetime = theme === system ? 0 : YEAR_SECONDS;
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing on plain HTTP
  document.cookie = `theme=${theme}; path=/; max-age=${lifetime}; samesite=lax`;
  announce(theme === "dark" ? say("The dark theme is on.") : say("The light theme is on."));
}

function showPlayer() {
  const link = find(".account-link", HTMLAnchorElement);
  const purpose = el("span", { class: "visually-hidden" }, say("Account:"), " ");
  link.href = "/account";
  fill(link, icon("person"), purpose, userText(currentPlayer()?.name ?? ""));
}

window.addEventListener(PLAYER_CHANGED, showPlayer);
find("#theme-toggle").addEventListener("click", toggleTheme);
watchForSignOut();
followMyGames();
// Without the worker only the offline notice is lost, as in some private windows.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
