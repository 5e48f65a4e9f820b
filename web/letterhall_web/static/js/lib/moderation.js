// Reporting a player, and deleting a chat line. A name's menu loads this only when it is needed.

import { ApiError, api } from "./api.js";
import { confirmDialog, openModal } from "./dialog.js";
import { el, userText } from "./dom.js";
import { toast } from "./notices.js";
import { say, sayWith } from "./sentences.js";
import { ensurePlayer } from "./session.js";

const MAX_REASON_LENGTH = 500;

/** Asks first, and says whether it was done. @param {string} gameId @param {number} id */
export async function deleteChatLine(gameId, id) {
  const title = say("Delete this message for everyone?");
  if (!(await confirmDialog({ title, action: say("Delete"), danger: true }))) return false;
  await api("POST", `/admin/games/${gameId}/chat/delete`, { id });
  return true;
}

/**
 * A refusal leaves the dialog open, with what was typed.
 * @param {{player_id?: string | null, name: string | null}} person
 * @param {string} [gameId] the page's game, whose chat is attached if they spoke in it
 */
export function offerReport({ player_id, name }, gameId) {
  const reason = el("textarea", {
    class: "input",
    rows: 3,
    maxlength: MAX_REASON_LENGTH,
    required: true,
    dir: "auto",
  });
  const problem = el("p", { class: "problem", role: "alert" });
  const send = el("button", { class: "button danger" }, say("Send report"));
  const onclick = () => dialog.close();

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (send.ariaBusy === "true") return;
    send.ariaBusy = "true";
    try {
      await ensurePlayer();
      await api("POST", "/reports", { player_id, reason: reason.value, game_id: gameId });
      dialog.close();
      toast(say("Your report has gone to the administrators."));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = error.message;
    } finally {
      send.ariaBusy = null;
    }
  }

  const help = say(
    "Administrators will see your name, and the chat of a table that you shared with this player. The player is not told.",
  );
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "dialog", "aria-labelledby": "report-title", onclose: () => dialog.remove() },
    el("h2", { id: "report-title" }, ...sayWith("Report {name}", { name: userText(name ?? "") })),
    el(
      "form",
      { class: "person-menu", onsubmit, oninput: () => problem.replaceChildren() },
      el("label", { class: "field" }, say("What happened?"), reason),
      el("p", { class: "small soft" }, help),
      problem,
      el(
        "div",
        { class: "dialog-actions" },
        el("button", { type: "button", class: "button quiet", onclick }, say("Cancel")),
        send,
      ),
    ),
  );
  document.body.append(dialog);
  openModal(dialog, { closesOutside: false });
}
