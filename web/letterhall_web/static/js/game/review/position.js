// Turns of a finished game, in the shapes that a surface and the chart draw.

/** @import { GameView, Review, ReviewTurn } from "../../lib/types.js" */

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
    swap_limit: turn.swap_limit,
    may_take_over: turn.may_take_over,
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
 * Among three or more, it is known after the seat's own moves, and holds until the next.
 * @param {GameView} game
 * @param {Review} review
 * @param {number} seat
 */
export function chances(game, { turns, turns_done, turns_total }, seat) {
  const isDuel = game.seats.length === 2;
  const points = [1 / game.seats.length];
  for (const { analysis, seat: mover, turn } of turns) {
    const chance = analysis?.played.win_chance ?? null;
    const isAwaited =
      !analysis && ["play", "swap", "pass", "take_over"].includes(game.history[turn].type);
    if (isAwaited && turns_done < turns_total) return points;
    if (chance === null || (mover !== seat && !isDuel)) points.push(points[points.length - 1]);
    else points.push(mover === seat ? chance : 1 - chance);
  }
  const winners = game.seats.filter(({ place }) => place === 1);
  return points.with(-1, winners.includes(game.seats[seat]) ? 1 / winners.length : 0);
}
