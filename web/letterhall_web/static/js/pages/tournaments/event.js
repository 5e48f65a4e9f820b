// A tournament's live page.

import { el, find, icon } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say, sayWith } from "../../lib/sentences.js";
import { currentPlayer } from "../../lib/session.js";
import { offerLink } from "../copy.js";
import { boardRows, bracket } from "./boards.js";
import { crossTable } from "./cross-table.js";
import { drawDirector, editResult, mountDirector } from "./director.js";
import { event, follow } from "./follow.js";
import { drawOwnCard, ownGame } from "./own-card.js";
import { redraw } from "./redraw.js";
import { drawPodium, standingsTable } from "./standings.js";
import { entrantName, moment, progress, roundTitle, termBadges } from "./wording.js";

/** @import { Tournament } from "../../lib/types.js" */

/** As in the game service's tournaments/downloads.py. */
const GAMES_AN_ARCHIVE = 1024;

const directs = event.director.id === currentPlayer()?.id;
const roundPicker = find("#round", HTMLSelectElement);
/** Null follows the latest. @type {number | null} */
let chosenRound = null;
/** @type {string | null | undefined} */
let announcedGame = ownGame()?.game;

const shownRound = () => chosenRound ?? event.round;

/** @type {Record<string, () => void>} */
const VIEWS = {
  standings: () => redraw(find("#standings"), standingsTable(event)),
  games() {
    const rounds = event.pairings.map((_, n) => el("option", { value: n + 1 }, roundTitle(n + 1)));
    redraw(roundPicker, ...rounds);
    // Setting it would close the list under the finger of whoever is choosing.
    if (roundPicker.value !== `${shownRound()}`) roundPicker.value = `${shownRound()}`;
    redraw(find("#boards"), ...boardRows(event, shownRound(), { editable: directs }));
  },
  chart: () => redraw(find("#chart"), (event.format === "knockout" ? bracket : crossTable)(event)),
};

function drawResults() {
  const { value } = find("#views :checked", HTMLInputElement);
  find("#views").hidden = event.round === 0;
  for (const view of document.querySelectorAll("[data-view]")) {
    view.toggleAttribute("hidden", view.getAttribute("data-view") !== value);
  }
  VIEWS[value]();
}

function drawCorrections() {
  const lines = event.corrections.map(({ text, at_ms }) =>
    el("li", {}, text, " ", el("small", { class: "soft" }, moment(at_ms))),
  );
  find("#corrections").hidden = lines.length === 0;
  redraw(find("#corrections ol"), ...lines.reverse());
}

function drawDownloads() {
  const games = event.pairings.flat().filter((p) => p.state === "over" && p.game);
  const parts = Math.ceil(games.length / GAMES_AN_ARCHIVE);
  const archives = find("#archives");
  const links = Array.from({ length: parts }, (_, index) => {
    const href = `${archives.dataset.address}${index ? `?part=${index + 1}` : ""}`;
    const label = [say("Games (ZIP)"), parts > 1 && ` ${index + 1}/${parts}`];
    return el("a", { class: "button small", href, download: true }, icon("download"), ...label);
  });
  find("#downloads").hidden = event.round === 0;
  redraw(archives, ...links);
}

/** A new game must not go unseen by one who has scrolled down. @param {Tournament} before */
function tellNews(before) {
  const game = ownGame()?.game;
  if (game && game !== announcedGame) {
    announcedGame = game;
    announce(find("#own-title").textContent);
    find("#own").scrollIntoView({ block: "nearest" });
  } else if (before.status !== event.status || before.round !== event.round) {
    announce(find("#progress").textContent);
  }
}

if (directs) mountDirector();
offerLink(`/tournaments/${event.id}`);
redraw(find("#terms"), ...termBadges(event));
find("#views").addEventListener("input", drawResults);
roundPicker.addEventListener("input", () => {
  chosenRound = Number(roundPicker.value) === event.round ? null : Number(roundPicker.value);
  drawResults();
});
find("#boards").addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-board]:enabled");
  if (button) editResult(shownRound(), Number(button.getAttribute("data-board")));
});

follow((before) => {
  redraw(find("#progress"), ...progress(event));
  const name = entrantName(event.director);
  redraw(find("#directed-by"), ...sayWith("Directed by {name}", { name }));
  drawPodium(find("#podium"), event);
  drawOwnCard();
  if (directs) drawDirector();
  drawResults();
  drawCorrections();
  drawDownloads();
  tellNews(before);
});
