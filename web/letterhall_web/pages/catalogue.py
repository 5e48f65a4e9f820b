"""How the site presents each game: its pitch, boards, computer levels and table presets."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from flask import abort

from letterhall.rules import LETTERIO, LETTERPRESS, LITERATI, Json, Rows, RuleSet, parse_options
from letterhall.rules.letterpress import SHAPES


@dataclass(frozen=True, slots=True)
class Preset:
    title: str
    summary: str
    options: Json = field(default_factory=dict)
    seats: int = 2


@dataclass(frozen=True, slots=True)
class Entry:
    """The browser reads this too, as `CatalogueEntry`."""

    name: str
    title: str
    most_players: int
    pitch: str
    boards: Mapping[str, Rows]
    levels: Mapping[str, str]
    presets: tuple[Preset, ...]
    shares_device: bool = False


# What to expect of each level, in any game.
LEVELS = {
    "relaxed": "Short, everyday words. A gentle first opponent.",
    "normal": "A keen amateur with a good vocabulary.",
    "expert": "Knows every word, and thinks about its next turn.",
    "master": "Looks several moves ahead. Expect to lose.",
}

_DAY_SECONDS = 24 * 3600
_BY_THE_DAY = Preset("By the day", "3 days a turn", {"clock": {"turn_seconds": 3 * _DAY_SECONDS}})
_CROSSWORD_PRESETS = (
    Preset("Casual", "No clock, no hurry"),
    Preset("Quick", "8 minutes each", {"clock": {"bank_seconds": 480, "increment_seconds": 5}}),
    _BY_THE_DAY,
    Preset(
        "Club",
        "20 min, challenges",
        {"clock": {"bank_seconds": 1200, "increment_seconds": 5}, "challenge": "strict"},
    ),
)
# docs/letterpress-ai.md has the games that these were chosen from.
_LETTERPRESS_PRESETS = (
    Preset("Classic", "Fill the 5 by 5 board"),
    Preset("Big board", "6 by 6, and fairer", {"board": "large"}),
    Preset("Ten rounds", "Every capture scores", {"rounds": 10}),
    Preset("Party", "Three on the plus", {"board": "plus", "rounds": 8}, seats=3),
)


def _identity(rules: RuleSet) -> tuple[str, str, int]:
    return rules.name, rules.title, rules.seats[-1]


def _spelled_out(rules: RuleSet, presets: tuple[Preset, ...]) -> tuple[Preset, ...]:
    """With every default filled in, so that a page can tell which tables are of a preset."""
    return tuple(replace(p, options=parse_options(rules, p.options).to_json()) for p in presets)


GAMES = {
    entry.name: entry
    for entry in (
        Entry(
            *_identity(LETTERIO),
            pitch="Build a crossword together, and fight over the bonus squares.",
            boards=LETTERIO.layouts,
            levels=LEVELS,
            presets=_spelled_out(LETTERIO, _CROSSWORD_PRESETS),
        ),
        Entry(
            *_identity(LITERATI),
            pitch="A crossword with luck in it: random tiles, and a blank to begin.",
            boards=LITERATI.layouts,
            levels=LEVELS,
            presets=_spelled_out(LITERATI, _CROSSWORD_PRESETS),
        ),
        Entry(
            *_identity(LETTERPRESS),
            pitch="Spell words to capture tiles, and turn the board your colour.",
            boards=SHAPES,
            levels=LEVELS,
            presets=_spelled_out(LETTERPRESS, _LETTERPRESS_PRESETS),
            shares_device=True,
        ),
    )
}


def entry_or_404(name: str) -> Entry:
    return GAMES.get(name) or abort(404)
