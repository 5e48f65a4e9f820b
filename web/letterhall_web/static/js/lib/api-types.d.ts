// Generated from openapi.json by `make protos`. Do not edit.

export type Message =
  | Action
  | AnalysePositionResponse
  | Analysis
  | ApiToken
  | BanMemberResponse
  | BestScore
  | ChangePasswordResponse
  | ChatMessage
  | CheckMailLinkResponse
  | CheckResetLinkResponse
  | Clock
  | ConfirmMailAddressResponse
  | Contact
  | CreateApiTokenResponse
  | CreateGuestResponse
  | CreateInviteResponse
  | CreateTournamentRequest
  | Credit
  | DefineWordResponse
  | DeleteAccountResponse
  | DeleteChatLineResponse
  | DismissNotesResponse
  | EndGameResponse
  | FamilySetting
  | FindPlayersResponse
  | Fixture
  | GameRecord
  | GameStep
  | GameSummary
  | GameView
  | GetFamilyResponse
  | GetHallResponse
  | GetHallStatusResponse
  | GetHintResponse
  | GetInviteResponse
  | GetLeaderboardResponse
  | GetLobbyResponse
  | GetMailResponse
  | GetMeResponse
  | GetMemberResponse
  | GetNoticesResponse
  | GetPracticeResponse
  | GetProfileResponse
  | GetReportResponse
  | GetStepsResponse
  | GetWordListsResponse
  | HallCounts
  | HeadToHead
  | HistoryEntry
  | Invite
  | LastGame
  | Leader
  | LiftBanResponse
  | LiftSilenceResponse
  | ListAdminActsResponse
  | ListInvitesResponse
  | ListMembersResponse
  | ListMyGamesResponse
  | ListPeopleResponse
  | ListReportsResponse
  | ListRunningGamesResponse
  | ListStarsResponse
  | ListTournamentsResponse
  | LoggedAct
  | MakeResetLinkResponse
  | MatchedGame
  | Member
  | Note
  | OpenChallenge
  | Options
  | PlacedTile
  | Player
  | PractiseTurnResponse
  | PushKeys
  | Puzzle
  | PuzzleCrowd
  | PuzzleDay
  | PuzzleTry
  | QuietHours
  | RatedMove
  | Rating
  | RatingPoint
  | ReadRecordResponse
  | RecordedTurn
  | RegisterResponse
  | Relation
  | RematchOffer
  | RemoveMailAddressResponse
  | RenameMemberResponse
  | Report
  | ReportPlayerResponse
  | ReportedLine
  | RequestPasswordResetResponse
  | ResendConfirmationResponse
  | ResetPasswordResponse
  | ResolveReportResponse
  | Review
  | ReviewTurn
  | RevokeApiTokenResponse
  | RevokeInviteResponse
  | Sanction
  | SeasonStanding
  | Seat
  | SeatReview
  | SeatSummary
  | Series
  | SeriesEvent
  | ServiceStatus
  | SetAdministratorResponse
  | SetFamilyResponse
  | SetHallResponse
  | SetLanguageResponse
  | SetMailAddressResponse
  | SetNoticesResponse
  | SetRelationResponse
  | SetStarResponse
  | Setup
  | ShowPositionResponse
  | SignInResponse
  | SignOutResponse
  | SilenceMemberResponse
  | StoryLine
  | SubscribePushResponse
  | TileSet
  | Tournament
  | TournamentCorrection
  | TournamentPairing
  | TournamentPlayer
  | TournamentStanding
  | TournamentWin
  | TryMoveResponse
  | TurnAnalysis
  | UnsubscribePushResponse
  | UnsubscribeResponse
  | UpdateMeResponse
  | UseResetLinkResponse
  | Variation
  | VoidGameResponse
  | WordList
  | WordListDetails
  | WordSense;

