"""The computer player of all games, for one word list: it picks the engine for a rule set.

A position from outside arrives in one language, the JSON line of `solve`: the service makes one
from the view that it is sent. So there is one place where it is checked.
"""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from ai_svc.crossword import CrosswordEngine
from ai_svc.engine import BadPosition, Engine, SeenPosition
from ai_svc.engine.budget import Budget
from ai_svc.engine.shapes import check_choice
from ai_svc.letterpress import LetterpressEngine
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.rules import LETTERIO, LETTERPRESS, RULE_SETS, Action, Game, Json, RuleSet

# By the class of a rule set.
ENGINES: Mapping[type, type[CrosswordEngine | LetterpressEngine]] = {
    type(LETTERIO): CrosswordEngine,
    type(LETTERPRESS): LetterpressEngine,
}


class Computer:
    def __init__(self, words: EngineWords, rule_sets: Mapping[str, RuleSet] = RULE_SETS) -> None:
        self.words = words
        self.rule_sets = rule_sets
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

    def read(self, line: Json) -> SeenPosition:
        rules = self.rule_sets[check_choice("rules", line.get("rules"), self.rule_sets)]
        position: SeenPosition = self.engine(rules).read(line, rules)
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
