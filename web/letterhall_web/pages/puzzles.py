"""The daily puzzle."""

from flask import Blueprint, abort, render_template, request

from letterhall import wire
from letterhall.v1.puzzles_pb2 import GetPuzzleRequest
from letterhall_web import visitor
from letterhall_web.pages.catalogue import GAMES
from letterhall_web.pages.word_lists import word_list_choice

blueprint = Blueprint("puzzles", __name__)


@blueprint.get("/puzzles/<rules>")
def puzzle(rules: str) -> str:
    if rules not in GAMES:
        abort(404)
    choice = word_list_choice()
    asked = GetPuzzleRequest(rules=rules, words=choice.chosen.name, day=request.args.get("day", ""))
    shown = wire.to_json(visitor.call(visitor.puzzles.GetPuzzle, asked).puzzle)
    return render_template("puzzle.html", game=shown.pop("view"), puzzle=shown, choice=choice)
