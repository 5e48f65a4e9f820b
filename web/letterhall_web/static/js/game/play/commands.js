// What each button does.

import { ApiError, api } from "../../lib/api.js";
import { confirmDialog } from "../../lib/dialog.js";
import { announce, toast } from "../../lib/notices.js";
import { setButton } from "./controls.js";
import { challengers, isYourTurn } from "./standing.js";
import { headlineOf, remainderOf } from "./status.js";
import { describeWordless, listed, nameOf } from "./wording.js";

/** @import { Action, RatedMove } from "../../lib/types.js" */
/** @import { GamePage } from "./game-page.js" */

/** @param {GamePage} page */
function checkTurn(page) {
  if (!isYourTurn(page.view)) page.tell(`Not yet: ${headlineOf(page.view)}`);
  return isYourTurn(page.view);
}

/**
 * Calls the API about this game, and shows a refusal.
 * @param {GamePage} page
 * @param {string} verb
 */
async function post(page, verb) {
  try {
    return await api("POST", `/games/${page.view.id}/${verb}`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    page.tell(error.message, "trouble");
    return null;
  }
}

/** @param {GamePage} page */
export function play(page) {
  const proposal = page.surface.proposal();
  if (!checkTurn(page)) return;
  if (proposal?.playable) page.send(proposal.action);
  else page.tell(proposal?.summary ?? "Make a word first.", proposal ? "trouble" : "");
}

/** @param {GamePage} page */
export function shuffle(page) {
  page.surface.shuffle?.();
  page.draftChanged();
}

/** @param {GamePage} page */
export function recall(page) {
  page.surface.propose(null);
  page.draftChanged();
}

/** @param {GamePage} page */
export async function pass(page) {
  const { view } = page;
  if (!checkTurn(page)) return;
  const body = "The scores will be settled as they stand.";
  const question = { title: "Passing ends the game", body, action: "Pass and end it" };
  if (!view.pass_ends_game || (await confirmDialog(question))) page.send({ type: "pass" }, view);
}

/** @param {GamePage} page */
export async function swap(page) {
  const { view } = page;
  if (!checkTurn(page)) return;
  if (!view.swap_limit) return page.tell("The bag holds too few tiles for a swap.");
  const letters = await page.surface.chooseSwap?.();
  if (letters) page.send({ type: "swap", letters }, view);
}

/** @param {GamePage} page */
export async function resign(page) {
  const { view } = page;
  page.panel.close();
  const seat = view.your_seats.length > 1 ? ` for ${nameOf(view, view.you ?? 0)}` : "";
  const othersPlayOn = view.seats.filter(({ left }) => !left).length > 2;
  const body = othersPlayOn ? "The others will play on." : "That ends the game.";
  if (await confirmDialog({ title: `Resign${seat}?`, body, action: "Resign", danger: true })) {
    page.send({ type: "resign" }, { turn: page.view.turn, you: view.you });
  }
}

/** @param {GamePage} page */
export function challenge(page) {
  const { turn, you } = page.view;
  const seats = challengers(page.view);
  page.send({ type: "challenge" }, { turn, you: seats.find((seat) => seat === you) ?? seats[0] });
}

/** @param {GamePage} page */
export async function accept(page) {
  const { turn } = page.view;
  for (const you of challengers(page.view)) await page.send({ type: "accept" }, { turn, you });
}

/** @param {GamePage} page */
export async function claim(page) {
  const name = nameOf(page.view, page.view.to_move ?? 0);
  const body = `${name} has not moved for 14 days, and will rank below those who stayed.`;
  if (!(await confirmDialog({ title: "Stop waiting?", body, action: "Claim the game" }))) return;
  const view = await post(page, "claim");
  if (view) page.receive(view);
}

/** @param {GamePage} page */
export async function rematch(page) {
  const { you, rematch_id } = page.view;
  const id = you === null ? rematch_id : (await post(page, "rematch"))?.id;
  if (id) location.assign(`/games/${id}`);
}

export async function askToNotify() {
  const isAllowed = (await Notification.requestPermission()) === "granted";
  setButton("notify", false);
  toast(
    isAllowed
      ? "While this tab is open, you will be told of your turn."
      : "Notifications stay off.",
  );
}

/** @param {GamePage} page */
export function readOut({ view, surface }) {
  const scores = view.seats.map(({ score }, seat) => `${nameOf(view, seat, "You")} ${score}`);
  const remainder = remainderOf(view);
  const parts = [surface.describeHand(), `${listed(scores)}.`, remainder && `${remainder}.`];
  announce([...parts, headlineOf(view)].filter(Boolean).join(" "));
}

/**
 * The hint button: each press lays out the next of the computer's suggestions for this turn.
 * @param {GamePage} page
 */
export function hinter(page) {
  /** @type {{ turn: number, reply: Promise<{ moves: RatedMove[] } | null>, shown: number } | null} */
  let hints = null;
  return async () => {
    const { turn } = page.view;
    if (!checkTurn(page)) return;
    if (hints?.turn !== turn) hints = { turn, reply: post(page, "hint"), shown: 0 };
    const asked = hints;
    const moves = (await asked.reply)?.moves;
    if (!moves) hints = null;
    if (!moves || page.view.turn !== turn) return;
    const index = asked.shown++ % moves.length;
    /** @type {Action} */
    const action = moves[index]?.action ?? { type: "pass" };
    page.surface.propose(action);
    page.draftChanged();
    const idea = page.surface.proposal()?.summary ?? describeWordless(action);
    page.tell(moves.length > 1 ? `Hint ${index + 1} of ${moves.length}: ${idea}` : `Hint: ${idea}`);
  };
}
