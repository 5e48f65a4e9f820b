// What the game and review pages ask of a game's board and hand. A fourth game adds a Surface.

/** @import { Action, GameView } from "../../lib/types.js" */
/** @import { Grid } from "./grid.js" */

/**
 * The move that the draft would make.
 * @typedef {object} Proposal
 * @property {Action} action
 * @property {string} summary Such as "QUIZ for 48", or what is wrong.
 * @property {boolean} playable Its shape is right. Only the server knows whether its words are.
 * @property {string} [gain] A short form of its score.
 * @property {number[]} [scores] Everyone's score after it, where it changes more than one.
 */

/**
 * @typedef {object} SurfaceEvents
 * @property {() => void} change The player changed the draft.
 * @property {() => void} submit
 * @property {(text: string) => void} remark Why a gesture did nothing.
 * @property {(words: string[]) => void} define
 */

/**
 * @typedef {object} Surface
 * @property {Grid} grid
 * @property {(view: GameView, editable: boolean) => void} show Draws a state, keeping the draft.
 * @property {() => Proposal | null} proposal Null while nothing is laid.
 * @property {(action: Action | null) => void} propose Makes a move the draft; null empties it.
 * @property {() => unknown} save The draft as JSON, for a later `saved`.
 * @property {() => string} describeHand For a screen reader.
 * @property {(board: string[]) => unknown} [putAway] Takes a secret hand off the page. Gives its
 *   draft, as `save` does, less what has been played on this board.
 * @property {(saved: unknown) => void} [takeUp] Brings a draft back, for the next `show`.
 * @property {() => void} [shuffle]
 * @property {() => Promise<string>} [chooseSwap] Asks which tiles; "" for none.
 */

/** @typedef {new (view: GameView, events: SurfaceEvents, saved?: unknown) => Surface} SurfaceClass */

export {};
