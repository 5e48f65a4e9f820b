// The JSON API's shapes, and names for a few of their parts. Scripts import this as `types.js`.

import type { GameView, ListMyGamesResponse, Seat, TurnAnalysis } from "./api-types.js";

export type * from "./api-types.js";

export type MyGames = ListMyGamesResponse;
export type Rules = GameView["rules"];
export type SeatKind = Seat["kind"];
export type Status = GameView["status"];
export type Verdict = TurnAnalysis["verdict"];
