// A table's chat. Pressing a name offers to mute or block that player.

import { api, requestId } from "./lib/api.js";
import { choose } from "./lib/dialog.js";
import { el, fill, icon, isolate, userText } from "./lib/dom.js";
import { toast, toastError } from "./lib/notices.js";
import { currentPlayer, ensurePlayer } from "./lib/session.js";

/** @import { ChatMessage, GameView } from "./lib/types.js" */

const LONGEST_MESSAGE = 500;

/**
 * Draws the chat in `root`. Call `update` with each view; it never moves the focus.
 * @param {HTMLElement} root
 */
export function mountChat(root) {
  /** @type {GameView | null} */
  let view = null;
  /** @type {Map<number, HTMLElement>} */
  const shown = new Map();
  /** Muted on this page, before the server's views leave them out. @type {Set<string>} */
  const silenced = new Set();
  /** The message last tried, so that sending it again cannot double it. */
  let attempt = { text: "", request_id: "" };

  const log = el("div", { class: "chat-log", role: "log", "aria-label": "Chat", tabindex: 0 });
  const input = el("input", {
    class: "input",
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: LONGEST_MESSAGE,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
  });
  const form = el(
    "form",
    { class: "chat-form", onsubmit: send },
    input,
    el("button", { class: "button icon-only", "aria-label": "Send" }, icon("send")),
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

  /** @param {ChatMessage} message */
  async function silence({ player_id, name }) {
    const relation = await choose({
      title: userText(name),
      body: "Muting hides their messages. Blocking also keeps them from joining your tables or inviting you.",
      choices: [
        { label: "Cancel", value: "", kind: "quiet" },
        { label: "Mute", value: "muted" },
        { label: "Block", value: "blocked", kind: "danger" },
      ],
    });
    if (!relation) return;
    await ensurePlayer();
    await api("PUT", `/me/relations/${player_id}`, { relation });
    silenced.add(player_id);
    if (view) update(view);
    log.focus();
    toast(`${isolate(name)} is ${relation}. You can undo that on your account page.`);
  }

  /** @param {ChatMessage} message */
  function bubble(message) {
    const mine = message.player_id === currentPlayer()?.id;
    const author = mine
      ? el("span", { class: "visually-hidden" }, "You")
      : el(
          "button",
          {
            type: "button",
            class: "chat-author",
            title: "Mute or block",
            onclick: () => silence(message).catch(toastError),
          },
          userText(message.name),
          icon("more"),
        );
    return el("p", { class: `chat-message${mine ? " mine" : ""}` }, author, userText(message.text));
  }

  /** @param {GameView} latest */
  function update(latest) {
    if (view && latest.version < view.version) return;
    view = latest;
    form.hidden = view.you === null;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
    const messages = view.chat.filter((message) => !silenced.has(message.player_id));
    const ids = new Set(messages.map((message) => message.id));
    for (const [id, element] of shown) {
      if (!ids.has(id) && shown.delete(id)) element.remove();
    }
    for (const message of messages.filter(({ id }) => !shown.has(id))) {
      shown.set(message.id, log.appendChild(bubble(message)));
    }
    if (atEnd) scrollToEnd();
  }

  return { update };
}