export interface Action {
  type: "play" | "word" | "swap" | "pass" | "take_over" | "resign" | "challenge" | "accept";
  tiles?: PlacedTile[];
  cells?: string[];
  letters?: string;
}
export interface PlacedTile {
  at: string;
  letter: string;
  blank?: boolean;
}
export interface AnalysePositionResponse {
  analysis: Analysis;
}
export interface Analysis {
  moves: RatedMove[];
  turn: TurnAnalysis | null;
  unlisted_words: string[];
  line: RatedMove[];
  exact: boolean;
  settled: boolean;
  deals: number;
}
export interface RatedMove {
  action: Action;
  /**
   * Main word first.
   */
  words: string[];
  /**
   * Points scored; in Letterpress, tiles taken.
   */
  score: number;
  /**
   * Crosswords: the tiles kept.
   */
  leave: string | null;
  /**
   * The move's worth, in points or tiles, counting what it sets up.
   */
  value: number;
  /**
   * The mover's chance of winning afterwards, from 0 to 1, a tie counting half. Quick figures have it only in two-player crosswords.
   */
  win_chance: number | null;
  /**
   * Crosswords: the score and what the leave is worth, with no look ahead; in an endgame, `value`. Letterpress: `value`.
   */
  equity: number | null;
  /**
   * Where the search has seen the end of the game: by how much the mover then leads the strongest rival. Below 0 is a loss.
   */
  final_margin: number | null;
}
export interface TurnAnalysis {
  played: RatedMove;
  /**
   * Best first.
   */
  best: RatedMove[];
  /**
   * The best move's value less the played one's; never below 0.
   */
  cost: number;
  /**
   * From 0 to 100.
   */
  accuracy: number;
  /**
   * best, good, inaccuracy, mistake or blunder.
   */
  verdict: string;
  /**
   * It was judged by looking ahead. Otherwise these are the quick figures.
   */
  refined: boolean;
  /**
   * "win" or "draw", if the best move was sure of that and the played one ends worse.
   */
  threw_away: string | null;
  /**
   * Refined crosswords: the points by which the rack's best move beats that of an average draw to the same kept tiles, on this board. Unset if nothing was drawn. `cost` is the skill.
   */
  luck: number | null;
}
export interface ApiToken {
  id: string;
  label: string;
  created_at_ms: number;
}
export interface BanMemberResponse {}
export interface BestScore {
  score: number;
  /**
   * When its game ended.
   */
  at_ms: number;
  /**
   * Others are given it only if the game was listed or rated.
   */
  game_id: string | null;
  /**
   * For a move, its main word.
   */
  word: string | null;
}
export interface ChangePasswordResponse {}
export interface ChatMessage {
  id: number;
  player_id: string;
  name: string;
  text: string;
  sent_at_ms: number;
  /**
   * False for a guest, whose name anyone may take.
   */
  registered: boolean;
}
export interface CheckMailLinkResponse {
  /**
   * The account's name.
   */
  name: string;
}
export interface CheckResetLinkResponse {
  name: string;
}
export interface Clock {
  bank_seconds?: number;
  increment_seconds?: number;
  overtime_seconds?: number;
  turn_seconds?: number;
}
export interface ConfirmMailAddressResponse {}
/**
 * Another player, as the caller knows them.
 */
export interface Contact {
  player: Player;
  starred: boolean;
  /**
   * Has a page of the hall in front of them. Always false across a block, and unless the two have finished a game together or starred each other.
   */
  here: boolean;
  against_you: HeadToHead;
  /**
   * The last that the two finished together.
   */
  last_game: LastGame | null;
}
export interface Player {
  id: string;
  name: string;
  registered: boolean;
  bot: boolean;
}
/**
 * In a game of three or more, the better place wins.
 */
export interface HeadToHead {
  wins: number;
  losses: number;
  draws: number;
}
export interface LastGame {
  id: string;
  rules: "letterio" | "literati" | "letterpress" | "classic";
  options: Options;
  ended_at_ms: number;
}
/**
 * An unset field takes its default.
 */
export interface Options {
  words: string;
  /**
   * off, strict, friendly or single; in a crossword, also five_point or ten_point.
   */
  challenge: "off" | "strict" | "friendly" | "single" | "five_point" | "ten_point";
  rated: boolean;
  listed: boolean;
  clock: Clock | null;
  board: (string | null) | string[];
  letters: "wooden" | "pairs" | "tricky" | null;
  repeats: "subsequence" | "prefix" | null;
  rounds: number | null;
  /**
   * Letterpress for two: the second player may take over the first word. Null when it is off.
   */
  fair_start: boolean | null;
}
export interface CreateApiTokenResponse {
  /**
   * Shown this once.
   */
  token: string;
  api_token: ApiToken;
}
export interface CreateGuestResponse {
  token: string;
  player: Player;
}
export interface CreateInviteResponse {
  invite: Invite;
}
export interface Invite {
  code: string;
  label: string;
  uses: number;
  used: number;
  expires_at_ms: number;
}
export interface CreateTournamentRequest {
  name: string;
  rules: "letterio" | "literati" | "letterpress" | "classic";
  /**
   * swiss, round_robin or knockout.
   */
  format: "swiss" | "round_robin" | "knockout";
  /**
   * For a Swiss, 1 to 50. By default, enough for one clear winner. Other formats ignore it.
   */
  rounds: number | null;
  options: Options;
  /**
   * For a round robin: everyone meets twice.
   */
  twice: boolean;
  /**
   * For a Swiss: the last round pairs first with second, and so on, even if they have met.
   */
  king_of_the_hill: boolean;
  /**
   * Each round waits for `PairRound`.
   */
  by_hand: boolean;
  /**
   * The time to press Start: 10 seconds to 14 days. By default, 5 minutes with a clock of an hour or less, and otherwise 2 days.
   */
  start_seconds: number | null;
  /**
   * When it starts by itself, as in 2030-01-31T20:00+01:00. The offset may be left to `time_zone`.
   */
  starts_at: string | null;
  /**
   * Such as Europe/Amsterdam. By default, UTC.
   */
  time_zone: string | null;
  /**
   * The level of each computer that takes part.
   */
  computers: string[];
  request_id: string | null;
}
/**
 * One source of a bundled list's data.
 */
