// What each button does.

import { ApiError, api } from "../../lib/api.js";
import { confirmDialog } from "../../lib/dialog.js";
import { find } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { allOf, CHALLENGE_BONUSES, numeral } from "../../lib/wording.js";
import { isCrossword } from "../games.js";
import { focusBoard } from "./controls.js";
import { challengers, isYourTurn } from "./standing.js";
import { remainderOf } from "./status.js";
import { describeWordless, isYou, nameOf } from "./wording.js";

/** @import { Action, RatedMove } from "../../lib/types.js" */
/** @import { GamePage } from "./game-page.js" */

/** @param {GamePage} page */
function checkTurn(page) {
  if (!isYourTurn(page.view)) page.tell(say("It is not your turn."));
  else if (page.ownTiles.isCovered) page.tell(say("Show the rack first."));
  return isYourTurn(page.view) && !page.ownTiles.isCovered;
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
  else page.tell(proposal?.summary ?? say("Make a word first."), proposal ? "trouble" : "");
}

/** @param {GamePage} page */
export function shuffle(page) {
  if (page.ownTiles.isCovered) return;
  page.surface.shuffle?.();
  page.draftChanged();
}

/** @param {GamePage} page */
export function recall(page) {
  if (page.ownTiles.isCovered) return;
  page.surface.propose(null);
  page.draftChanged();
}

/** @param {GamePage} page */
function questionBeforePass({ view, surface }) {
  const unplayed = surface.proposal()
    ? say("The tiles that you have laid will not be played.")
    : "";
  if (view.pass_ends_game) {
    const settling = isCrossword(view)
      ? say("Each player then loses the value of the tiles left on their rack.")
      : say("The scores will be settled as they stand.");
    const body = `${settling} ${unplayed}`;
    return { title: say("Passing ends the game"), body, action: say("Pass and end it") };
  }
  const body = `${view.pass_warning ?? say("You will score nothing this turn.")} ${unplayed}`;
  return { title: say("Pass this turn?"), body, action: say("Pass") };
}

/** @param {GamePage} page */
export async function pass(page) {
  const { view } = page;
  if (!checkTurn(page)) return;
  if (await confirmDialog(questionBeforePass(page))) page.send({ type: "pass" }, view);
}

/** @param {GamePage} page */
export function takeOver(page) {
  if (checkTurn(page)) page.send({ type: "take_over" });
}

/** @param {GamePage} page */
export async function swap(page) {
  const { view } = page;
  if (!checkTurn(page)) return;
  if (!view.swap_limit) return page.tell(say("The bag holds too few tiles for a swap."));
  const letters = await page.surface.chooseSwap?.();
  if (letters) page.send({ type: "swap", letters }, view);
}

/** @param {GamePage} page */
export async function resign(page) {
  const { view } = page;
  page.panel.close();
  const name = nameOf(view, view.you ?? 0);
  const title = view.your_seats.length > 1 ? say("Resign for {name}?", { name }) : say("Resign?");
  const othersPlayOn = view.seats.filter(({ left }) => !left).length > 2;
  const body = othersPlayOn ? say("The others will play on.") : say("That ends the game.");
  if (await confirmDialog({ title, body, action: say("Resign"), danger: true })) {
    page.send({ type: "resign" }, { turn: page.view.turn, you: view.you });
  }
}

/**
 * Empty if being wrong costs nothing.
 * @param {GamePage["view"]} view
 * @param {{ seat: number, final: boolean }} open
 * @param {number} you
 */
function riskOfChallenge(view, open, you) {
  const points = CHALLENGE_BONUSES[view.options.challenge];
  if (points) {
    const name = nameOf(view, open.seat);
    return say("If the move stands, {name} gains {points} points.", { name, points });
  }
  if (view.options.challenge !== "strict" || open.final) return "";
  return isYou(view, you)
    ? say("If the move stands, you lose a turn.")
    : say("If the move stands, {name} loses a turn.", { name: nameOf(view, you) });
}

/** @param {GamePage} page */
export async function challenge(page) {
  const { view } = page;
  const [open, seats] = [view.open_challenge, challengers(view)];
  if (!open || seats.length === 0) return page.tell(say("There is no move for you to challenge."));
  const you = seats.find((seat) => seat === view.you) ?? seats[0];
  const risk = riskOfChallenge(view, open, you);
  const question = {
    title: say("Challenge {words}?", { words: allOf(open.words) }),
    body: risk,
    action: say("Challenge"),
    danger: true,
  };
  if (!risk || (await confirmDialog(question))) {
    page.send({ type: "challenge" }, { turn: view.turn, you });
  }
}

/** @param {GamePage} page */
export async function accept(page) {
  const { turn } = page.view;
  for (const you of challengers(page.view)) await page.send({ type: "accept" }, { turn, you });
}

/** @param {GamePage} page */
export async function claim(page) {
  const name = nameOf(page.view, page.view.to_move ?? 0);
  const question = {
    title: say("Stop waiting?"),
    body: say("{name} has not moved for 14 days, and will rank below those who stayed.", { name }),
    action: say("Claim the game"),
  };
  if (!(await confirmDialog(question))) return;
  const view = await post(page, "claim");
  if (view) page.receive(view);
}

/** @param {GamePage} page */
export async function rematch(page) {
  const { you, rematch_id, rematch } = page.view;
  const isSettled = you === null || rematch?.state === "begun";
  const id = isSettled ? rematch_id : (await post(page, "rematch"))?.id;
  if (id) location.assign(`/games/${id}`);
}

/** @param {GamePage} page */
export async function declineRematch(page) {
  const view = await post(page, "rematch/decline");
  if (view) page.receive(view);
}

/** @param {GamePage} page */
export function readOut({ view, surface }) {
  const scores = view.seats.map(({ score }, seat) =>
    isYou(view, seat)
      ? say("You have {score}.", { score: numeral(score) })
      : say("{name} has {score}.", { name: nameOf(view, seat), score: numeral(score) }),
  );
  const hand = [surface.describeHand(), ...scores].filter(Boolean).join(" ");
  for (const part of [hand, remainderOf(view), view.headline]) if (part) announce(part);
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
    const count = moves.length;
    page.tell(
      count > 1
        ? say("Hint {number} of {count}: {idea}", { number: index + 1, count, idea })
        : say("Hint: {idea}", { idea }),
    );
    // Enter now plays the hint, as it would any draft.
    if (document.activeElement !== find("#hint")) return;
    if (page.surface.proposal()) find("#play").focus();
    else focusBoard();
  };
}
