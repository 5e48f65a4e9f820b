// The tabs beside the board, which on a small screen rise as a sheet.

import { find } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";

/** @import { GameView } from "../../lib/types.js" */

export class Panel {
  #panel = find("#panel");
  #tabs = [...this.#panel.querySelectorAll("button")].filter((tab) => tab.role === "tab");
  #lastRead;
  #lastHeard;

  /** @param {GameView} view */
  constructor(view) {
    this.#lastHeard = this.#lastRead = view.chat.at(-1)?.id ?? 0;
    this.#tabs.forEach((tab, index) => {
      tab.addEventListener("click", () => this.#select(tab));
      tab.addEventListener("keydown", ({ key }) => {
        const shift = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const next = shift && this.#tabs.at((index + shift) % this.#tabs.length);
        if (!next) return;
        next.focus();
        this.#select(next);
      });
    });
    this.#panel.addEventListener("toggle", () => {
      const hasNews = this.#lastHeard > this.#lastRead && this.#panel.matches(":popover-open");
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

  close() {
    if (this.#panel.matches(":popover-open")) this.#panel.hidePopover();
  }

  /**
   * Flags messages that came while the chat was out of sight.
   * @param {GameView} view
   */
  noticeChat({ chat }) {
    const news = chat.filter(({ id }) => id > this.#lastHeard);
    this.#lastHeard = news.at(-1)?.id ?? this.#lastHeard;
    if (this.#markUnread()) for (const { name, text } of news) announce(`${name} says: ${text}`);
  }

  #markUnread() {
    if (find("#chat").offsetParent) this.#lastRead = this.#lastHeard;
    const hasUnread = this.#lastHeard > this.#lastRead;
    for (const dot of document.querySelectorAll(".unread"))
      dot.toggleAttribute("hidden", !hasUnread);
    return hasUnread;
  }
}