export interface Credit {
  title: string;
  authors: string;
  licence: string;
  url: string;
}
export interface DefineWordResponse {
  word: string;
  /**
   * Empty where the word has no definition.
   */
  senses: WordSense[];
  /**
   * Where it has none, a search for it in the Wiktionary of its language.
   */
  wiktionary_url: string | null;
}
export interface WordSense {
  /**
   * The form that is defined, such as RUN for RAN.
   */
  headword: string;
  part_of_speech: string;
  text: string;
  model_written: boolean;
}
export interface DeleteAccountResponse {}
export interface DeleteChatLineResponse {}
export interface DismissNotesResponse {}
export interface EndGameResponse {}
export interface FamilySetting {
  on: boolean;
  words: string[];
}
export interface FindPlayersResponse {
  /**
   * At most ten, in the order of their names.
   */
  players: Player[];
}
/**
 * The tournament that a game belongs to.
 */
export interface Fixture {
  id: string;
  name: string;
  round: number;
  /**
   * Whoever has not pressed Start by then forfeits, as does one who leaves the table.
   */
  start_by_ms: number;
}
/**
 * A player's finished games of one kind, rated or not.
 */
export interface GameRecord {
  rules: "letterio" | "literati" | "letterpress" | "classic";
  games: number;
  wins: number;
  losses: number;
  /**
   * Games in which first place was shared.
   */
  draws: number;
  average_score: number;
  best_game: BestScore;
  best_word: BestScore | null;
  /**
   * Plays of seven tiles. Null in Letterpress.
   */
  bingos: number | null;
}
export interface GameStep {
  rules: "letterio" | "literati" | "letterpress" | "classic";
  /**
   * From 1 to 10: that of the caller's next matched game.
   */
  step: number;
  /**
   * How many results it rests on. With none, it is a newcomer's.
   */
  games: number;
  /**
   * The caller's latest games alone against a matched computer, oldest first.
   */
  history: MatchedGame[];
}
export interface MatchedGame {
  game_id: string;
  /**
   * When it ended.
   */
  at_ms: number;
  step: number;
}
/**
 * A game in a list.
 */
