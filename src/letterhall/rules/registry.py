"""The games on offer. A new game is a folder beside these, and one more entry here."""

from collections.abc import Mapping
from types import MappingProxyType

from letterhall.rules.crossword import CLASSIC, LETTERIO, LITERATI, CrosswordRules
from letterhall.rules.letterpress import LETTERPRESS
from letterhall.rules.options import Options, common_options
from letterhall.rules.refusals import BadRequest
from letterhall.rules.ruleset import RuleSet
from letterhall.sentences import all_of, any_of, say

_GAMES: tuple[RuleSet, ...] = (LETTERIO, LITERATI, LETTERPRESS, CLASSIC)

RULE_SETS: Mapping[str, RuleSet] = MappingProxyType({rules.name: rules for rules in _GAMES})


def rule_set(name: object) -> RuleSet:
    if not isinstance(name, str) or name not in RULE_SETS:
        raise BadRequest(say("`rules` must be {choices}.", choices=any_of(list(RULE_SETS))))
    return RULE_SETS[name]


def parse_options(rules: RuleSet, data: object = None) -> Options:
    """Check a table's options, given as JSON. What is missing or null takes its default."""
    if data is None:
        data = {}
    if not isinstance(data, Mapping):
        raise BadRequest(say("`options` must be a JSON object."))
    given = {key: value for key, value in data.items() if value is not None}
    fields = common_options(given, has_points=isinstance(rules, CrosswordRules))
    fields |= rules.own_options(given)
    if unknown := given.keys() - fields.keys():
        raise BadRequest(
            say(
                "{title} has no option {unknown}. It has {known}.",
                title=rules.title,
                unknown=ascii(next(iter(unknown)))[:40],
                known=all_of(list(fields)),
            )
        )
    return Options(**fields)


def check_seats(rules: RuleSet, seats: int, options: Options | None = None) -> None:
    if seats not in rules.seats:
        raise BadRequest(
            say(
                "{title} is for {fewest} to {most} players.",
                title=rules.title,
                fewest=rules.seats[0],
                most=rules.seats[-1],
            )
        )
    if options and options.fair_start and seats != 2:
        raise BadRequest(say("A fair start is for two players. Turn it off to seat more."))
