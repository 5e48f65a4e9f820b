"""The rules and the credits."""

from collections import defaultdict
from collections.abc import Mapping

from flask import Blueprint, render_template

from letterhall.rules import RULE_SETS
from letterhall.rules.crossword import CrosswordRules
from letterhall.rules.letterpress import WOODEN_SET
from letterhall.sentences import all_of
from letterhall_web.pages import diagrams
from letterhall_web.pages.catalogue import LEVELS, entry_or_404

blueprint = Blueprint("guide", __name__)
blueprint.add_app_template_filter(all_of)


@blueprint.get("/rules")
def common_rules() -> str:
    return render_template("rules/common.html", levels=LEVELS)


@blueprint.get("/rules/<name>")
def game_rules(name: str) -> str:
    entry, rules = entry_or_404(name), RULE_SETS[name]
    if not isinstance(rules, CrosswordRules):
        lesson = diagrams.letterpress_lesson()
        return render_template(f"rules/{name}.html", entry=entry, lesson=lesson, wooden=WOODEN_SET)
    return render_template(
        f"rules/{name}.html",
        entry=entry,
        rules=rules,
        lesson=diagrams.crossword_lesson(rules),
        boards={board: diagrams.empty_board(layout) for board, layout in rules.layouts.items()},
        tiles_by_value=_by_value(rules),
    )


@blueprint.get("/credits")
def credits_page() -> str:
    return render_template("credits.html")


def _by_value(rules: CrosswordRules) -> Mapping[int, list[str]]:
    groups = defaultdict(list)
    for tile in rules.tiles:
        groups[rules.values.get(tile, 0)].append(tile)
    return dict(sorted(groups.items()))
