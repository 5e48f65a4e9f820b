// Starts the daily puzzle's page.

import { find, pageData } from "../../lib/dom.js";
import { mountWordListChoice } from "../../pages/word-list-choice.js";
import { loadSurface } from "../games.js";
import { onPress } from "../play/controls.js";
import { wireAttempts } from "../review/attempt.js";
import { PuzzlePage } from "./puzzle-page.js";
import { shareResult } from "./share.js";

/** @type {import("../../lib/types.js").GameView} */
const view = pageData("game-view");
const page = new PuzzlePage(view, pageData("puzzle"), await loadSurface(view.rules));

wireAttempts(page);
onPress({
  "give-up": () => page.giveUp(),
  "share-result": () => shareResult(page.puzzle),
});
mountWordListChoice();
find("main").classList.add("is-ready");
