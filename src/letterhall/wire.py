"""Internal. Turns the JSON of the API and the rules into messages, and back.

Messages use the API's field names, so one walk over a message's descriptor serves them all. It is
several times quicker than `json_format`, and keeps 64-bit numbers as numbers.
"""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any

import orjson
from google.protobuf.message import Message

from letterhall.rules import ENGLISH_TILES, Action, Json, TileSet, action_to_json, parse_action
from letterhall.runtime.errors import Refused, ServiceError
from letterhall.runtime.languages import translate
from letterhall.sentences import Sentence
from letterhall.v1 import lexicon_pb2, view_pb2
from letterhall.v1.game_pb2 import WatchResponse

# These leave out what is unset; every other message shows it as null.
_SPARSE = {"Action", "PlacedTile", "Clock", "HistoryEntry"}
_CROSSWORD_FIELDS = ("layout", "values", "bingo", "bag", "rack", "tile_counts", "swap_limit")
_LETTERPRESS_FIELDS = ("owners", "played", "blocked", "rounds_left", "may_take_over")

Convert = Callable[[Any], Any]


def to_json(message: Message) -> Json:
    data: Json = _converter(message.DESCRIPTOR)(message)
    return data


def options_message(options: Json) -> view_pb2.Options:
    """From options that the rules have checked."""
    if isinstance(options.get("board"), list):
        options = options | {"board": None, "board_rows": options["board"]}
    return view_pb2.Options(**options)


def tiles_from(message: lexicon_pb2.TileSet) -> TileSet:
    """An empty message, from a lexicon of the last release, means English."""
    if not message.letters:
        return ENGLISH_TILES
    fields: Json = {
        "letters": message.letters,
        "folds": message.folds,
        "language": message.language,
    }
    # A message's maps have no order, and seeded deals need one.
    for name in ("bag", "letterio_values", "literati_values", "wooden"):
        counts = getattr(message, name)
        fields[name] = {tile: counts[tile] for tile in f"?{message.letters}" if tile in counts}
    tiles = TileSet.from_json(fields)
    return ENGLISH_TILES if tiles == ENGLISH_TILES else tiles


def view_message(view: Json) -> view_pb2.GameView:
    fields: Json = view | {"options": options_message(view["options"])}
    fields["notice_sentences"] = [sentence_message(each) for each in view.get("notices", ())]
    fields["story"] = [
        line | {"text": sentence_message(line["text"])} for line in view.get("story", ())
    ]
    for name in ("headline", "pass_warning"):
        if view.get(name):
            fields[name] = sentence_message(view[name])
    return view_pb2.GameView(**fields)


def action_message(action: Action) -> view_pb2.Action:
    return view_pb2.Action(**action_to_json(action))


def action_from_message(message: view_pb2.Action) -> Action:
    return parse_action({"tiles": [], "cells": []} | to_json(message))


def sentence_message(sentence: Sentence) -> view_pb2.Sentence:
    template, plural, params = sentence.to_json()
    return view_pb2.Sentence(template=template, plural=plural, params=orjson.dumps(params).decode())


def sentence_from_message(message: view_pb2.Sentence) -> Sentence:
    params = orjson.loads(message.params or "{}")
    return Sentence.from_json((message.template, message.plural, params))


def error_message(error: Refused) -> WatchResponse.Failure:
    said = error.message
    return WatchResponse.Failure(
        code=error.code,
        message=said,
        details=orjson.dumps(error.details).decode(),
        sentence=sentence_message(said) if isinstance(said, Sentence) else None,
    )


def error_from_message(failure: WatchResponse.Failure) -> ServiceError:
    is_sentence = failure.HasField("sentence")
    said = sentence_from_message(failure.sentence) if is_sentence else failure.message
    return ServiceError(failure.code, said, **orjson.loads(failure.details or "{}"))


@cache
def _converter(descriptor: Any) -> Convert:
    if descriptor is view_pb2.Sentence.DESCRIPTOR:
        return lambda message: translate(sentence_from_message(message))
    build = _sparse if descriptor.name in _SPARSE else _dense
    convert, finish = build(descriptor), _FINISHERS.get(descriptor.name)
    return (lambda message: finish(convert(message))) if finish else convert


def _sparse(descriptor: Any) -> Convert:
    fields = {field: (field.name, _field_converter(field)) for field in descriptor.fields}

    def convert(message: Message) -> Json:
        data = {}
        for field, value in message.ListFields():
            name, inner = fields[field]
            data[name] = inner(value) if inner else value
        return data

    return convert


def _dense(descriptor: Any) -> Convert:
    # ListFields is the quick way through a message, so start from what an empty one shows.
    sparse = _sparse(descriptor)
    unset = {f.name: None if f.has_presence else f.default_value for f in descriptor.fields}
    containers = [
        (f.name, dict if _is_map(f) else list) for f in descriptor.fields if f.is_repeated
    ]
    return lambda message: unset | {name: make() for name, make in containers} | sparse(message)


def _field_converter(field: Any) -> Convert | None:
    if _is_map(field):
        return dict
    if field.message_type is None:
        return list if field.is_repeated else None
    inner = _converter(field.message_type)
    return (lambda items: [inner(item) for item in items]) if field.is_repeated else inner


def _is_map(field: Any) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def _finish_options(options: Json) -> Json:
    if rows := options.pop("board_rows"):
        options["board"] = rows
    return options


def _finish_entry(entry: Json) -> Json:
    entry.setdefault("words", [])
    return entry


def _finish_seat(seat: Json) -> Json:
    if seat["rack"] is None:
        del seat["rack"]
    return seat


def _finish_view(view: Json) -> Json:
    for name in _LETTERPRESS_FIELDS if view["layout"] else _CROSSWORD_FIELDS:
        del view[name]
    view["notices"] = view.pop("notice_sentences") or view["notices"]
    return view


def _finish_review(review: Json) -> Json:
    review["notice"] = review.pop("notice_sentence") or review["notice"]
    return review


def _finish_puzzle(puzzle: Json) -> Json:
    for name in ("answer", "crowd", "rack", "owners"):
        if not puzzle[name]:
            del puzzle[name]
    return puzzle


_FINISHERS: dict[str, Callable[[Json], Any]] = {
    "TournamentRound": itemgetter("pairings"),
    "Options": _finish_options,
    "HistoryEntry": _finish_entry,
    "Seat": _finish_seat,
    "Puzzle": _finish_puzzle,
    "GameView": _finish_view,
    "Review": _finish_review,
}
