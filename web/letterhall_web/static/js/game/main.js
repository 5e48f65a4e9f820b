// Starts the game page.

import { choose } from "../lib/dialog.js";
import { find, pageData } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { say } from "../lib/sentences.js";
import { describeOptions } from "../lib/wording.js";
import { isSpokenFor } from "./board/keys.js";
import { loadSurface } from "./games.js";
import * as commands from "./play/commands.js";
import { focusBoard, onPress } from "./play/controls.js";
import { GamePage } from "./play/game-page.js";
import { enableMute } from "./play/sounds.js";
import { guardTaps } from "./play/taps.js";

/** @import { GameView } from "../lib/types.js" */

/** @type {GameView} */
const view = pageData("game-view");
const Surface = await loadSurface(view.rules);
guardTaps({
  buttons: "main :is(.button, .bag):not(#shuffle, form *)",
  // A double tap on a crossword's board zooms it.
  tiles: "#hand .slot, #cover, .plays-letterpress .square",
});
const page = new GamePage(view, Surface);

function showKeys() {
  const body = find("#keys", HTMLTemplateElement).content.cloneNode(true);
  choose({ title: say("Keys"), body, choices: [{ label: say("Close"), value: "" }] });
}

onPress({
  play: () => commands.play(page),
  pass: () => commands.pass(page),
  "take-over": () => commands.takeOver(page),
  swap: () => commands.swap(page),
  resign: () => commands.resign(page),
  challenge: () => commands.challenge(page),
  accept: () => commands.accept(page),
  waive: () => commands.accept(page),
  claim: () => commands.claim(page),
  rematch: () => commands.rematch(page),
  agree: () => commands.rematch(page),
  decline: () => commands.declineRematch(page),
  cancel: () => page.cancelWaiting(),
  hint: commands.hinter(page),
  shuffle: () => commands.shuffle(page),
  recall: () => commands.recall(page),
  scores: () => find("#result").toggleAttribute("hidden"),
  "close-result": () => find("#result").toggleAttribute("hidden"),
  "show-keys": showKeys,
  "show-unseen": () => page.panel.open("unseen"),
});

/** @type {Record<string, () => unknown>} */
const SHORTCUTS = {
  1: () => commands.readOut(page),
  2: () => document.querySelector("#shuffle:not([hidden])") && commands.shuffle(page),
  3: () => document.querySelector("#swap:not([hidden])") && commands.swap(page),
  "/": () => page.panel.open("chat"),
  "?": showKeys,
};
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target instanceof HTMLInputElement) focusBoard();
  if (!Object.hasOwn(SHORTCUTS, event.key) || isSpokenFor(event)) return;
  event.preventDefault();
  SHORTCUTS[event.key]();
});

enableMute(find("#mute"));
find("#options").append(describeOptions(view.options).join(" · "));
find("main").classList.add("is-ready");

live(`/games/${view.id}/live`, {
  onMessage: ({ game }) => page.receive(game),
  onStatus: (status) => page.connectionChanged(status),
  onError: ({ message }) => page.tell(message, "trouble"),
});