export interface GameSummary {
  id: string;
  rules: "letterio" | "literati" | "letterpress" | "classic";
  options: Options;
  status: "waiting" | "playing" | "finished" | "abandoned";
  seats: SeatSummary[];
  you: number | null;
  to_move: number | null;
  /**
   * It is the caller's turn to move, to accept or to press Start at a full table, or they are invited.
   */
  waits_for_you: boolean;
  invited: boolean;
  updated_at_ms: number;
  deadline_at_ms: number | null;
  /**
   * In the caller's own list: how many chat lines they have yet to read.
   */
  unread_chat: number;
  /**
   * In the caller's own list: who moves now, or the result.
   */
  headline: string | null;
  /**
   * In the caller's own list: all that has happened since their last move.
   */
  news: string[];
  tournament: Fixture | null;
}
export interface SeatSummary {
  name: string | null;
  player_id: string | null;
  level: string | null;
  /**
   * open, person, computer or local.
   */
  kind: string;
  score: number;
  place: number | null;
  rating: number | null;
  rating_change: number | null;
  /**
   * False for a guest, whose name anyone may take.
   */
  registered: boolean;
  bot: boolean;
  /**
   * resign, timeout or absent, once the player has left the game.
   */
  left: string | null;
  /**
   * The name of the player invited to this open seat.
   */
  invited: string | null;
  /**
   * Has pressed Start.
   */
  ready: boolean;
  /**
   * The id of the player that `invited` names.
   */
  invited_id: string | null;
  /**
   * A computer whose `level` is matched until play begins, and then the step that was picked.
   */
  matched: boolean;
}
export interface GameView {
  id: string;
  /**
   * letterio, literati, letterpress or classic.
   */
  rules: "letterio" | "literati" | "letterpress" | "classic";
  options: Options;
  /**
   * waiting, playing, finished or abandoned.
   */
  status: "waiting" | "playing" | "finished" | "abandoned";
  version: number;
  turn: number;
  /**
   * With several seats on one device: the one to move, or else the first.
   */
  you: number | null;
  to_move: number | null;
  seats: Seat[];
  /**
   * Crosswords: "." empty, upper case a tile, lower case a blank. Letterpress: letters, "#" for no tile, and "." for each tile before the deal.
   */
  board: string[];
  history: HistoryEntry[];
  open_challenge: OpenChallenge | null;
  /**
   * went_out, passes, scoreless, wordless, board_full, stalemate, rounds, resign, timeout or absent. From outside the game: stopped or voided by an administrator, or banned with one of its players.
   */
  ending: string | null;
  /**
   * The game would end if the player to move passed.
   */
  pass_ends_game: boolean;
  /**
   * The server's time when it made this view.
   */
  now_ms: number;
  /**
   * When the player to move runs out of time.
   */
  deadline_at_ms: number | null;
  /**
   * The letters of the game's word list, in upper case and in their language's order. It is set at the deal. Until then `values` and `tile_counts` are the English ones.
   */
  alphabet: string | null;
  /**
   * Crosswords only.
   */
  layout: string[];
  values: {
    [k: string]: number;
  };
  bingo: number | null;
  bag: number | null;
  rack: string | null;
  /**
   * The full set of tiles, where the rules fix it; empty in Literati.
   */
  tile_counts: {
    [k: string]: number;
  };
  /**
   * The most tiles that may be swapped now.
   */
  swap_limit: number | null;
  /**
   * Letterpress only. Owners are "." for neutral, a seat's digit, or "#" for no tile.
   */
  owners: string[];
  played: string[];
  blocked: string[];
  /**
   * Rounds until the fixed-rounds game ends, or else until a stalemate would end it.
   */
  rounds_left: number | null;
  /**
   * With a fair start: the player to move may answer the first word with `take_over`.
   */
  may_take_over: boolean;
  /**
   * Every seat that the viewer plays.
   */
  your_seats: number[];
  /**
   * For those seated: the latest messages since they sat down, without those of players they muted or blocked.
   */
  chat: ChatMessage[];
  /**
   * For those who played, and for anyone once a listed rematch has begun.
   */
  rematch_id: string | null;
  /**
   * Sentences for the players, such as that the word list changed or the computer is unreachable.
   */
  notices: string[];
  can_hint: boolean;
  /**
   * The viewer may end this untimed game, because the player to move has been gone too long.
   */
  can_claim: boolean;
  /**
   * The id of the last chat line that the viewer has read.
   */
  chat_read: number;
  /**
   * For those who played.
   */
  rematch: RematchOffer | null;
  /**
   * This table is a rematch. Its seats are kept for its players, and it closes if one leaves.
   */
  is_rematch: boolean;
  /**
   * For those seated at a rematch: the game that it follows.
   */
  rematch_of: string | null;
  tournament: Fixture | null;
  /**
   * All that has happened, in order.
   */
  story: StoryLine[];
  /**
   * Who moves now, or the result.
   */
  headline: string | null;
  /**
   * For the player to move, if a pass would end the game or let the others end it.
   */
  pass_warning: string | null;
}
export interface Seat {
  /**
   * Null while the seat is open.
   */
  name: string | null;
  /**
   * The computer's level; null for a person.
   */
  level: string | null;
  score: number;
  /**
   * From 1, once the game is finished.
   */
  place: number | null;
  /**
   * Crosswords, once the game is over.
   */
  rack?: string;
  /**
   * Crosswords: how many tiles the rack holds.
   */
  tiles_held: number | null;
  /**
   * What settling the racks added to the score at the end.
   */
  adjustment: number;
  /**
   * Time left at `now_ms`, which is below zero in overtime; null with no clock.
   */
  clock_ms: number | null;
  /**
   * resign, timeout or absent, once the player has left the game.
   */
  left: "resign" | "timeout" | "absent" | null;
  /**
   * Turns still to be lost for failed challenges.
   */
  turns_owed: number;
  /**
   * Turns used so far, lost ones included. A word that is taken over counts for its taker.
   */
  turns_taken: number;
  /**
   * Passes in the current row of passes.
   */
  passes: number;
  /**
   * What overtime took from the score at the end.
   */
  overtime_penalty: number;
  /**
   * open, person, computer or local.
   */
  kind: string;
  player_id: string | null;
  registered: boolean;
  bot: boolean;
  host: boolean;
  /**
   * Has pressed Start.
   */
  ready: boolean;
  rating: number | null;
  rating_change: number | null;
  /**
   * The name of the player invited to this open seat.
   */
  invited: string | null;
  /**
   * The id of the player that `invited` names.
   */
  invited_id: string | null;
  /**
   * A computer whose `level` is matched until play begins, and then the step that was picked.
   */
  matched: boolean;
}
/**
 * One action that raised `turn`.
 */
export interface HistoryEntry {
  /**
   * An action's type, or timeout or absent for those departures.
   */
  type: string;
  seat: number;
  /**
   * The words formed, main word first; for a challenge, the words challenged.
   */
  words: string[];
  /**
   * Points scored; in Letterpress, tiles taken.
   */
  score: number;
  tiles?: PlacedTile[];
  cells?: string[];
  /**
   * The Letterpress cells that changed hands.
   */
  taken?: string[];
  /**
   * A swap's letters, for the player who made it.
   */
  letters?: string;
  /**
   * A swap's size.
   */
  count?: number;
  /**
   * The move was challenged off.
   */
  withdrawn?: boolean;
  /**
   * For a challenge: whether it took the move back, and the words that were not words.
   */
  upheld?: boolean;
  invalid?: string[];
  /**
   * For a challenge that failed: the points that it gave the player of the last play.
   */
  bonus?: number;
}
/**
 * The last move, while it can be challenged.
 */
