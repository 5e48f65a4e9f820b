// The one way to show a player's name. Guests may take any name, so a mark beside it says what
// they are. Pressing someone else's name offers their profile, and to star, mute, block or
// report them.

import { api } from "./api.js";
import { choose } from "./dialog.js";
import { el, icon, isolate, userText } from "./dom.js";
import { toast, toastError } from "./notices.js";
import { say } from "./sentences.js";
import { askWhoIsVisiting, currentPlayer, ensurePlayer } from "./session.js";
import { setStar, starredIds } from "./stars.js";
import { nameOf } from "./wording.js";

/** @import { Choice } from "./dialog.js" */

/**
 * A seat, a chat line or a player. Without `player_id` it is a computer, someone on a shared
 * device or a deleted player, and has no mark and no menu.
 * @typedef {object} Named
 * @property {string | null} name
 * @property {string | null} [player_id]
 * @property {string | null} [level]
 * @property {string} [kind]
 * @property {boolean} [registered]
 * @property {boolean} [bot]
 * @property {number} [line] the id of the chat line that the name heads
 */
/** @typedef {"muted" | "blocked" | "none"} Relation */

/** Fired on `window` with `{player_id, relation}` as its detail. */
export const RELATION_CHANGED = "relationchanged";

let menuIsOpen = false;

/** @param {Named} person */
function isPlayer({ player_id, kind = "person" }) {
  return Boolean(player_id) && kind === "person";
}

/** @param {Named} person */
export function hasMenu(person) {
  return isPlayer(person) && person.player_id !== currentPlayer()?.id;
}

/** @param {Named} person */
function mark(person) {
  if (!isPlayer(person) || (person.registered !== false && !person.bot)) return null;
  const label = person.bot ? say("Bot") : say("Guest");
  return el("span", { class: `person-mark ${person.bot ? "bot" : "guest"}` }, label);
}

/**
 * @param {Named} person
 * @param {{pressable?: boolean, seats?: Named[]}} [how] not pressable inside a link or another
 *   button; `seats` as for `nameOf`
 */
export function personName(person, { pressable = true, seats } = {}) {
  const parts = [userText(nameOf(person, seats)), mark(person)];
  if (!pressable || !hasMenu(person)) {
    return el("span", { class: "person" }, ...parts);
  }
  const attributes = {
    type: "button",
    class: "person",
    "aria-haspopup": "dialog",
    "data-key": `person-${person.player_id}`,
    onclick: () => offerPersonMenu(person),
  };
  return el("button", attributes, ...parts);
}

/** For a control of the caller's own, such as a whole card. @param {Named} person */
export async function offerPersonMenu(person) {
  if (menuIsOpen) return;
  menuIsOpen = true;
  try {
    const { player: visitor, relations, admin } = await askWhoIsVisiting();
    const known = relations.find(({ player }) => player.id === person.player_id);
    const isStarred = visitor !== null && (await starredIds()).includes(person.player_id ?? "");
    const chosen = await ask(person, known?.relation ?? "none", isStarred, admin);
    if (chosen === "star") await star(person, !isStarred);
    else if (chosen === "report" || chosen === "delete") await moderate(person, chosen);
    else if (chosen) await relate(person, /** @type {Relation} */ (chosen));
  } catch (error) {
    toastError(error);
  } finally {
    menuIsOpen = false;
  }
}

/** @param {Named} person @param {"report" | "delete"} act */
async function moderate(person, act) {
  const { deleteChatLine, offerReport } = await import("./moderation.js");
  const gameId = location.pathname.match(/^\/games\/(\w+)/)?.[1];
  if (act === "report") offerReport(person, gameId);
  else if (gameId && person.line) await deleteChatLine(gameId, person.line);
}

/**
 * @param {Named} person
 * @param {Relation} relation
 * @param {boolean} isStarred
 * @param {boolean} isAdmin the visitor is
 */
function ask(person, relation, isStarred, isAdmin) {
  /** @type {Choice} */
  const block = { label: say("Block"), value: "blocked", kind: "danger" };
  const [standing, ...choices] = /** @type {const} */ ({
    none: [say("Muting hides their messages."), { label: say("Mute"), value: "muted" }, block],
    muted: [say("You have muted them."), { label: say("Unmute"), value: "none" }, block],
    blocked: [say("You have blocked them."), { label: say("Unblock"), value: "none" }],
  })[relation];
  const blocking = say("Someone blocked cannot chat to you, sit at your tables or invite you.");
  const path = `/players/${person.player_id}`;
  const profile = el(
    "a",
    { class: "button", href: path },
    icon("person"),
    say("See their profile"),
  );
  const label = isStarred ? say("Remove their star") : say("Star them");
  /** @param {string} value @param {string} symbol @param {string} text */
  const act = (value, symbol, text) => el("button", { class: "button", value }, icon(symbol), text);
  const managing = { class: "button", href: `/admin/members/${person.player_id}` };
  const acts = el(
    "form",
    { method: "dialog", class: "person-menu" },
    relation !== "blocked" && act("star", "star", label),
    act("report", "flag", say("Report them")),
    isAdmin && Boolean(person.line) && act("delete", "close", say("Delete this message")),
    isAdmin && el("a", managing, icon("sliders"), say("Silence, ban or rename")),
  );
  return choose({
    title: personName(person, { pressable: false }),
    body: el(
      "div",
      { class: "person-menu" },
      location.pathname !== path && profile,
      acts,
      el("p", {}, standing, " ", blocking),
    ),
    choices: [{ label: say("Cancel"), value: "", kind: "quiet" }, ...choices],
  });
}

/** @param {Named} person @param {Relation} relation */
async function relate({ player_id, name: written }, relation) {
  await ensurePlayer();
  await api("PUT", `/me/relations/${player_id}`, { relation });
  window.dispatchEvent(new CustomEvent(RELATION_CHANGED, { detail: { player_id, relation } }));
  const name = isolate(written ?? "");
  if (relation === "muted") toast(say("{name} is muted.", { name }));
  else if (relation === "blocked") toast(say("{name} is blocked.", { name }));
  else toast(say("{name} is no longer muted or blocked.", { name }));
}

/** @param {Named} person @param {boolean} starred */
async function star({ player_id, name: written }, starred) {
  await setStar(player_id ?? "", starred);
  const name = isolate(written ?? "");
  toast(
    starred
      ? say("{name} is starred. Find them in My games, under People.", { name })
      : say("{name} is no longer starred.", { name }),
  );
}
