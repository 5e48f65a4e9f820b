// Starts the review page, and follows the computer's work until it is done.

import { ApiError, api } from "../../lib/api.js";
import { find, pageData } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { isSpokenFor } from "../board/keys.js";
import { loadSurface } from "../games.js";
import { onPress } from "../play/controls.js";
import { write } from "../play/seats.js";
import { ReviewPage } from "./review-page.js";

/** @import { GameView, Review } from "../../lib/types.js" */

const POLL_MS = 1000;

/** @type {GameView} */
const game = pageData("game-view");

function pause(ms = POLL_MS) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Asks until there is an answer, and shows how far the work has come.
 * @returns {Promise<Review>}
 */
async function fetchReview() {
  const note = find("#progress-note");
  for (;;) {
    try {
      /** @type {Review} */
      const review = await api("GET", `/games/${game.id}/review`);
      const { turns_done: value, turns_total: max, notice } = review;
      Object.assign(find("#progress-bar"), { value, max });
      write(note, notice ?? say("Weighing the turns: {value} of {max}", { value, max }));
      find("#progress").hidden = value >= max;
      return review;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      write(note, error.message);
      await pause(Math.max(2 * POLL_MS, error.retryAfter * 1000));
    }
  }
}

let [review, Surface] = await Promise.all([fetchReview(), loadSurface(game.rules)]);
const page = new ReviewPage(game, review, Surface);

const steps = {
  first: () => page.goTo(0),
  previous: () => page.goTo(page.index - 1),
  next: () => page.goTo(page.index + 1),
  last: () => page.goTo(Number.POSITIVE_INFINITY),
};
onPress({
  ...steps,
  start: steps.first,
  pass: () => page.check({ type: "pass" }),
  "try-again": () => page.tryAgain(),
  answer: () => {
    page.goTo(page.index);
    find(".choice").click();
    find(".choice").focus({ preventScroll: true });
  },
  play: () => page.check(),
  swap: async () => {
    const letters = await page.surface.chooseSwap?.();
    if (letters) page.check({ type: "swap", letters });
  },
  shuffle: () => page.surface.shuffle?.(),
  recall: () => {
    page.surface.propose(null);
    page.draftChanged();
  },
});
document.addEventListener("keydown", (event) => {
  const { first: Home, previous: ArrowLeft, next: ArrowRight, last: End } = steps;
  const step = { Home, ArrowLeft, ArrowRight, End }[event.key];
  if (!step || page.isPuzzle || isSpokenFor(event)) return;
  event.preventDefault();
  step();
});

/** Without a turn in the address it shows the end, beside the summary. */
function followAddress() {
  page.goTo(Number(location.hash.match(/^#turn-(\d+)$/)?.[1] ?? Number.POSITIVE_INFINITY) - 1);
}

addEventListener("hashchange", () => location.hash.startsWith("#turn-") && followAddress());
followAddress();
page.receive(review);
find("main").classList.add("is-ready");
while (review.turns_done < review.turns_total) {
  await pause();
  review = await fetchReview();
  page.receive(review);
}
