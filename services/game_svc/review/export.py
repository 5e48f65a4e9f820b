"""A finished game as a file."""

import orjson

from game_svc.model.table import Table
from game_svc.review.reviews import ended_game
from letterhall import wire
from letterhall.gcg import write_gcg
from letterhall.rules.crossword import CrosswordRules
from letterhall.v1.game_pb2 import ExportGameResponse
from letterhall.v1.view_pb2 import GameView

_OF_THE_GAME = (
    "id",
    "rules",
    "options",
    "status",
    "ending",
    "board",
    "owners",
    "played",
    "history",
)
_OF_A_SEAT = ("name", "level", "score", "place", "left")


def export(table: Table, view: GameView) -> ExportGameResponse:
    """`view` is a watcher's."""
    game = ended_game(table)
    if isinstance(table.rules, CrosswordRules):
        return ExportGameResponse(
            file_name=f"{table.id}.gcg",
            media_type="text/plain; charset=utf-8",
            content=write_gcg(game, [seat.name for seat in view.seats]).encode(),
        )
    shown = wire.to_json(view)
    record = {key: shown[key] for key in _OF_THE_GAME if key in shown}
    record["seats"] = [{key: seat[key] for key in _OF_A_SEAT} for seat in shown["seats"]]
    return ExportGameResponse(
        file_name=f"{table.id}.json",
        media_type="application/json",
        content=orjson.dumps(record, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE),
    )