export interface OpenChallenge {
  seat: number;
  words: string[];
  /**
   * The move ends the game unless it is challenged off. Clocks stand still and nobody is to move.
   */
  final: boolean;
  /**
   * The seats that have not accepted it.
   */
  undecided: number[];
  /**
   * For a final move: when silence accepts it.
   */
  accepted_at_ms: number | null;
  /**
   * Until then the next player's action is `too_soon`.
   */
  held_until_ms: number | null;
}
/**
 * What has become of a finished game's rematch.
 */
export interface RematchOffer {
  /**
   * offered, declined or begun.
   */
  state: "offered" | "declined" | "begun";
  /**
   * Who asked or declined, by their seat in the finished game.
   */
  seat: number;
}
/**
 * One thing that happened, as its viewer is told it. A turn may have several.
 */
export interface StoryLine {
  /**
   * The index of the history's entry that brought it about. The ending comes one after the last.
   */
  turn: number;
  /**
   * What happened. Later releases may add kinds.
   */
  kind: string;
  /**
   * To whom.
   */
  seat: number | null;
  text: string;
}
export interface GetFamilyResponse {
  family: FamilySetting;
}
export interface GetHallResponse {
  name: string;
  welcome: string;
  announcement: string;
  access: string;
  admitted: boolean;
  admin: boolean;
  no_analysis: boolean;
}
export interface GetHallStatusResponse {
  services: ServiceStatus[];
  counts: HallCounts;
  here: Player[];
}
export interface ServiceStatus {
  name: string;
  up: boolean;
}
export interface HallCounts {
  accounts: number;
  guests: number;
  here: number;
  tables_waiting: number;
  games_in_play: number;
  games_finished: number;
}
export interface GetHintResponse {
  moves: RatedMove[];
}
export interface GetInviteResponse {
  expires_at_ms: number;
}
export interface GetLeaderboardResponse {
  leaders: Leader[];
}
export interface Leader {
  rank: number;
  player: Player;
  rating: number;
  games: number;
  provisional: boolean;
}
export interface GetLobbyResponse {
  /**
   * Listed tables with an open seat.
   */
  tables: GameSummary[];
  /**
   * Listed games in play.
   */
  games: GameSummary[];
}
export interface GetMailResponse {
  /**
   * Whether this hall sends mail.
   */
  available: boolean;
  address: string | null;
  confirmed: boolean;
}
export interface GetMeResponse {
  player: Player;
  relations: Relation[];
  api_tokens: ApiToken[];
  /**
   * What administrators have done to the caller, until DismissNotes.
   */
  notes: Note[];
  /**
   * Set only for an administrator.
   */
  reports_waiting: number | null;
}
export interface Relation {
  player: Player;
  /**
   * muted hides their chat; blocked also keeps them from your tables and from inviting you.
   */
  relation: string;
}
export interface Note {
  /**
   * silenced, silence_lifted, renamed, promoted, demoted, line_deleted or report_resolved.
   */
  kind: string;
  /**
   * The reason given for a silence, or the name that the caller had.
   */
  detail: string;
  /**
   * When a silence ends. Unset if it is for good.
   */
  until_ms: number | null;
}
export interface GetMemberResponse {
  member: Member;
  games: GameSummary[];
  reports: Report[];
  others_on_network: number | null;
  ban_reason: string;
}
export interface Member {
  player: Player;
  joined_at_ms: number;
  admin: boolean;
  silence: Sanction | null;
  ban: Sanction | null;
}
export interface Sanction {
  until_ms: number | null;
}
export interface Report {
  id: string;
  reporter: Player;
  reported: Player;
  reported_name: string;
  reason: string;
  game_id: string | null;
  made_at_ms: number;
  resolved_at_ms: number | null;
  resolution: string;
}
export interface GetNoticesResponse {
  /**
   * The kinds wanted by push: of turn, invitation, chat, end and warning.
   */
  push: string[];
  /**
   * The kinds wanted by mail.
   */
  mail: string[];
  quiet_hours: QuietHours | null;
  /**
   * The hall's VAPID key, which a browser takes as `applicationServerKey`.
   */
  push_key: string;
  /**
   * How many browsers are subscribed.
   */
  devices: number;
  hall_has_mail: boolean;
  /**
   * The caller has a confirmed address.
   */
  mail_ready: boolean;
}
/**
 * Nothing is sent in these hours. What still stands when they end is sent then.
 */
