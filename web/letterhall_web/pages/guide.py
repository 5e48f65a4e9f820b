"""The rules and the credits."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from flask import Blueprint, render_template

from letterhall.rules import RULE_SETS
from letterhall.rules.crossword import CrosswordRules
from letterhall.sentences import all_of
from letterhall_web.pages import diagrams
from letterhall_web.pages.catalogue import entry_or_404
from letterhall_web.pages.word_lists import word_list_choice

blueprint = Blueprint("guide", __name__)
blueprint.add_app_template_filter(all_of)


@blueprint.get("/rules")
def common_rules() -> str:
    return render_template("rules/common.html", choice=word_list_choice(details=True))


@blueprint.get("/rules/<name>")
def game_rules(name: str) -> str:
    entry, english, choice = entry_or_404(name), RULE_SETS[name], word_list_choice(details=True)
    page = partial(render_template, f"rules/{name}.html", entry=entry, choice=choice)
    if not isinstance(english, CrosswordRules):
        return page(lesson=diagrams.letterpress_lesson(), wooden=choice.chosen.tiles.wooden)
    rules = english.with_tiles(choice.chosen.tiles)
    return page(
        rules=rules,
        lesson=diagrams.crossword_lesson(english),
        boards={board: diagrams.empty_board(layout) for board, layout in rules.layouts.items()},
        tiles_by_value=_by_value(rules),
    )


@blueprint.get("/credits")
def credits_page() -> str:
    return render_template("credits.html", choice=word_list_choice(details=True))


def _by_value(rules: CrosswordRules) -> Mapping[int, list[str]]:
    groups = defaultdict(list)
    for tile in rules.tiles:
        groups[rules.values.get(tile, 0)].append(tile)
    return dict(sorted(groups.items()))
