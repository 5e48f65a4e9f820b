// Games as rows that link to them, for the home page, the lobby, my games and profiles.

import { choose } from "../lib/dialog.js";
import { el, fill, find, icon, isolate, userText } from "../lib/dom.js";
import { hasMenu, offerPersonMenu, personName } from "../lib/person.js";
import { say, sayCounted, sayWith } from "../lib/sentences.js";
import { allOf, describeOptions, gameTitle, nameOf, numeral, scoreline } from "../lib/wording.js";
import { keepingFocus } from "./forms.js";
import { state, when } from "./game-standing.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { GameSummary, SeatSummary } from "../lib/types.js" */

/** Names beyond these are only counted, so that each shown can be read on a phone. */
const MAX_NAMES = 2;

/**
 * People come before computers.
 * @param {SeatSummary[]} seats
 * @returns {Child[]}
 */
function players(seats) {
  const others = seats.toSorted((a, b) => Number(a.level !== null) - Number(b.level !== null));
  const [first, last] = others.map((seat) => personName(seat, { pressable: false }));
  if (!first) return [say("Nobody else yet")];
  const [{ rating }] = others;
  if (!last) return [first, rating !== null && el("span", { class: "soft" }, ` ${rating}`)];
  if (others.every((seat) => seat.level)) {
    return [sayCounted("{count} computer", "{count} computers", others.length)];
  }
  if (others.length <= MAX_NAMES) return sayWith("{first} and {last}", { first, last });
  return sayWith("{name} and {count} more", { name: first, count: others.length - 1 });
}

/** A press on a row opens its game, so its names have this button. @param {GameSummary} game */
function peopleButton({ id, seats }) {
  const people = seats.filter(hasMenu);
  if (people.length === 0) return null;
  const names = () => people.map((seat) => el("p", {}, personName(seat)));
  const onclick = () =>
    people.length === 1
      ? offerPersonMenu(people[0])
      : choose({
          title: say("Players"),
          body: el("div", { class: "person-menu" }, ...names()),
          choices: [{ label: say("Close"), value: "" }],
        });
  const named = {
    "aria-label": say("Profile, star, mute, block or report"),
    "data-key": `people-${id}`,
  };
  return el("button", { type: "button", class: "row-menu", onclick, ...named }, icon("more"));
}

/** The subject's score comes first. @param {GameSummary} game @param {number | null} subject */
function scores({ seats }, subject) {
  const ordered = subject === null ? seats : [seats[subject], ...seats.toSpliced(subject, 1)];
  return scoreline(ordered.map((seat) => seat.score));
}

/** More than two scores need their names. @param {GameSummary} game */
function namedScores({ seats, you }) {
  const parts = seats.map((seat, index) => {
    const score = numeral(seat.score);
    return index === you
      ? say("{score} for you", { score })
      : say("{score} for {name}", { score, name: isolate(nameOf(seat, seats)) });
  });
  return el("span", { class: "news" }, allOf(parts));
}

/** A crossword's board is left out, as few would choose a table by it. @param {GameSummary} game */
function terms({ rules, options }) {
  return describeOptions(rules === "letterpress" ? options : { ...options, board: null });
}

/** @param {number} count */
function unread(count) {
  const label = sayCounted("{count} unread message", "{count} unread messages", count);
  return el(
    "span",
    { class: "badge unread-chat", role: "img", "aria-label": label },
    icon("chat"),
    count,
  );
}

/** @param {GameSummary} game @param {string} badge what the row says already */
function story({ news, headline }, badge) {
  const lines = [...news, headline].filter((line) => line && line.replace(/\.$/, "") !== badge);
  return (
    lines.length > 0 && el("span", { class: "news" }, ...lines.map((t) => el("span", {}, t, " ")))
  );
}

/**
 * @param {GameSummary} game
 * @param {{subject?: number | null, told?: boolean}} [how] the seat whose side the row takes, and
 *   whether to tell what has happened since its last move
 */
export function gameRow(game, { subject = game.you, told = false } = {}) {
  const waiting = game.status === "waiting";
  const crowded = game.seats.length > 2;
  const rated = game.options.rated && game.status !== "abandoned" && say("Rated");
  const details = waiting && game.you === null ? terms(game) : [rated, when(game)];
  const event = game.tournament && userText(game.tournament.name);
  const phrases = [event, gameTitle(game.rules), ...details]
    .filter(Boolean)
    .flatMap((text) => ["\u00a0· ", el("span", { class: "phrase" }, text)]);
  const won = subject !== null && game.seats[subject].place === 1;
  const stressed = game.waits_for_you || won || (waiting && game.you === null);
  const others = game.seats.filter((seat, index) => seat.kind !== "open" && index !== subject);
  const badge = state(game, subject);
  const link = el(
    "a",
    { class: "row game-row", href: `/games/${game.id}`, "data-key": game.id },
    el("span", { class: `emblem ${game.rules}` }),
    el(
      "span",
      { class: "caption" },
      el("strong", {}, ...players(others)),
      el("small", {}, ...phrases.slice(1)),
    ),
    el(
      "span",
      { class: "standing" },
      !waiting && !crowded && scores(game, subject),
      el("span", { class: `badge${stressed ? " accent" : ""}` }, badge),
      game.unread_chat > 0 && unread(game.unread_chat),
    ),
    !waiting && crowded && namedScores(game),
    told && story(game, badge),
  );
  return el("li", { class: "game-item" }, link, peopleButton(game));
}

/**
 * Fills a section made by the `game_list` macro. An empty one hides, or shows its own notice.
 * @param {string} id
 * @param {GameSummary[]} games
 * @param {{told?: boolean}} [how]
 */
export function showGames(id, games, how) {
  const section = find(`#${id}`);
  const list = find(".rows", HTMLElement, section);
  keepingFocus(() => fill(list, ...games.map((game) => gameRow(game, how))));
  section.classList.toggle("is-empty", games.length === 0);
}
