"""The computer player of all games, for one word list: it picks the engine for a rule set.

A position from outside arrives in one language, the JSON line of `solve`: the service makes one
from the view that it is sent. So there is one place where it is checked.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from ai_svc.crossword import CrosswordEngine
from ai_svc.crossword.lines import as_dealt, rival_rack
from ai_svc.engine import BadPosition, Engine, SeenPosition
from ai_svc.engine.budget import Budget
from ai_svc.engine.shapes import check_choice
from ai_svc.letterpress import LetterpressEngine
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.rules import (
    ENGLISH,
    ENGLISH_TILES,
    LETTERIO,
    LETTERPRESS,
    RULE_SETS,
    Action,
    Alphabet,
    Game,
    Json,
    RuleSet,
    count_letters,
    derive_tiles,
)
from letterhall.rules.crossword import CrosswordRules

# By the class of a rule set.
ENGINES: Mapping[type, type[CrosswordEngine | LetterpressEngine]] = {
    type(LETTERIO): CrosswordEngine,
    type(LETTERPRESS): LetterpressEngine,
}


class Computer:
    def __init__(self, words: EngineWords, rule_sets: Mapping[str, RuleSet] = RULE_SETS) -> None:
        self.words = words
        self.rule_sets = {
            name: rules.with_tiles(words.tiles) if rules is RULE_SETS.get(name) else rules
            for name, rules in rule_sets.items()
        }
        self._respelled: Computer | None = None
        self._engines: dict[type, Engine[Any]] = {
            kind: engine(words) for kind, engine in ENGINES.items()
        }

    def warm(self) -> None:
        for engine in self._engines.values():
            engine.warm()

    def for_family(self, own_words: Iterable[str]) -> "Computer":
        """A player that also avoids the list's coarse words, and those."""
        player = Computer(words := self.words.for_family(own_words), self.rule_sets)
        player._engines = {kind: each.avoiding(words) for kind, each in self._engines.items()}
        return player

    def in_alphabet(self, letters: str) -> "Computer":
        """For a game that was dealt before these words were given another alphabet."""
        for player in (self, self._respelled):
            if player and player.words.alphabet.letters == letters:
                return player
        try:
            alphabet = Alphabet(letters)
        except ValueError as error:
            raise BadPosition(f"`alphabet` is unfit: {error}.") from None
        tiles = ENGLISH_TILES
        if letters != ENGLISH.letters:
            tiles = derive_tiles(count_letters(alphabet.letters, [self.words.text.decode()]))
        self._respelled = player = Computer(replace(self.words, tiles=tiles, cache_dir=None))
        return player

    def read_view(self, view: Json) -> SeenPosition:
        """The position of the seat `you`, in the tiles that its game was dealt."""
        line, rules = line_of(view, self.rule_sets), self.rule_sets[view["rules"]]
        if isinstance(rules, CrosswordRules):
            rules = as_dealt(rules, view)
        position: SeenPosition = self.engine(rules).read(line, rules)
        return position

    def read(self, line: Json) -> SeenPosition:
        rules = self.rule_sets[check_choice("rules", line.get("rules"), self.rule_sets)]
        position: SeenPosition = self.engine(rules).read(line, rules)
        return position

    def read_for_study(self, line: Json) -> SeenPosition:
        """A line that may also give `opponent_rack`, and the `values` and `tile_counts` dealt."""
        rules = self.rule_sets[check_choice("rules", line.get("rules"), self.rule_sets)]
        if isinstance(rules, CrosswordRules):
            rules = as_dealt(rules, line)
        engine = self.engine(rules)
        position: SeenPosition = engine.read(line, rules)
        if rack := rival_rack(line):
            position = engine.with_rival_rack(position, rack)
        return position

    def engine(self, rules: RuleSet) -> Engine[Any]:
        return self._engines[type(rules)]

    def choose(self, position: SeenPosition, level: Level, budget: Budget, rng: Random) -> Action:
        return self.engine(position.rules).choose(position, level, budget, rng)


def position_in(game: Game) -> SeenPosition:
    """What the player on turn may see of a game in this process."""
    return ENGINES[type(game.rules)].position_in(game)


def line_of(view: Json, rule_sets: Mapping[str, RuleSet] = RULE_SETS) -> Json:
    """The position of the seat `you`, which must be to move."""
    if view["you"] not in range(len(view["seats"])) or view["to_move"] != view["you"]:
        raise BadPosition("The view is not that of the player to move.")
    rules = rule_sets[check_choice("rules", view["rules"], rule_sets)]
    return ENGINES[type(rules)].line_of(view)
