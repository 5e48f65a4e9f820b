"""The games as pure, immutable Python: no I/O, clock or global randomness.

What this package and its `crossword` and `letterpress` packages export is public. The modules
inside them are internal.
"""

from letterhall.rules.actions import (
    BLANK,
    Accept,
    Action,
    Challenge,
    Json,
    Move,
    Pass,
    PlacedTile,
    Play,
    Resign,
    Swap,
    TakeOver,
    Word,
    action_to_json,
    parse_action,
)
from letterhall.rules.alphabets import ALPHABETS, ENGLISH, MAX_LETTERS, Alphabet
from letterhall.rules.crossword import CLASSIC, LETTERIO, LITERATI
from letterhall.rules.events import Challenged, Departed, Event, Moved, Result, Stop
from letterhall.rules.game import Game, before_each_turn, replay
from letterhall.rules.letterpress import LETTERPRESS
from letterhall.rules.options import Bank, Options, TurnLimit
from letterhall.rules.records import event_from_json, event_to_json
from letterhall.rules.referee import (
    apply,
    expire,
    forfeit,
    give_back,
    preview,
    start,
    stop,
    words_at_stake,
)
from letterhall.rules.refusals import (
    BadPlacement,
    BadRequest,
    GameOver,
    NotAWord,
    NothingToChallenge,
    NotYourTurn,
    Refusal,
    StaleTurn,
    SwapNotAllowed,
    TilesNotHeld,
    TooSoon,
    WordRepeated,
)
from letterhall.rules.registry import RULE_SETS, check_seats, parse_options, rule_set
from letterhall.rules.ruleset import Outcome, Position, RuleSet
from letterhall.rules.squares import Rows, Square
from letterhall.rules.tile_sets import TileSet
from letterhall.rules.tile_shares import ENGLISH_TILES, count_letters, derive_tiles
from letterhall.rules.views import secrets_of, table_view, view

__all__ = [
    "ALPHABETS",
    "BLANK",
    "CLASSIC",
    "ENGLISH",
    "ENGLISH_TILES",
    "LETTERIO",
    "LETTERPRESS",
    "LITERATI",
    "MAX_LETTERS",
    "RULE_SETS",
    "Accept",
    "Action",
    "Alphabet",
    "BadPlacement",
    "BadRequest",
    "Bank",
    "Challenge",
    "Challenged",
    "Departed",
    "Event",
    "Game",
    "GameOver",
    "Json",
    "Move",
    "Moved",
    "NotAWord",
    "NotYourTurn",
    "NothingToChallenge",
    "Options",
    "Outcome",
    "Pass",
    "PlacedTile",
    "Play",
    "Position",
    "Refusal",
    "Resign",
    "Result",
    "Rows",
    "RuleSet",
    "Square",
    "StaleTurn",
    "Stop",
    "Swap",
    "SwapNotAllowed",
    "TakeOver",
    "TileSet",
    "TilesNotHeld",
    "TooSoon",
    "TurnLimit",
    "Word",
    "WordRepeated",
    "action_to_json",
    "apply",
    "before_each_turn",
    "check_seats",
    "count_letters",
    "derive_tiles",
    "event_from_json",
    "event_to_json",
    "expire",
    "forfeit",
    "give_back",
    "parse_action",
    "parse_options",
    "preview",
    "replay",
    "rule_set",
    "secrets_of",
    "start",
    "stop",
    "table_view",
    "view",
    "words_at_stake",
]