export interface QuietHours {
  /**
   * Such as 22:00.
   */
  start: string;
  end: string;
  /**
   * Such as Europe/Amsterdam.
   */
  time_zone: string;
}
export interface GetPracticeResponse {
  /**
   * With `turn`, a turn of that game's review. Both are unset if none is due.
   */
  game_id: string | null;
  turn: number | null;
  /**
   * How many turns are due, put off and solved.
   */
  due: number;
  later: number;
  solved: number;
  /**
   * Some of the caller's latest games are still being reviewed. Ask again, or that stops.
   */
  searching: boolean;
}
export interface GetProfileResponse {
  player: Player;
  joined_at_ms: number;
  ratings: Rating[];
  games: GameSummary[];
  next_page: string | null;
  /**
   * This player's results against the caller. Null for a stranger, and on one's own profile.
   */
  against_you: HeadToHead | null;
  /**
   * What this player is to the caller. Null when `against_you` is.
   */
  contact: Contact | null;
  /**
   * One for each game that the player has finished.
   */
  records: GameRecord[];
  /**
   * Older games are still being counted, as just after an upgrade.
   */
  counting: boolean;
  tournaments_won: number;
  /**
   * The latest 20 of those. Others are shown only the ones that were listed.
   */
  tournament_wins: TournamentWin[];
}
export interface Rating {
  rules: "letterio" | "literati" | "letterpress" | "classic";
  rating: number;
  deviation: number;
  games: number;
  provisional: boolean;
  history: RatingPoint[];
}
export interface RatingPoint {
  at_ms: number;
  rating: number;
}
export interface TournamentWin {
  id: string;
  name: string;
  rules: "letterio" | "literati" | "letterpress" | "classic";
  ended_at_ms: number;
  player_count: number;
}
export interface GetReportResponse {
  report: Report;
  chat: ReportedLine[];
}
export interface ReportedLine {
  id: number;
  player: Player;
  text: string;
  sent_at_ms: number;
  deleted: boolean;
}
export interface GetStepsResponse {
  /**
   * One for each game.
   */
  steps: GameStep[];
}
export interface GetWordListsResponse {
  names: string[];
  /**
   * One for each name, in order.
   */
  lists: WordList[];
  /**
   * If asked for, each list's tiles, two-letter words and credits, in order.
   */
  details: WordListDetails[];
}
/**
 * The version of a list that answered a call.
 */
export interface WordList {
  /**
   * The name asked for. Empty if the call gave only a hash.
   */
  name: string;
  /**
   * SHA-256, in lower-case hex, of the upper-case words in UTF-8, sorted by code point, each followed by a line feed.
   */
  hash: string;
  word_count: number;
  /**
   * The hash asked for is gone, and this is the name's current version in its place.
   */
  substituted: boolean;
  /**
   * `en`, `nl`, `de`, `fr` or `es`. Empty for a list whose operator spelled out its alphabet.
   */
  language: string;
}
export interface WordListDetails {
  tiles: TileSet;
  /**
   * In the order of their code points.
   */
  two_letter_words: string[];
  /**
   * Empty for an operator's list.
   */
  credits: Credit[];
}
/**
 * The alphabet that a list is played in, and its tiles. Each map is by letter.
 */
export interface TileSet {
  /**
   * 2 to 31 code points, in upper case and in the language's own order.
   */
  letters: string;
  /**
   * Other letters lose their accents and ligatures come apart, so that "été" is ETE and "Größe" is GRÖSSE. If not, only case is ignored.
   */
  folds: boolean;
  /**
   * Letterio's bag and Literati's weights. The blank is "?".
   */
  bag: {
    [k: string]: number;
  };
  letterio_values: {
    [k: string]: number;
  };
  literati_values: {
    [k: string]: number;
  };
  /**
   * Letterpress's wooden set.
   */
  wooden: {
    [k: string]: number;
  };
  /**
   * Such as "de", for the tiles of a bundled language other than English. Classic takes that language's published set, if it has one.
   */
  language: string;
}
export interface LiftBanResponse {}
export interface LiftSilenceResponse {}
export interface ListAdminActsResponse {
  acts: LoggedAct[];
  next_page: string | null;
}
export interface LoggedAct {
  at_ms: number;
  admin: Player | null;
  what: string;
  player: Player | null;
  game_id: string | null;
  until_ms: number | null;
  note: string;
}
export interface ListInvitesResponse {
  invites: Invite[];
}
export interface ListMembersResponse {
  members: Member[];
  next_page: string | null;
}
export interface ListMyGamesResponse {
  /**
   * Unfinished games and invitations, those that wait for the caller first; then recent results.
   */
  games: GameSummary[];
  waiting_for_you: number;
}
export interface ListPeopleResponse {
  /**
   * All of them, by name, on the first page.
   */
  starred: Contact[];
  /**
   * The other opponents, latest first.
   */
  played: Contact[];
  next_page: string | null;
  /**
   * Older games are still being counted, as just after an upgrade.
   */
  counting: boolean;
}
export interface ListReportsResponse {
  reports: Report[];
  next_page: string | null;
}
export interface ListRunningGamesResponse {
  games: GameSummary[];
  next_page: string | null;
}
export interface ListStarsResponse {
  player_ids: string[];
}
/**
 * Each has up to 50 that are in play, 50 that wait, soonest first, and the 50 latest to finish.
 */
