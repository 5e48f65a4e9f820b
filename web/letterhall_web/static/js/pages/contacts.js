// Someone whom the visitor knows: who is ahead, their star, and a new game with them.

import { api } from "../lib/api.js";
import { avatar, el, icon, isolate } from "../lib/dom.js";
import { personName } from "../lib/person.js";
import { say, sayCounted } from "../lib/sentences.js";
import { setStar } from "../lib/stars.js";
import { describeOptions, gameTitle, scoreline } from "../lib/wording.js";
import { leaveFor, whileBusy } from "./forms.js";
import { makeTable } from "./open-table.js";

/** @import { Contact, HeadToHead, LastGame, Player } from "../lib/types.js" */
/** @typedef {Pick<Contact, "player" | "starred"> & Partial<Contact>} Known */

/** @param {(string | false)[]} texts */
function phrases(texts) {
  return texts
    .filter(Boolean)
    .flatMap((text) => ["\u00a0· ", el("span", { class: "phrase" }, text)])
    .slice(1);
}

/** @param {HeadToHead} theirs */
function standing({ wins, losses, draws }) {
  const score = scoreline([Math.max(wins, losses), Math.min(wins, losses)]);
  let lead = say("You are tied {score}", { score });
  if (wins > losses) lead = say("They lead {score}", { score });
  if (wins < losses) lead = say("You lead {score}", { score });
  return phrases([lead, draws > 0 && sayCounted("{count} draw", "{count} draws", draws)]);
}

/** @param {Player} player @param {LastGame} last */
async function playAgain(player, { rules, options }) {
  const { id } = await makeTable({ rules, options, opponents: ["open"], invite_id: player.id });
  await api("POST", `/games/${id}/start`);
  await leaveFor(`/games/${id}`);
}

/** @param {Known} contact */
function starButton({ player, starred }) {
  const attributes = {
    type: "button",
    class: "button quiet icon-only star",
    "aria-label": say("Star {name}", { name: isolate(player.name) }),
    "aria-pressed": starred,
    "data-key": `star-${player.id}`,
    onclick: () => whileBusy(button, () => setStar(player.id, !starred)),
  };
  /** @type {HTMLElement} */
  const button = el("button", attributes, icon("star"));
  return button;
}

/** The last game's settings and one tap to repeat them. @param {Player} player @param {LastGame} last */
function again(player, last) {
  const terms = phrases([gameTitle(last.rules), ...describeOptions(last.options)]);
  const attributes = {
    type: "button",
    class: "button primary small",
    "aria-describedby": `name-${player.id} terms-${player.id}`,
    "data-key": `again-${player.id}`,
    onclick: () => whileBusy(button, () => playAgain(player, last)),
  };
  /** @type {HTMLElement} */
  const button = el("button", attributes, say("Play again"));
  return [el("small", { class: "terms", id: `terms-${player.id}` }, ...terms), button];
}

/** @param {Player} player */
function inviteLink({ id, name }) {
  const attributes = {
    class: "button small invite",
    href: `/new?${new URLSearchParams({ invite: name })}`,
    "aria-label": say("Invite {name}", { name: isolate(name) }),
    "data-key": `invite-${id}`,
  };
  return el("a", attributes, say("Invite"));
}

/**
 * @param {Known} contact
 * @param {{named?: boolean}} [how] not named on their own profile, whose heading has their name
 */
export function contactRow(contact, { named = true } = {}) {
  const { player, here, against_you, last_game } = contact;
  const record = last_game && against_you && standing(against_you);
  const title = named ? [personName({ ...player, player_id: player.id })] : record;
  const detail = named && record;
  return el(
    "li",
    { class: "contact" },
    named ? avatar(player) : el("span", { class: "avatar" }, icon("people")),
    el(
      "span",
      { class: "caption" },
      el(
        "strong",
        { id: last_game && `name-${player.id}` },
        ...(title || [say("No finished games together yet")]),
      ),
      (here || detail) &&
        el(
          "small",
          {},
          here && el("span", { class: "badge accent here" }, say("Here now")),
          here && " ",
          ...(detail || []),
        ),
    ),
    starButton(contact),
    ...(last_game ? again(player, last_game) : [named && player.registered && inviteLink(player)]),
  );
}
