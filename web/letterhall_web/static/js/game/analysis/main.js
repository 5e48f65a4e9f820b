// Starts the analysis board at the position in the address.

import { ApiError } from "../../lib/api.js";
import { find, pageData } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { copyFrom } from "../../pages/copy.js";
import { loadSurface } from "../games.js";
import { onPress } from "../play/controls.js";
import { drawStatus } from "../play/status.js";
import { wireAttempts } from "../review/attempt.js";
import { readAddress } from "./address.js";
import { AnalysisPage, fetchPosition } from "./analysis-page.js";
import { drawSlips } from "./lists.js";
import { sourceOf } from "./source.js";

async function open() {
  const { rules } = pageData("game-view");
  const { start, moves } = readAddress(rules);
  const [shown, Surface] = await Promise.all([
    fetchPosition({ ...start, moves }),
    loadSurface(rules),
  ]);
  // Each kind of game has its own page.
  if (shown.view.rules !== rules) {
    return location.replace(`/analysis/${shown.view.rules}${location.search}`);
  }
  const source = sourceOf(start, shown);
  find("#seats").dataset.count = String(shown.view.seats.length);
  drawSlips(source.warnings);
  const page = new AnalysisPage(source, moves, shown, Surface);
  wireAttempts(page);
  onPress({
    previous: () => page.step(-1),
    next: () => page.step(1),
    copy: () => copyFrom(find("#link", HTMLInputElement), find("#copy")),
  });
}

try {
  await open();
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  const headline = say("This position cannot be opened");
  drawStatus({ headline, detail: error.message, tone: "trouble" });
  find("#remainder").hidden = true;
  find("main").classList.add("is-lost");
}
find("main").classList.add("is-ready");