export interface ListTournamentsResponse {
  listed: Tournament[];
  /**
   * Those that the caller directs or has entered.
   */
  yours: Tournament[];
}
/**
 * It is the same for every viewer. In a list, `pairings` and `corrections` are empty, and `standings` has only the winners of an event that is finished.
 */
export interface Tournament {
  id: string;
  name: string;
  /**
   * waiting, playing or finished.
   */
  status: "waiting" | "playing" | "finished";
  /**
   * Best first. Before the start, in order of entry.
   */
  standings: TournamentStanding[];
  /**
   * One list for each round paired so far.
   */
  pairings: TournamentPairing[][];
  rules: "letterio" | "literati" | "letterpress" | "classic";
  options: Options;
  /**
   * swiss, round_robin or knockout.
   */
  format: "swiss" | "round_robin" | "knockout";
  /**
   * How many are planned. It follows the number of players, unless the director of a Swiss set it.
   */
  rounds: number;
  /**
   * The latest round that has been paired, or 0.
   */
  round: number;
  twice: boolean;
  king_of_the_hill: boolean;
  by_hand: boolean;
  /**
   * The time that players have to press Start.
   */
  start_seconds: number;
  director: TournamentPlayer;
  player_count: number;
  max_players: number;
  /**
   * A newcomer could enter now.
   */
  takes_entries: boolean;
  /**
   * It waits for the director to pair the next round.
   */
  awaits_pairing: boolean;
  /**
   * Once it is finished: complete, early, too_few or cancelled.
   */
  ending: string | null;
  created_at_ms: number;
  /**
   * When it starts by itself or, once it has begun, when it began.
   */
  starts_at_ms: number | null;
  ended_at_ms: number | null;
  /**
   * The repeating event that it is one of.
   */
  series_id: string | null;
  corrections: TournamentCorrection[];
  /**
   * The server's time when it made this view.
   */
  now_ms: number;
}
export interface TournamentStanding {
  player: TournamentPlayer;
  /**
   * A bye is a win, and a draw is half of one.
   */
  wins: number;
  /**
   * Points scored less points conceded.
   */
  spread: number;
  /**
   * From 1. Players whom nothing separates share one.
   */
  place: number;
  /**
   * Rounds that the player missed count among them.
   */
  losses: number;
  draws: number;
  /**
   * active, withdrawn or removed; in a knockout, also eliminated.
   */
  state: string;
  /**
   * From 1, by rating at the start and then by order of entry.
   */
  seed: number;
  /**
   * As it was at the start, or on entering later. Null for one who has none.
   */
  rating: number | null;
}
/**
 * A person or a computer in a tournament.
 */
export interface TournamentPlayer {
  /**
   * A person's player id. A computer has one of its own, for this event only.
   */
  id: string;
  name: string;
  /**
   * False for a guest, whose name anyone may take, and for a computer.
   */
  registered: boolean;
  bot: boolean;
  /**
   * The computer's level; null for a person.
   */
  level: string | null;
}
export interface TournamentPairing {
  /**
   * Ids, with the one who moves first in front. A bye has one.
   */
  players: string[];
  /**
   * Null for a bye.
   */
  game: string | null;
  /**
   * From 1. In a knockout it is the place in the bracket: the winners of boards 1 and 2 meet on board 1. A replay has the board of the game that was drawn, and comes later in the list.
   */
  board: number;
  /**
   * waiting, playing or over.
   */
  state: string;
  /**
   * In the order of `players`, also while the game is played. Empty if no game was.
   */
  scores: number[];
  /**
   * Once it is over: played, resigned, timeout, forfeit, bye, entered, corrected, void or unplayed.
   */
  outcome: string | null;
  /**
   * An index into `players`. Null for a draw, and where nobody won.
   */
  winner: number | null;
  /**
   * What the winner's spread gains, and each loser's loses. A draw has scores and 0.
   */
  margin: number;
  /**
   * While it waits: who has pressed Start, in the order of `players`.
   */
  ready: boolean[];
  /**
   * While it waits: when those who have not pressed Start forfeit.
   */
  start_by_ms: number | null;
}
/**
 * Something that the director changed, or a game that an administrator voided.
 */
