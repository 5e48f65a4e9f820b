// The tabs beside the board, which on a small screen rise as a sheet.

import { ApiError, api } from "../../lib/api.js";
import { find, isolate } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { isOpen, setOpen } from "../../lib/popup.js";
import { say } from "../../lib/sentences.js";

/** @import { GameView } from "../../lib/types.js" */

const PEEK_LETTERS = 50;

/** @param {GameView} view */
function lastFromOthers({ chat, your_seats, seats }) {
  return chat.findLast(
    (line) => !your_seats.some((seat) => seats[seat].player_id === line.player_id),
  );
}

export class Panel {
  #panel = find("#panel");
  #tabs = [...this.#panel.querySelectorAll("button")].filter((tab) => tab.role === "tab");
  #gameId;
  /** Ids of chat lines: the last read on any device, and the last that someone else wrote. */
  #lastRead = 0;
  #lastHeard;

  /** @param {GameView} view */
  constructor(view) {
    this.#gameId = view.id;
    this.#lastHeard = lastFromOthers(view)?.id ?? 0;
    document.addEventListener("visibilitychange", () => this.#markUnread());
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
  noticeChat(view) {
    const latest = lastFromOthers(view);
    const isNew = latest && latest.id > this.#lastHeard;
    this.#lastHeard = latest?.id ?? 0;
    this.#lastRead = Math.max(this.#lastRead, view.chat_read);
    if (!this.#markUnread() || !isNew) return;
    const letters = [...latest.text];
    const opening = letters.slice(0, PEEK_LETTERS).join("") + (letters[PEEK_LETTERS] ? "…" : "");
    toast(say("{name}: {text}", { name: isolate(latest.name), text: isolate(opening) }));
  }

  /** @param {number} id */
  async #markRead(id) {
    this.#lastRead = id;
    try {
      await api("POST", `/games/${this.#gameId}/chat/read`, { id });
    } catch (error) {
      // The lines only show as unread again on the next visit.
      if (!(error instanceof ApiError)) throw error;
    }
  }

  #markUnread() {
    const isInSight = find("#chat").offsetParent && !document.hidden;
    if (isInSight && this.#lastHeard > this.#lastRead) this.#markRead(this.#lastHeard);
    const hasUnread = this.#lastHeard > this.#lastRead;
    for (const dot of document.querySelectorAll(".unread"))
      dot.toggleAttribute("hidden", !hasUnread);
    return hasUnread;
  }
}
