"""The computer player of all games, for one word list.

A position from outside arrives in one language, the JSON line of `solve`: the service makes one
from the view that it is sent. So there is one place where it is checked.
"""

from collections.abc import Mapping
from random import Random
from typing import Any

from ai_svc import crossword, crossword_lines, letterpress
from ai_svc.budget import Budget
from ai_svc.engine import BadPosition, Engine
from ai_svc.fields import Fields
from ai_svc.letterpress.position import line_of as letterpress_line
from ai_svc.word_list import WordList
from letterhall.levels import Level
from letterhall.rules import LETTERPRESS, RULE_SETS, Action, Game, Json, RuleSet
from letterhall.rules.crossword import CrosswordRules

Position = crossword.Position | letterpress.Position


class Computer:
    def __init__(self, words: WordList, rule_sets: Mapping[str, RuleSet] = RULE_SETS) -> None:
        self.words = words
        self.rule_sets = rule_sets
        self.crossword = crossword.CrosswordEngine(words)
        self.letterpress = letterpress.LetterpressEngine(words)

    def warm(self) -> None:
        self.crossword.warm()
        self.letterpress.warm()

    def read(self, line: Json) -> Position:
        rules = self.rule_sets[Fields(line).choice("rules", self.rule_sets)]
        if isinstance(rules, CrosswordRules):
            return crossword_lines.position_of(line, rules)
        return letterpress.Position.from_line(line)

    def engine(self, position: Position) -> Engine[Any]:
        return self.crossword if isinstance(position, crossword.Position) else self.letterpress

    def choose(self, position: Position, level: Level, budget: Budget, rng: Random) -> Action:
        return self.engine(position).choose(position, level, budget, rng)


def position_in(game: Game) -> Position:
    """What the player on turn may see of a game in this process."""
    kind = crossword.Position if isinstance(game.rules, CrosswordRules) else letterpress.Position
    return kind.of(game)


def line_of(view: Json) -> Json:
    """The position of the seat `you`, which must be to move."""
    if view["you"] not in range(len(view["seats"])) or view["to_move"] != view["you"]:
        raise BadPosition("The view is not that of the player to move.")
    if view["rules"] == LETTERPRESS.name:
        return letterpress_line(view)
    return crossword_lines.line_of(view)
