// What lies by the board until dismissed: a newcomer's tips and the server's notices.

import { recalled, remember } from "../../lib/browser-memory.js";
import { el, find, icon } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { focusBoard } from "./controls.js";

export class Tips {
  #card = find("#tips");
  #key = `tips.${this.#card.dataset.game}`;

  /** @param {boolean} isPlaying */
  constructor(isPlaying) {
    const tips = [...this.#card.querySelectorAll("p")];
    const next = find("#next-tip");
    let index = 0;
    next.addEventListener("click", () => {
      tips[index++].hidden = true;
      if (index === tips.length) return this.dismiss();
      tips[index].hidden = false;
      if (index === tips.length - 1) next.textContent = say("Got it");
    });
    find("#close-tips").addEventListener("click", () => this.dismiss());
    this.#card.hidden = !isPlaying || recalled(this.#key) === true;
  }

  dismiss() {
    if (this.#card.hidden) return;
    if (this.#card.contains(document.activeElement)) focusBoard();
    this.#card.hidden = true;
    remember(this.#key, true);
  }
}

export class Notices {
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /**
   * A notice goes when the server stops sending it. One that was dismissed stays away till then.
   * @param {string[]} notices
   */
  draw(notices) {
    for (const [text, note] of this.#shown) {
      if (!notices.includes(text) && this.#shown.delete(text)) note.remove();
    }
    for (const text of notices.filter((notice) => !this.#shown.has(notice))) {
      const button = {
        type: "button",
        class: "button quiet icon-only",
        "aria-label": say("Dismiss"),
      };
      const close = el("button", { ...button, onclick: () => note.remove() }, icon("close"));
      /** @type {HTMLElement} */
      const note = el("div", { class: "note" }, icon("info"), el("p", {}, text), close);
      this.#shown.set(text, find("#game-notices").appendChild(note));
      announce(text);
    }
  }
}