export interface TournamentCorrection {
  at_ms: number;
  /**
   * removed, extended, swapped, entered, corrected, voided or ended.
   */
  kind: string;
  /**
   * 0 before the start.
   */
  round: number;
  text: string;
}
export interface MakeResetLinkResponse {
  token: string;
  expires_at_ms: number;
}
export interface PractiseTurnResponse {
  /**
   * Unset if the turn was put off.
   */
  analysis: TurnAnalysis | null;
  /**
   * The move is best or good, so the turn will not come back.
   */
  solved: boolean;
}
export interface PushKeys {
  p256dh: string;
  auth: string;
}
export interface Puzzle {
  id: string;
  rules: "letterio" | "literati" | "letterpress" | "classic";
  words: string;
  day: string;
  board: string[];
  rack?: string;
  owners?: string[];
  view: GameView;
  target: number;
  length: number;
  max_tries: number;
  state: string;
  tries: PuzzleTry[];
  answer?: PuzzleTry;
  crowd?: PuzzleCrowd;
  streak: number;
  longest_streak: number;
  week: PuzzleDay[];
  next_in_ms: number;
}
export interface PuzzleTry {
  action: Action;
  word: string;
  points: number;
  hits: boolean[];
  squares: number | null;
}
export interface PuzzleCrowd {
  solved_in: number[];
  failed: number;
}
export interface PuzzleDay {
  day: string;
  state: string;
}
export interface ReadRecordResponse {
  players: string[];
  turns: RecordedTurn[];
  final_scores: number[];
  warnings: string[];
}
export interface RecordedTurn {
  setup: Setup;
  played: Action | null;
}
export interface Setup {
  rules: "letterio" | "literati" | "letterpress" | "classic";
  words: string;
  board: string[];
  scores: number[];
  seat: number;
  left: number[];
  layout: string;
  racks: string[];
  owners: string[];
  played: string[];
  repeats: "subsequence" | "prefix" | null;
  rounds_left: number | null;
  fair_start: boolean;
  first_seat: number;
}
export interface RegisterResponse {
  token: string;
  player: Player;
}
export interface RemoveMailAddressResponse {}
export interface RenameMemberResponse {}
export interface ReportPlayerResponse {
  lines_attached: number;
}
export interface RequestPasswordResetResponse {}
export interface ResendConfirmationResponse {}
export interface ResetPasswordResponse {
  token: string;
  player: Player;
}
export interface ResolveReportResponse {}
export interface Review {
  turns_done: number;
  turns_total: number;
  turns: ReviewTurn[];
  seats: SeatReview[];
  /**
   * Why the review is not advancing, if it is not.
   */
  notice: string | null;
  /**
   * The turns whose figures are final. Asking again once all are done begins to refine them.
   */
  turns_refined: number;
}
/**
 * The position before one entry of a game's history, with every rack shown.
 */
export interface ReviewTurn {
  /**
   * The entry's index in the history.
   */
  turn: number;
  seat: number;
  board: string[];
  racks: string[];
  owners: string[];
  blocked: string[];
  scores: number[];
  /**
   * Unset for challenges and departures, and until it is computed.
   */
  analysis: TurnAnalysis | null;
  /**
   * Crosswords: the most tiles that could be swapped.
   */
  swap_limit: number | null;
  /**
   * Letterpress: the first word could be taken over.
   */
  may_take_over: boolean;
}
export interface SeatReview {
  /**
   * From 0 to 100; unset until one of the seat's turns is analysed.
   */
  accuracy: number | null;
  /**
   * The turns that cost most, worst first.
   */
  biggest_misses: number[];
  /**
   * The sum of the turns' costs. Unset as `accuracy` is.
   */
  cost: number | null;
  /**
   * The sum of the turns' luck; unset while no turn has any.
   */
  luck: number | null;
}
export interface RevokeApiTokenResponse {}
export interface RevokeInviteResponse {}
export interface SeasonStanding {
  player: TournamentPlayer;
  place: number;
  wins: number;
  spread: number;
  events: number;
  events_won: number;
}
export interface Series {
  id: string;
  name: string;
  rules: "letterio" | "literati" | "letterpress" | "classic";
  format: "swiss" | "round_robin" | "knockout";
  options: Options;
  director: TournamentPlayer;
  every_days: number;
  time_zone: string;
  local_time: string;
  stopped: boolean;
  season: number;
  seasons: number;
  standings: SeasonStanding[];
  events: SeriesEvent[];
}
export interface SeriesEvent {
  id: string;
  state: string;
  starts_at_ms: number;
  player_count: number;
  winners: TournamentPlayer[];
}
export interface SetAdministratorResponse {}
export interface SetFamilyResponse {
  family: FamilySetting;
}
export interface SetHallResponse {}
export interface SetLanguageResponse {}
export interface SetMailAddressResponse {}
export interface SetNoticesResponse {}
export interface SetRelationResponse {}
export interface SetStarResponse {}
export interface ShowPositionResponse {
  view: GameView;
  setup: Setup;
  drawn: boolean;
  turns: number[];
  played: Action | null;
}
export interface SignInResponse {
  token: string;
  player: Player;
}
export interface SignOutResponse {}
export interface SilenceMemberResponse {}
export interface SubscribePushResponse {
  /**
   * The hall's VAPID key. A subscription that was made with another will get nothing.
   */
  push_key: string;
}
export interface TryMoveResponse {
  analysis: TurnAnalysis;
}
export interface UnsubscribePushResponse {}
export interface UnsubscribeResponse {}
export interface UpdateMeResponse {
  player: Player;
}
export interface UseResetLinkResponse {
  token: string;
  player: Player;
}
export interface Variation {
  game_id: string;
  turn: number;
  setup: Setup;
  moves: Action[];
}
export interface VoidGameResponse {}
