// The tabs beside the board, which on a small screen rise as a sheet.

import { find, isolate } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { isOpen, setOpen } from "../../lib/popup.js";
import { currentPlayer } from "../../lib/session.js";

/** @import { GameView } from "../../lib/types.js" */

const PEEK_LETTERS = 50;

export class Panel {
  #panel = find("#panel");
  #tabs = [...this.#panel.querySelectorAll("button")].filter((tab) => tab.role === "tab");
  #lastRead;
  #lastHeard;

  /** @param {GameView} view */
  constructor(view) {
    this.#lastHeard = this.#lastRead = view.chat.at(-1)?.id ?? 0;
    find("#tab-chat").hidden = view.you === null;
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.#select(tab));
      tab.addEventListener("keydown", ({ key }) => {
        const shift = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const shown = this.#tabs.filter((each) => each.offsetParent);
        const next = shift && shown.at((shown.indexOf(tab) + shift) % shown.length);
        if (!next) return;
        next.focus();
        this.#select(next);
      });
    }
    this.#panel.addEventListener("toggle", () => {
      const hasNews = this.#lastHeard > this.#lastRead && isOpen(this.#panel);
      if (hasNews) this.#select(find("#tab-chat"));
    });
  }

  /** @param {HTMLElement} chosen */
  #select(chosen) {
    for (const tab of this.#tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
    }
    this.#markUnread();
  }

  /** @param {"unseen" | "chat"} name */
  open(name) {
    if (!this.#tabs[0].offsetParent) setOpen(this.#panel, true);
    const tab = find(`#tab-${name}`);
    if (!tab.offsetParent) return;
    this.#select(tab);
    (find(`#pane-${name}`).querySelector("input") ?? tab).focus();
  }

  close() {
    setOpen(this.#panel, false);
  }

  /**
   * Flags messages that came while the chat was out of sight.
   * @param {GameView} view
   */
  noticeChat({ chat }) {
    const news = chat.filter(({ id }) => id > this.#lastHeard);
    this.#lastHeard = news.at(-1)?.id ?? this.#lastHeard;
    const latest = news.findLast(({ player_id }) => player_id !== currentPlayer()?.id);
    if (!this.#markUnread() || !latest) return;
    const letters = [...latest.text];
    const opening = letters.slice(0, PEEK_LETTERS).join("") + (letters[PEEK_LETTERS] ? "…" : "");
    toast(`${isolate(latest.name)}: ${isolate(opening)}`);
  }

  #markUnread() {
    if (find("#chat").offsetParent) this.#lastRead = this.#lastHeard;
    const hasUnread = this.#lastHeard > this.#lastRead;
    for (const dot of document.querySelectorAll(".unread"))
      dot.toggleAttribute("hidden", !hasUnread);
    return hasUnread;
  }
}
