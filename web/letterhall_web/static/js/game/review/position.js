// Turns of a finished game, in the shapes that a surface and the chart draw.

/** @import { GameView, Review, ReviewTurn } from "../../lib/types.js" */

/**
 * @param {string[]} board
 * @param {string[]} racks
 */
function tilesOutOfBag(board, racks) {
  return [...board, ...racks].join("").replaceAll(".", "").length;
}

/**
 * @param {GameView} game
 * @param {ReviewTurn} turn
 */
function bagBefore({ bag, board, seats }, turn) {
  const racks = seats.map(({ rack }) => rack ?? "");
  return (bag ?? 0) + tilesOutOfBag(board, racks) - tilesOutOfBag(turn.board, turn.racks);
}

/**
 * The game as its mover saw it before a turn; with no turn, as it ended.
 * @param {GameView} game
 * @param {ReviewTurn | undefined} turn
 * @returns {GameView}
 */
export function viewBefore(game, turn) {
  if (!turn) return game;
  const history = game.history.slice(0, turn.turn);
  const departures = history.filter(({ type }) => ["resign", "timeout", "absent"].includes(type));
  const words = history.filter(({ type, withdrawn }) => type === "word" && !withdrawn);
  return {
    ...game,
    status: "playing",
    you: turn.seat,
    to_move: turn.seat,
    board: turn.board,
    owners: turn.owners,
    blocked: turn.blocked,
    rack: turn.racks[turn.seat] ?? null,
    swap_limit: bagBefore(game, turn),
    history,
    played: words.flatMap((entry) => entry.words ?? []),
    seats: game.seats.map((seat, index) => ({
      ...seat,
      score: turn.scores[index],
      left: departures.some((entry) => entry.seat === index) ? seat.left : null,
    })),
  };
}

/**
 * A seat's lead over its best rival, before each turn and at the end.
 * @param {GameView} game
 * @param {Review} review
 * @param {number} seat
 */
export function leads(game, { turns }, seat) {
  return [...turns.map((turn) => turn.scores), game.seats.map(({ score }) => score)].map(
    (scores) => scores[seat] - Math.max(...scores.toSpliced(seat, 1)),
  );
}

/**
 * A seat's chance of winning, before each turn and at the end, as far as the review has come.
 * @param {GameView} game
 * @param {Review} review
 * @param {number} seat
 */
export function chances(game, { turns, turns_done, turns_total }, seat) {
  const points = [0.5];
  for (const { analysis, seat: mover, turn } of turns) {
    const chance = analysis?.played.win_chance ?? null;
    const isAwaited = !analysis && ["play", "swap", "pass"].includes(game.history[turn].type);
    if (isAwaited && turns_done < turns_total) return points;
    if (chance === null) points.push(points[points.length - 1]);
    else points.push(mover === seat ? chance : 1 - chance);
  }
  const [own, rival] = [seat, 1 - seat].map((index) => game.seats[index].place ?? 0);
  return points.with(-1, (Math.sign(rival - own) + 1) / 2);
}
