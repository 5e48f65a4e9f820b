"""JSON into request messages. Only types are checked here; the game service judges the values."""

import codecs
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson
from google.protobuf.descriptor import FieldDescriptor

from letterhall import rules, wire
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import Sentence, say
from letterhall.v1.analysis_board_pb2 import Setup, Variation
from letterhall.v1.tournaments_pb2 import CreateTournamentRequest
from letterhall.v1.view_pb2 import Action, Options
from letterhall_web.api.operations import Operation
from letterhall_web.errors import bad_request

INT32_MAX = 2**31 - 1


def parse_object(text: bytes, what: Sentence) -> dict[str, Any]:
    """orjson itself refuses bad UTF-8, lone surrogates, NaN and very deep nesting."""
    try:
        data = orjson.loads(text.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise bad_request(
            say("{what} is not JSON in UTF-8: {error}.", what=what, error=str(error))
        ) from None
    if not isinstance(data, dict):
        raise bad_request(say("{what} must be a JSON object.", what=what))
    return data


def read_body(operation: Operation, data: dict[str, Any]) -> dict[str, Any]:
    """The fields of the operation's request that its body gives."""
    for name in operation.required:
        if data.get(name) is None:
            raise bad_request(say("`{name}` is missing.", name=name))
    inlined = data | {operation.inline: data} if operation.inline else data
    return read_fields(operation.other_fields, inlined)


def read_query(fields: Sequence[FieldDescriptor], query: Mapping[str, str]) -> dict[str, Any]:
    """A query holds only text, so a flag is spelled `true` or `false`."""
    flags = {
        field.name: query[field.name] == "true"
        for field in fields
        if field.type == FieldDescriptor.TYPE_BOOL and query.get(field.name) in ("true", "false")
    }
    return read_fields(fields, dict(query.items()) | flags)


def read_fields(fields: Iterable[FieldDescriptor], data: Mapping[str, Any]) -> dict[str, Any]:
    """The values that `data` gives for these fields. Null is the same as absent."""
    return {
        field.name: read_field(field, data[field.name])
        for field in fields
        if data.get(field.name) is not None
    }


def read_field(field: FieldDescriptor, value: object) -> object:
    if not field.is_repeated:
        return _read_one(field, value, f"`{field.name}`")
    if not isinstance(value, list):
        raise bad_request(say("`{name}` must be a list.", name=field.name))
    return [_read_one(field, item, say("Each of `{name}`", name=field.name)) for item in value]


def _read_one(field: FieldDescriptor, value: object, what: str) -> object:
    if field.type == FieldDescriptor.TYPE_STRING:
        return _text(value, what)
    if field.type == FieldDescriptor.TYPE_BOOL:
        if not isinstance(value, bool):
            raise bad_request(say("{what} must be true or false.", what=what))
        return value
    if field.type == FieldDescriptor.TYPE_INT32:
        return _count(value, what)
    if field.type == FieldDescriptor.TYPE_SINT32:
        return _count(value, what, least=-INT32_MAX)

    if not isinstance(value, dict):
        raise bad_request(say("{what} must be a JSON object.", what=what))
    if field.message_type is Action.DESCRIPTOR:
        try:
            return wire.action_message(rules.parse_action(value))
        except rules.Refusal as refusal:
            raise ServiceError("bad_request", refusal.message) from None
    for plain in (CreateTournamentRequest, Setup, Variation):
        if field.message_type is plain.DESCRIPTOR:
            return read_fields(plain.DESCRIPTOR.fields, value)
    return _read_options(field, value)


def _read_options(field: FieldDescriptor, data: dict[str, Any]) -> dict[str, Any]:
    """Options, or their clock. An unknown key is refused here: it is most likely a misspelling."""
    assert field.message_type is not None
    known = [each for each in field.message_type.fields if each.name != "board_rows"]
    names = [each.name for each in known]
    for key in data:
        if key not in names:
            raise bad_request(
                say(
                    "`{name}` has no {unknown}. It has {known}.",
                    name=field.name,
                    unknown=ascii(key[:40]),
                    known=", ".join(names),
                )
            )

    board = data.get("board")
    if field.message_type is not Options.DESCRIPTOR or board is None or isinstance(board, str):
        return read_fields(known, data)
    if not isinstance(board, list) or not board:
        raise bad_request(say("`board` must be a name or a list of rows."))
    rows = [_text(row, say("Each row of `board`")) for row in board]
    return read_fields(known, data | {"board": None}) | {"board_rows": rows}


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise bad_request(say("{what} must be a string.", what=what))
    if "\0" in value:
        raise bad_request(say("{what} must not contain a NUL character.", what=what))
    return value


def _count(value: object, what: str, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or value != int(value):
        raise bad_request(say("{what} must be a whole number.", what=what))
    if not least <= value <= INT32_MAX:
        raise bad_request(say("{what} is out of range.", what=what))
    return int(value)
