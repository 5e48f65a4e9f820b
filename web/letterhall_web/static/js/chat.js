// A table's chat.

import { api, requestId } from "./lib/api.js";
import { el, fill, icon, userText } from "./lib/dom.js";
import { toastError } from "./lib/notices.js";
import { personName, RELATION_CHANGED } from "./lib/person.js";
import { say } from "./lib/sentences.js";
import { currentPlayer } from "./lib/session.js";

/** @import { ChatMessage, GameView } from "./lib/types.js" */

const MAX_MESSAGE_LENGTH = 500;

/**
 * Draws the chat in `root`. Call `update` with each view; it never moves the focus.
 * @param {HTMLElement} root
 */
export function mountChat(root) {
  /** @type {GameView | null} */
  let view = null;
  /** By all that a line shows, so that a new name redraws it. @type {Map<string, HTMLElement>} */
  const shown = new Map();
  /** Muted on this page, before the server's views leave them out. @type {Set<string>} */
  const silenced = new Set();
  /** The message last tried, so that sending it again cannot double it. */
  let attempt = { text: "", request_id: "" };

  const log = el("div", {
    class: "chat-log",
    role: "log",
    "aria-label": say("Chat"),
    "data-empty": say("No messages yet."),
    tabindex: 0,
  });
  const input = el("input", {
    class: "input",
    "aria-label": say("Message"),
    placeholder: say("Say something"),
    maxlength: MAX_MESSAGE_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
  });
  const form = el(
    "form",
    { class: "chat-form", onsubmit: send },
    input,
    el("button", { class: "button icon-only", "aria-label": say("Send") }, icon("send")),
  );
  root.classList.add("chat");
  fill(root, log, form);

  const scrollToEnd = () => log.scrollTo(0, log.scrollHeight);
  // A chat in a closed panel has no height to scroll until it opens.
  new ResizeObserver(scrollToEnd).observe(log);

  /** @param {SubmitEvent} event */
  async function send(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text || !view) return;
    if (text !== attempt.text) attempt = { text, request_id: requestId() };
    input.value = "";
    const message = attempt;
    attempt = { text: "", request_id: "" };
    try {
      update(await api("POST", `/games/${view.id}/chat`, message));
      scrollToEnd();
    } catch (error) {
      attempt = message;
      input.value ||= text;
      toastError(error);
    }
  }

  window.addEventListener(RELATION_CHANGED, (event) => {
    const { player_id, relation } = /** @type {CustomEvent} */ (event).detail;
    if (!view) return;
    if (relation === "none") {
      silenced.delete(player_id);
      api("GET", `/games/${view.id}`).then(update, toastError);
    } else {
      silenced.add(player_id);
      const hadFocus = log.contains(document.activeElement);
      update(view);
      if (hadFocus) log.focus();
    }
  });

  /** @param {ChatMessage & {bot?: boolean}} message */
  function bubble(message) {
    const mine = message.player_id === currentPlayer()?.id;
    const author = mine
      ? el("span", { class: "visually-hidden" }, say("You"))
      : el("span", { class: "chat-author" }, personName({ ...message, line: message.id }));
    return el("p", { class: `chat-message${mine ? " mine" : ""}` }, author, userText(message.text));
  }

  /** @param {GameView} latest */
  function update(latest) {
    if (view && latest.version < view.version) return;
    view = latest;
    form.hidden = view.you === null;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
    const messages = view.chat.filter((message) => !silenced.has(message.player_id));
    const wanted = new Map(messages.map((m) => [`${m.id} ${m.registered} ${m.name}`, m]));
    for (const [key, element] of shown) {
      if (!wanted.has(key) && shown.delete(key)) element.remove();
    }
    for (const [place, [key, message]] of [...wanted].entries()) {
      if (shown.has(key)) continue;
      const { bot } = view.seats.find((seat) => seat.player_id === message.player_id) ?? {};
      const line = bubble({ ...message, bot });
      shown.set(key, log.insertBefore(line, log.children[place] ?? null));
    }
    if (atEnd) scrollToEnd();
  }

  return { update };
}
