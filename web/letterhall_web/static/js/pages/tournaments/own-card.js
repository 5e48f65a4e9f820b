// The viewer's own part in a tournament: entering, their next game, and withdrawing.

import { api } from "../../lib/api.js";
import { countdown } from "../../lib/countdown.js";
import { confirmDialog } from "../../lib/dialog.js";
import { find } from "../../lib/dom.js";
import { say, sayWith } from "../../lib/sentences.js";
import { currentPlayer, ensurePlayer } from "../../lib/session.js";
import { leaveFor, onPress, onSubmit } from "../forms.js";
import { playersById } from "./boards.js";
import { change, event } from "./follow.js";
import { redraw } from "./redraw.js";
import { entrantName } from "./wording.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { TournamentPairing, TournamentStanding } from "../../lib/types.js" */
/** @typedef {{title: Child[], detail?: Child[]}} Card */

function ownId() {
  return currentPlayer()?.id ?? "";
}

function ownPairing() {
  return event.pairings.at(-1)?.findLast(({ players }) => players.includes(ownId()));
}

/** The viewer's pairing, while it has a game still to end. */
export function ownGame() {
  const pairing = ownPairing();
  return pairing?.game && pairing.state !== "over" ? pairing : null;
}

/** @param {TournamentPairing} pairing */
function mustStart({ state, players, ready }) {
  return state === "waiting" && !ready[players.indexOf(ownId())];
}

/** @param {TournamentPairing} pairing @returns {Card} */
function gameCard(pairing) {
  const opponent = playersById(event).get(pairing.players.find((id) => id !== ownId()) ?? "");
  const name = opponent && entrantName(opponent, { pressable: false });
  const title = sayWith("You play {name} on board {board}", { name, board: pairing.board });
  if (pairing.state === "playing" || !pairing.start_by_ms) return { title };
  const time = countdown(pairing.start_by_ms);
  const detail = mustStart(pairing)
    ? sayWith("Press Start within {time}, or you forfeit.", { time })
    : sayWith("Your opponent has {time} to press Start.", { time });
  return { title, detail };
}

/** @param {TournamentStanding} standing @returns {Card} */
function restingCard({ state, place }) {
  if (state === "removed") return { title: [say("You were removed from this tournament")] };
  if (event.status === "finished") {
    const count = event.standings.length;
    return { title: [say("Your place: {place} of {count}", { place, count })] };
  }
  if (state === "withdrawn") return { title: [say("You have withdrawn")] };
  if (state === "eliminated") return { title: [say("You are knocked out")] };
  const title = ownPairing()?.outcome === "bye" ? say("You have a bye") : say("You are entered");
  const isLast = event.status === "playing" && event.round === event.rounds;
  const detail = isLast
    ? say("The last games are still being played.")
    : say("Your next game will show here as soon as it is paired.");
  return { title: [title], detail: [detail] };
}

export function drawOwnCard() {
  const standing = event.standings.find(({ player }) => player.id === ownId());
  const [game, isOver] = [ownGame(), event.status === "finished"];
  const shown = {
    "#enter": !standing && event.takes_entries,
    "#late": event.round > 0,
    "#own": standing && !(isOver && event.round === 0),
    "#start-game": game && mustStart(game),
    "#open-game": game && !mustStart(game),
    "#return": standing?.state === "withdrawn" && !isOver && event.format !== "knockout",
    "#to-notices": standing?.state === "active" && !isOver && !game,
    "#withdraw": standing?.state === "active" && !isOver,
  };
  for (const [selector, show] of Object.entries(shown)) find(selector).hidden = !show;
  if (!standing) return;
  const { title, detail = [] } = game ? gameCard(game) : restingCard(standing);
  redraw(find("#own-title"), ...title);
  redraw(find("#own-detail"), ...detail);
  if (game) find("#open-game").setAttribute("href", `/games/${game.game}`);
}

onSubmit("#enter", async ({ name }) => {
  await ensurePlayer(name?.trim());
  await change("join");
});

onPress("#return", () => change("join"));

onPress("#start-game", async () => {
  const path = `/games/${ownGame()?.game}`;
  await api("POST", `${path}/start`);
  await leaveFor(path);
});

onPress("#withdraw", async () => {
  const question = {
    title: say("Withdraw from the tournament?"),
    body:
      event.format === "knockout"
        ? say("You cannot return to a knockout.")
        : say("You can return later. Each game that you miss counts as a loss."),
    action: say("Withdraw"),
    danger: true,
  };
  if (event.status === "waiting" || (await confirmDialog(question))) await change("withdraw");
});
