"""The analysis board, and the ways to it. A position lies in the address, which scripts read."""

from flask import Blueprint, abort, render_template, request

from letterhall.rules import RULE_SETS, Json, RuleSet, parse_options, table_view
from letterhall.rules.crossword import CrosswordRules
from letterhall_web.pages.word_lists import word_list_choice

blueprint = Blueprint("analysis", __name__)


@blueprint.get("/analysis")
def start() -> str:
    return render_template("analysis/start.html")


@blueprint.get("/analysis/<rules>")
def board(rules: str) -> str:
    return render_template("analysis/board.html", game=_empty_view(_rules(rules)))


@blueprint.get("/analysis/<rules>/setup")
def setup(rules: str) -> str:
    chosen = _rules(rules).with_tiles(word_list_choice(details=True).chosen.tiles)
    layouts = chosen.layouts if isinstance(chosen, CrosswordRules) else {}
    layout = request.args.get("layout")
    view = _empty_view(chosen, layout if layout in layouts else None)
    return render_template("analysis/setup.html", game=view, layouts=layouts, seats=chosen.seats)


def _rules(name: str) -> RuleSet:
    return RULE_SETS.get(name) or abort(404)


def _empty_view(rules: RuleSet, layout: str | None = None) -> Json:
    view = table_view(rules, parse_options(rules, {"board": layout}))
    return view | {"alphabet": rules.alphabet.letters, "seats": [], "history": [], "your_seats": []}
