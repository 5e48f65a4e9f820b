// The review's shapes. protos/letterhall/v1/review.proto explains each field.

/** @import { Action } from "../../lib/types.js" */

/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Verdict */

/**
 * @typedef {object} RatedMove
 * @property {Action} action
 * @property {string[]} words
 * @property {number} score
 * @property {string | null} leave
 * @property {number} value
 * @property {number | null} win_chance
 */

/**
 * @typedef {object} TurnAnalysis
 * @property {RatedMove} played
 * @property {RatedMove[]} best
 * @property {number} cost
 * @property {number} accuracy
 * @property {Verdict} verdict
 */

/**
 * @typedef {object} ReviewTurn
 * @property {number} turn
 * @property {number} seat
 * @property {string[]} board
 * @property {string[]} racks
 * @property {string[]} owners
 * @property {string[]} blocked
 * @property {number[]} scores
 * @property {TurnAnalysis | null} analysis
 */

/**
 * @typedef {object} Review
 * @property {number} turns_done
 * @property {number} turns_total
 * @property {ReviewTurn[]} turns
 * @property {{ accuracy: number | null, biggest_misses: number[] }[]} seats
 * @property {string | null} notice
 */

export {};
