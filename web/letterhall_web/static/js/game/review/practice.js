// The practice page: one missed turn from the player's own games, to be solved.

import { ApiError, api } from "../../lib/api.js";
import { find, pageData } from "../../lib/dom.js";
import { announce } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { loadSurface } from "../games.js";
import { focusBoard, onPress, setButton } from "../play/controls.js";
import { showDefinitions } from "../play/definitions.js";
import { Seats, write } from "../play/seats.js";
import { drawStatus } from "../play/status.js";
import { attempt, describeAttempt, drawAttemptButtons, wireAttempts } from "./attempt.js";
import { drawChoices } from "./findings.js";
import { fetchReview, pause } from "./loading.js";
import { viewBefore } from "./position.js";
import { describeChoice, moveName } from "./wording.js";

/** @import { Status } from "../play/status.js" */
/** @import { Action, GameView } from "../../lib/types.js" */

/** @type {GameView} */
const game = pageData("game-view");
/** @type {{ turn: number, due: number }} */
const practice = pageData("practice");

/** A change of the family setting has a review made again, so the turn may have to be awaited. */
async function fetchTurn() {
  const wait = (/** @type {string} */ detail) => {
    find("main").classList.add("is-ready");
    drawStatus({ headline: say("Opening the review…"), detail, tone: "" });
  };
  for (;;) {
    const review = await fetchReview(game, wait);
    const turn = review.turns[practice.turn];
    if (turn.analysis?.refined || review.turns_refined === review.turns_total) return turn;
    wait(review.notice ?? "");
    await pause();
  }
}

const [turn, Surface] = await Promise.all([fetchTurn(), loadSurface(game.rules)]);
const [view, { analysis }] = [viewBefore(game, turn), turn];
const seats = new Seats(game);
let isOpen = true;

const surface = new Surface(game, {
  change: draftChanged,
  submit: () => check(),
  remark: (detail) => tell({ detail }),
  define: (words) => showDefinitions(game, words),
});

/** @param {Partial<Status>} remark */
function draw(remark) {
  const detail = analysis
    ? say("Your move was: {move}. Find a better move.", { move: moveName(analysis.played) })
    : say("Find a better move.");
  const headline = say("Turn {turn} again", { turn: turn.turn + 1 });
  drawStatus({ headline, detail, tone: "yours", ...remark });
  seats.draw(view, () => "", surface.proposal()?.scores);
  drawAttemptButtons(surface, view, isOpen);
  setButton("skip", isOpen);
  find("#go-on").hidden = isOpen;
  write(find("#remainder"), say("To go: {count}", { count: practice.due - (isOpen ? 0 : 1) }));
}

/** @param {Partial<Status>} remark */
function tell(remark) {
  draw(remark);
  announce([remark.headline, remark.detail].filter(Boolean).join(" "));
}

function draftChanged() {
  const proposal = surface.proposal();
  if (proposal) tell({ detail: proposal.summary });
  else draw({});
}

/** @param {Action} [action] Without one, the turn is put off. */
function send(action) {
  return api("POST", `/games/${game.id}/practice`, { turn: turn.turn, action });
}

/** @param {Action | null} shown */
function close(shown) {
  isOpen = false;
  surface.propose(null);
  surface.show(view, false);
  surface.propose(shown);
  drawChoices(turn.board, analysis, (move) => {
    surface.propose(move.action);
    tell(describeChoice(move, surface.proposal()?.summary));
  });
  for (const choice of document.querySelectorAll(".choice")) choice.ariaPressed = "false";
}

/** @param {Action} [action] By default, the draft. */
async function check(action) {
  if (!isOpen) return;
  let isSolved = false;
  const remark = await attempt(surface, action, async (move) => {
    tell({ detail: say("Weighing your move…") });
    const reply = await send(move);
    isSolved = reply.solved;
    if (isSolved) close(move);
    return describeAttempt(reply.analysis, analysis, isSolved);
  });
  if (isOpen || isSolved) tell(remark);
  if (isSolved) find("#go-on").focus();
}

/** @param {() => void} then */
async function putOff(then) {
  try {
    await send();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // Another tab may have dealt with it already.
    if (error.code !== "not_found") return tell({ detail: error.message, tone: "trouble" });
  }
  then();
}

wireAttempts({ surface, check, draftChanged });
onPress({
  skip: () => putOff(() => location.reload()),
  answer: () =>
    putOff(() => {
      close(null);
      draw({});
      document.querySelector(".choice")?.dispatchEvent(new Event("click"));
      find("#go-on").focus();
    }),
});
surface.show(view, true);
draw({});
find("main").classList.add("is-ready");
focusBoard();
