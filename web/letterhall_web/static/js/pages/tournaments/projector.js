// A tournament for a room to read. It needs nobody at the keyboard: long lists turn their own pages.

import { countdown } from "../../lib/countdown.js";
import { find } from "../../lib/dom.js";
import { sayWith } from "../../lib/sentences.js";
import { boardRows, roundDeadline } from "./boards.js";
import { event, follow } from "./follow.js";
import { redraw } from "./redraw.js";
import { drawPodium, standingsTable } from "./standings.js";
import { progress } from "./wording.js";

const PAGE_MS = 8000;

/** The first row that is not wholly in sight comes to the top. @param {Element} sheet */
function turnPage(sheet) {
  const { top, bottom } = sheet.getBoundingClientRect();
  const rows = Array.from(sheet.querySelectorAll("tbody tr, li"), (r) => r.getBoundingClientRect());
  const next = rows.find((row) => row.bottom > bottom + 1);
  const heading = sheet.querySelector("thead")?.clientHeight ?? 0;
  sheet.scrollTop = next ? sheet.scrollTop + next.top - top - heading : 0;
}

follow(() => {
  const [deadline, podium] = [roundDeadline(event), find("#podium")];
  redraw(find("#progress"), ...progress(event));
  const warning = deadline ? sayWith("{time} to press Start", { time: countdown(deadline) }) : [];
  redraw(find("#deadline"), ...warning);
  redraw(find("#standings"), standingsTable(event));
  redraw(find("#boards"), ...boardRows(event, event.round));
  drawPodium(podium, event);
  find("#games").hidden = event.round === 0 || !podium.hidden;
});

setInterval(() => document.querySelectorAll(".sheet").forEach(turnPage), PAGE_MS);

const fullScreen = find("#full-screen");
// An iPhone has no full screen for a page.
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
