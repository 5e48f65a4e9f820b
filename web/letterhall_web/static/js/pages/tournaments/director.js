// Runs templates/tournaments/director.html.

import { confirmDialog, openModal } from "../../lib/dialog.js";
import { el, fill, find, isolate } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { duration } from "../../lib/wording.js";
import { onPress, onSubmit, refusal } from "../forms.js";
import { mountLevelPicker } from "../level-picker.js";
import { playersById, roundDeadline } from "./boards.js";
import { change, event } from "./follow.js";
import { plainName } from "./wording.js";

/** @import { TournamentPlayer } from "../../lib/types.js" */

const MAX_SCORE = 9999;

/** The game whose result is being set, as it was when its dialog opened. */
let edited = { round: 0, board: 0 };
let roundToPair = 0;

/** @param {string} name */
function open(name) {
  fill(find(`#${name}-form .problem`));
  openModal(find(`#${name}-dialog`, HTMLDialogElement));
}

/** @param {string} name @param {(fields: Record<string, string>) => Promise<unknown>} work */
function onSave(name, work) {
  onSubmit(`#${name}-form`, async (fields) => {
    await work(fields);
    find(`#${name}-dialog`, HTMLDialogElement).close();
  });
}

/** @param {string} label @param {TournamentPlayer[]} players */
function playerPicker(label, players) {
  const options = players
    .map((player) => el("option", { value: player.id, translate: "no" }, plainName(player)))
    .sort((a, b) => a.text.localeCompare(b.text));
  const nobody = el("option", { value: "" }, say("Choose a player"));
  return el("select", { class: "input", "aria-label": label }, nobody, ...options);
}

/** @param {string} selector */
function picked(selector) {
  return Array.from(find(selector).querySelectorAll("select"), ({ value }) => value);
}

/** @param {string[]} ids */
function checked(ids) {
  if (ids.includes("")) throw refusal(say("Choose a player in each box."));
  if (new Set(ids).size < ids.length) throw refusal(say("You have chosen a player twice."));
  return ids;
}

/** @param {string[]} states */
function playersWhoAre(...states) {
  return event.standings.filter(({ state }) => states.includes(state)).map(({ player }) => player);
}

/** Those whose games have not begun, or who have the bye. */
function movablePlayers() {
  const open = event.pairings.at(-1)?.filter((p) => p.state === "waiting" || p.outcome === "bye");
  const ids = new Set(open?.flatMap(({ players }) => players));
  return playersWhoAre("active").filter(({ id }) => ids.has(id));
}

/** There is always one empty game to choose, while players remain for it. */
function offerAnotherGame() {
  const [players, chosen] = [playersWhoAre("active"), picked("#chosen-games")];
  if (chosen.includes("") || chosen.length + 2 > players.length) return;
  const pickers = [say("Moves first"), say("Opponent")].map((text) => playerPicker(text, players));
  find("#chosen-games").append(...pickers);
}

/** @param {number} round @param {number} board */
export function editResult(round, board) {
  const pairing = event.pairings[round - 1].findLast((each) => each.board === board);
  if (!pairing) return;
  edited = { round, board };
  const players = playersById(event);
  const forfeits = pairing.players.map((id, side) => {
    const name = plainName(/** @type {TournamentPlayer} */ (players.get(id)));
    find(`#scorer-${side}`).textContent = name;
    const score = pairing.state === "over" ? pairing.scores[side] : null;
    find(`[name=score_${side}]`, HTMLInputElement).value = `${score ?? ""}`;
    return el("option", { value: id }, say("{name} forfeits", { name: isolate(name) }));
  });
  fill(
    find("#result-form select"),
    el("option", { value: "" }, say("Scores")),
    ...forfeits,
    el("option", { value: pairing.players.join(" ") }, say("Both forfeit")),
  );
  find("#scores").hidden = false;
  open("result");
}

function advice() {
  if (event.status !== "waiting") return say("Enter or correct a result under Games.");
  if (event.player_count < 2) return say("Share the link below. It takes two players to start.");
  return event.starts_at_ms
    ? say("It starts by itself, unless you start it sooner.")
    : say("Start when everyone has entered.");
}

export function drawDirector() {
  const [isWaiting, isOver] = [event.status === "waiting", event.status === "finished"];
  const shown = {
    "#director": !isOver || event.round > 0,
    "#start-event": isWaiting,
    "#pair": event.awaits_pairing,
    "#computer": event.takes_entries,
    "#extend": roundDeadline(event),
    "#swap": roundDeadline(event),
    "#remove": !isOver && event.standings.length > 0,
    "#end": !isOver,
  };
  for (const [selector, show] of Object.entries(shown)) find(selector).hidden = !show;
  find("#start-event", HTMLButtonElement).disabled = event.player_count < 2;
  find("#director-advice").textContent = advice();
  find("#end span").textContent = isWaiting ? say("Call it off") : say("End early");
}

export function mountDirector() {
  for (const option of find("#extend-form select", HTMLSelectElement).options) {
    option.text = duration(Number(option.value));
  }
  onPress("[data-close]", async (button) => button.closest("dialog")?.close());
  onPress("#start-event", () => change("start"));

  onPress("#computer, #extend", async (button) => open(button.id));
  const chosenLevel = mountLevelPicker(find(".level-picker"));
  onSave("computer", () => change("computers", { level: chosenLevel() }));
  onSave("extend", ({ seconds }) => change("extend", { seconds: Number(seconds) }));

  onPress("#swap", async () => {
    const labels = [say("Player {number}", { number: 1 }), say("Player {number}", { number: 2 })];
    fill(find("#swapped"), ...labels.map((label) => playerPicker(label, movablePlayers())));
    open("swap");
  });
  onSave("swap", () => change("swap", { players: checked(picked("#swapped")) }));

  onPress("#remove", async () => {
    fill(find("#removed"), playerPicker(say("Player"), playersWhoAre("active", "withdrawn")));
    open("remove");
  });
  onSave("remove", () => change("remove", { player_id: checked(picked("#removed"))[0] }));

  onPress("#pair", async () => {
    roundToPair = event.round + 1;
    if (event.format === "knockout") return change("pair", { round: roundToPair });
    fill(find("#chosen-games"));
    offerAnotherGame();
    open("pair");
  });
  find("#chosen-games").addEventListener("input", offerAnotherGame);
  onSave("pair", () => {
    // A place's neighbour, at `index ^ 1`, is the other player of its game.
    const players = picked("#chosen-games").filter((id, index, all) => id || all[index ^ 1]);
    return change("pair", { round: roundToPair, players: checked(players) });
  });

  const kinds = find("#result-form select", HTMLSelectElement);
  kinds.addEventListener("input", () => find("#scores").toggleAttribute("hidden", !!kinds.value));
  onSave("result", ({ kind, score_0, score_1 }) => {
    const { round, board } = edited;
    if (kind) return change("result", { round, board, forfeited: kind.split(" ") });
    const scores = [score_0, score_1].map((text) => (text ? Number(text) : Number.NaN));
    if (!scores.every((score) => Number.isInteger(score) && Math.abs(score) <= MAX_SCORE)) {
      throw refusal(say("Give both scores as whole numbers, of at most four digits."));
    }
    return change("result", { round, board, scores });
  });

  onPress("#end", async (button) => {
    const question = {
      title: say("End this tournament now?"),
      body: event.round > 0 && say("No more rounds are paired. Games in play still count."),
      action: button.textContent,
      cancel: say("Keep it"),
      danger: true,
    };
    if (await confirmDialog(question)) await change("end");
  });
}
