// Starts the review page, and follows the computer's work until it is done.

import { find, pageData } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { isSpokenFor } from "../board/keys.js";
import { loadSurface } from "../games.js";
import { onPress } from "../play/controls.js";
import { write } from "../play/seats.js";
import { wireAttempts } from "./attempt.js";
import { fetchReview, pause } from "./loading.js";
import { ReviewPage } from "./review-page.js";

/** @import { GameView, Review } from "../../lib/types.js" */

/** @type {GameView} */
const game = pageData("game-view");

/**
 * Fetches the review, and shows how far the work has come.
 * @returns {Promise<Review>}
 */
async function follow() {
  const [quick, refining] = [find("#progress-note"), find("#refining-note")];
  const review = await fetchReview(game, (trouble) => {
    for (const note of [quick, refining]) write(note, trouble);
  });
  const { turns_done: done, turns_refined: refined, turns_total: max, notice } = review;
  Object.assign(find("#progress-bar"), { value: done, max });
  Object.assign(find("#refining-bar"), { value: refined, max });
  write(quick, notice ?? say("Weighing the turns: {value} of {max}", { value: done, max }));
  write(
    refining,
    notice ??
      say("These are quick figures. Looking ahead: {value} of {max}", { value: refined, max }),
  );
  find("#progress").hidden = done >= max;
  find("#refining").hidden = done < max || refined >= max;
  return review;
}

let [review, Surface] = await Promise.all([follow(), loadSurface(game.rules)]);
const page = new ReviewPage(game, review, Surface);

const steps = {
  first: () => page.goTo(0),
  previous: () => page.goTo(page.index - 1),
  next: () => page.goTo(page.index + 1),
  last: () => page.goTo(Number.POSITIVE_INFINITY),
};
wireAttempts(page);
onPress({
  ...steps,
  start: steps.first,
  "try-again": () => page.tryAgain(),
  answer: () => {
    page.goTo(page.index);
    find(".choice").click();
    find(".choice").focus({ preventScroll: true });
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
while (review.turns_refined < review.turns_total) {
  await pause();
  review = await follow();
  page.receive(review);
}
