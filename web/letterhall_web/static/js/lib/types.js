// The JSON API's shapes. The contracts in protos/letterhall/v1 explain each field.

/** @typedef {"letterio" | "literati" | "letterpress"} Rules */
/** @typedef {"waiting" | "playing" | "finished" | "abandoned"} Status */
/** @typedef {"open" | "person" | "computer" | "local"} SeatKind */
/** @typedef {{id: string, name: string, registered: boolean, bot: boolean}} Player */
/** @typedef {{at: string, letter: string, blank?: boolean}} PlacedTile */
/** @typedef {{bank_seconds?: number, increment_seconds?: number, turn_seconds?: number}} Clock */

/**
 * @typedef {object} Action
 * @property {"play" | "word" | "swap" | "pass" | "resign" | "challenge" | "accept"} type
 * @property {PlacedTile[]} [tiles]
 * @property {string[]} [cells]
 * @property {string} [letters]
 */

/**
 * @typedef {object} Options
 * @property {string} words
 * @property {"off" | "strict" | "friendly"} challenge
 * @property {boolean} rated
 * @property {boolean} listed
 * @property {Clock | null} clock
 * @property {string | string[] | null} board
 * @property {string | null} letters
 * @property {string | null} repeats
 * @property {number | null} rounds
 */

/**
 * @typedef {object} HistoryEntry
 * @property {Action["type"] | "timeout" | "absent"} type
 * @property {number} seat
 * @property {string[]} [words]
 * @property {number} [score]
 * @property {PlacedTile[]} [tiles]
 * @property {string[]} [cells]
 * @property {string[]} [taken]
 * @property {string} [letters]
 * @property {number} [count]
 * @property {boolean} [withdrawn]
 * @property {boolean} [upheld]
 * @property {string[]} [invalid]
 */

/**
 * @typedef {object} SeatSummary
 * @property {string | null} name
 * @property {string | null} player_id
 * @property {string | null} level
 * @property {SeatKind} kind
 * @property {number} score
 * @property {number | null} place
 * @property {number | null} rating
 * @property {number | null} rating_change
 */

/**
 * @typedef {object} SeatDetail
 * @property {string} [rack]
 * @property {number | null} tiles_held
 * @property {number} adjustment
 * @property {number | null} clock_ms
 * @property {"resign" | "timeout" | "absent" | null} left
 * @property {number} turns_owed
 * @property {number} turns_taken
 * @property {number} passes
 * @property {boolean} registered
 * @property {boolean} bot
 * @property {boolean} host
 * @property {boolean} ready
 * @property {string | null} invited
 */

/** @typedef {SeatSummary & SeatDetail} Seat */

/**
 * @typedef {object} OpenChallenge
 * @property {number} seat
 * @property {string[]} words
 * @property {boolean} final
 * @property {number[]} undecided
 * @property {number | null} accepted_at_ms
 * @property {number | null} held_until_ms
 */

/** @typedef {{id: number, player_id: string, name: string, text: string, sent_at_ms: number}} ChatMessage */

/**
 * @typedef {object} GameView
 * @property {string} id
 * @property {Rules} rules
 * @property {Options} options
 * @property {Status} status
 * @property {number} version
 * @property {number} turn
 * @property {number | null} you
 * @property {number | null} to_move
 * @property {Seat[]} seats
 * @property {string[]} board
 * @property {HistoryEntry[]} history
 * @property {OpenChallenge | null} open_challenge
 * @property {string | null} ending
 * @property {boolean} pass_ends_game
 * @property {number} now_ms
 * @property {number | null} deadline_at_ms
 * @property {string[]} layout
 * @property {Record<string, number>} values
 * @property {number | null} bingo
 * @property {number | null} bag
 * @property {string | null} rack
 * @property {Record<string, number>} tile_counts
 * @property {number | null} swap_limit
 * @property {string[]} owners
 * @property {string[]} played
 * @property {string[]} blocked
 * @property {number | null} rounds_left
 * @property {number[]} your_seats
 * @property {ChatMessage[]} chat
 * @property {string | null} rematch_id
 * @property {string[]} notices
 * @property {boolean} can_hint
 * @property {boolean} can_claim
 */

/**
 * @typedef {object} GameSummary
 * @property {string} id
 * @property {Rules} rules
 * @property {Options} options
 * @property {Status} status
 * @property {SeatSummary[]} seats
 * @property {number | null} you
 * @property {number | null} to_move
 * @property {boolean} waits_for_you
 * @property {boolean} invited
 * @property {number} updated_at_ms
 * @property {number | null} deadline_at_ms
 */

/** @typedef {{games: GameSummary[], waiting_for_you: number}} MyGames */

export {};
