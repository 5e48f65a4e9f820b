// Games as rows that link to them, for the home page, the lobby, my games and profiles.

import { el, fill, find, userText } from "../lib/dom.js";
import { capitalised, describeOptions, plural, roughly } from "../lib/wording.js";
import { keepingFocus } from "./forms.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { GameSummary, SeatSummary } from "../lib/types.js" */

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

/** Names beyond these are only counted, so that each shown can be read on a phone. */
const MAX_NAMES = 2;

/** @param {SeatSummary} seat @param {boolean} withRating */
function player({ name, rating }, withRating) {
  return el(
    "span",
    { class: "player" },
    userText(name ?? ""),
    withRating && rating !== null && el("span", { class: "soft" }, ` ${rating}`),
  );
}

/**
 * People come before computers.
 * @param {GameSummary} game
 * @param {number | null} subject
 * @returns {Child[]}
 */
function players(game, subject) {
  const others = game.seats
    .filter((seat, index) => seat.kind !== "open" && index !== subject)
    .sort((a, b) => Number(a.level !== null) - Number(b.level !== null));
  const [first, ...rest] = others.map((seat) => player(seat, others.length === 1));
  if (!first) return ["Nobody else yet"];
  if (rest.length && others.every((seat) => seat.level)) return [`${others.length} computers`];
  const joiner = el("span", { class: "soft" }, " and ");
  if (others.length > MAX_NAMES) return [first, joiner, `${rest.length} more`];
  return rest.length ? [first, joiner, ...rest] : [first];
}

/** @param {GameSummary} game @param {number | null} subject */
function result({ seats }, subject) {
  if (subject === null) return "Finished";
  const { place, rating_change } = seats[subject];
  const shared = seats.filter((seat) => seat.place === place).length > 1;
  const lost = seats.length === 2 ? "Lost" : PLACES[(place ?? 1) - 1];
  const outcome = place === 1 ? (shared ? "Tied" : "Won") : lost;
  if (rating_change === null) return outcome;
  return `${outcome} ${rating_change < 0 ? "−" : "+"}${Math.abs(rating_change)}`;
}

/** @param {GameSummary} game @param {number | null} subject */
function state(game, subject) {
  if (game.status === "abandoned") return "Abandoned";
  if (game.status === "finished") return result(game, subject);
  if (game.status === "playing") {
    if (game.you === null) return "Watch";
    return game.waits_for_you ? "Your turn" : "Their turn";
  }
  if (game.invited) return "Invited";
  if (game.waits_for_you) return "Press Start";
  const open = game.seats.filter((seat) => seat.kind === "open").length;
  if (open && game.you === null) return open === 1 ? "Join" : `${open} seats`;
  return open ? `${plural(open, "seat")} open` : "Starting";
}

/** @param {GameSummary} game */
function when({ status, deadline_at_ms, updated_at_ms }) {
  const now = Date.now();
  /** @param {number} ms */
  const briefly = (ms) => roughly(ms).replace(/minutes?/, "min");
  if (status === "playing" && deadline_at_ms) return `${briefly(deadline_at_ms - now)} left`;
  return now - updated_at_ms < 60_000 ? "just now" : `${briefly(now - updated_at_ms)} ago`;
}

/** The subject's score comes first. @param {GameSummary} game @param {number | null} subject */
function scores({ seats }, subject) {
  const ordered = subject === null ? seats : [seats[subject], ...seats.toSpliced(subject, 1)];
  return ordered.map((seat) => seat.score).join("–");
}

/** A crossword's board is left out, as few would choose a table by it. @param {GameSummary} game */
function terms({ rules, options }) {
  return describeOptions(rules === "letterpress" ? options : { ...options, board: null });
}

/**
 * @param {GameSummary} game
 * @param {number | null} [subject] the seat whose side the row takes
 */
export function gameRow(game, subject = game.you) {
  const waiting = game.status === "waiting";
  const crowded = game.seats.length > 2;
  const score = !waiting && scores(game, subject);
  const details = waiting && game.you === null ? terms(game) : [crowded && score, when(game)];
  const phrases = [capitalised(game.rules), ...details]
    .filter(Boolean)
    .flatMap((text) => ["\u00a0· ", el("span", { class: "phrase" }, text)]);
  const won = subject !== null && game.seats[subject].place === 1;
  const stressed = game.waits_for_you || won || (waiting && game.you === null);
  const link = el(
    "a",
    { class: "row game-row", href: `/games/${game.id}`, "data-key": game.id },
    el("span", { class: `emblem ${game.rules}` }),
    el(
      "span",
      { class: "caption" },
      el("strong", {}, ...players(game, subject)),
      el("small", {}, ...phrases.slice(1)),
    ),
    el(
      "span",
      { class: "standing" },
      !crowded && score,
      el("span", { class: `badge${stressed ? " accent" : ""}` }, state(game, subject)),
    ),
  );
  return el("li", {}, link);
}

/**
 * Fills a section made by the `game_list` macro. An empty one hides, or shows its own notice.
 * @param {string} id
 * @param {GameSummary[]} games
 */
export function showGames(id, games) {
  const section = find(`#${id}`);
  const list = find(".rows", HTMLElement, section);
  keepingFocus(() => fill(list, ...games.map((game) => gameRow(game))));
  section.classList.toggle("is-empty", games.length === 0);
}
