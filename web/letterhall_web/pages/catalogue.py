"""How the site presents each game: its pitch, boards and table presets."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace

from flask import abort

from letterhall.rules import (
    CLASSIC,
    LETTERIO,
    LETTERPRESS,
    LITERATI,
    Json,
    Rows,
    RuleSet,
    parse_options,
)
from letterhall.rules.letterpress import SHAPES
from letterhall.sentences import say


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
    presets: tuple[Preset, ...]
    # The lobby offers it after the presets.
    rated: Preset


BOARD_TITLES = {
    "standard": say("Standard"),
    "courtyard": say("Courtyard"),
    "lantern": say("Lantern"),
    "fireworks": say("Fireworks"),
    "square": say("Square"),
    "large": say("Large"),
    "huge": say("Huge"),
    "plus": say("Plus"),
}

_DAY_SECONDS = 24 * 3600
_BY_THE_DAY = Preset(
    say("By the day"), say("3 days a turn"), {"clock": {"turn_seconds": 3 * _DAY_SECONDS}}
)
_CROSSWORD_PRESETS = (
    Preset(say("Casual"), say("No clock, no hurry")),
    Preset(
        say("Quick"), say("8 min + 5 s"), {"clock": {"bank_seconds": 480, "increment_seconds": 5}}
    ),
    _BY_THE_DAY,
    Preset(
        say("Club"),
        say("20 min + 5 s, challenges"),
        {"clock": {"bank_seconds": 1200, "increment_seconds": 5}, "challenge": "strict"},
    ),
)
_CLASSIC_PRESETS = (
    *_CROSSWORD_PRESETS[:-1],
    Preset(
        say("Club"),
        say("25 min, overtime, challenges"),
        {"clock": {"bank_seconds": 1500, "overtime_seconds": 600}, "challenge": "five_point"},
    ),
)
# docs/letterpress-ai.md has the games that these were chosen from.
_LETTERPRESS_PRESETS = (
    Preset(say("Standard"), say("Fill the 5 by 5 board")),
    Preset(say("Big board"), say("6 by 6, and fairer"), {"board": "large"}),
    Preset(say("Ten rounds"), say("Every capture scores"), {"rounds": 10}),
    Preset(say("Party"), say("Three on the plus"), {"board": "plus", "rounds": 8}, seats=3),
)


_TEN_MINUTES = {"clock": {"bank_seconds": 600, "increment_seconds": 5}, "rated": True}
_RATED_CROSSWORD = Preset(say("Rated"), say("10 min + 5 s"), _TEN_MINUTES)
_RATED_LETTERPRESS = Preset(
    say("Rated"), say("Fair start, 10 min + 5 s"), _TEN_MINUTES | {"fair_start": True}
)


def _entry(
    rules: RuleSet,
    title: str,
    pitch: str,
    boards: Mapping[str, Rows],
    presets: tuple[Preset, ...] = _CROSSWORD_PRESETS,
    rated: Preset = _RATED_CROSSWORD,
) -> Entry:
    def spelled_out(preset: Preset) -> Preset:
        """With every default filled in, so that a page can tell which tables are of a preset."""
        return replace(preset, options=parse_options(rules, preset.options).to_json())

    return Entry(
        rules.name,
        title,
        rules.seats[-1],
        pitch,
        dict(boards),
        tuple(map(spelled_out, presets)),
        spelled_out(rated),
    )


GAMES = {
    entry.name: entry
    for entry in (
        _entry(
            LETTERIO,
            say("Letterio"),
            say("Build a crossword together, and fight over the bonus squares."),
            LETTERIO.layouts,
        ),
        _entry(
            LITERATI,
            say("Literati"),
            say("A crossword with luck in it: random tiles, and a blank to begin."),
            LITERATI.layouts,
        ),
        _entry(
            LETTERPRESS,
            say("Letterpress"),
            say("Spell words to capture tiles, and turn the board your colour."),
            SHAPES,
            _LETTERPRESS_PRESETS,
            _RATED_LETTERPRESS,
        ),
        _entry(
            CLASSIC,
            say("Classic"),
            say("The crossword of clubs and tournaments, on the board you know."),
            CLASSIC.layouts,
            _CLASSIC_PRESETS,
        ),
    )
}
GAMES_FOR_SCRIPTS = {name: asdict(entry) for name, entry in GAMES.items()}


def entry_or_404(name: str) -> Entry:
    return GAMES.get(name) or abort(404)
