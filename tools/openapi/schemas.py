"""JSON schemas of messages. `letterhall.wire` is asked which keys a reply has."""

from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message_factory import GetMessageClass

from game_svc.model.requests import MAX_ID_LENGTH
from game_svc.model.text import MAX_CHAT_LENGTH
from game_svc.model.tournament import Format, Status
from letterhall import rules, wire
from letterhall.rules import letterpress
from letterhall.rules.options import (
    CHALLENGE_MODES,
    LONGEST_CLOCK_SECONDS,
    LONGEST_OVERTIME_SECONDS,
    SHORTEST_CLOCK_SECONDS,
)
from letterhall.v1.view_pb2 import GameView
from letterhall_web.api.bodies import INT32_MAX

Schema = dict[str, Any]

SCALARS = {
    FieldDescriptor.TYPE_STRING: "string",
    FieldDescriptor.TYPE_BOOL: "boolean",
    FieldDescriptor.TYPE_INT32: "integer",
    FieldDescriptor.TYPE_SINT32: "integer",
    FieldDescriptor.TYPE_UINT32: "integer",
    FieldDescriptor.TYPE_INT64: "integer",
    FieldDescriptor.TYPE_DOUBLE: "number",
}
# The message fields that a reply can leave unset, which a proto cannot say.
NULLABLE_MESSAGES = {
    "Analysis.turn",
    "ShowPositionResponse.played",
    "RecordedTurn.played",
    "PractiseTurnResponse.analysis",
    "LoggedAct.admin",
    "LoggedAct.player",
    "Member.ban",
    "Member.silence",
    "GameView.pass_warning",
    "GameView.headline",
    "GameView.rematch",
    "GameView.tournament",
    "GameSummary.tournament",
    "GameSummary.headline",
    "Options.clock",
    "GetNoticesResponse.quiet_hours",
    "GameView.open_challenge",
    "ReviewTurn.analysis",
    "GetProfileResponse.against_you",
    "GetProfileResponse.contact",
    "GameRecord.best_word",
    "Contact.last_game",
}
# What the messages that leave out unset fields do always have.
ALWAYS_SET = {"HistoryEntry": ["type", "seat", "score"], "PlacedTile": ["at", "letter"]}
CHOICES = {
    "rules": list(rules.RULE_SETS),
    "status": ["waiting", "playing", "finished", "abandoned"],
    "Tournament.status": list(Status),
    "format": list(Format),
    "challenge": list(CHALLENGE_MODES),
    "Options.letters": list(letterpress.LETTER_SETS),
    "Seat.left": ["resign", "timeout", "absent"],
    "repeats": list(letterpress.REPEAT_RULES),
    "RematchOffer.state": ["offered", "declined", "begun"],
    "SetRelationRequest.relation": ["muted", "blocked", "none"],
}
LONGEST_TEXTS = {"request_id": MAX_ID_LENGTH, "text": MAX_CHAT_LENGTH}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def record(properties: dict[str, Schema], required: list[str]) -> Schema:
    return {"type": "object", "properties": properties} | (
        {"required": required} if required else {}
    )


def or_null(schema: Schema) -> Schema:
    if "type" not in schema:
        return {"anyOf": [schema, {"type": "null"}]}
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [schema["type"], "null"]} | choices


def list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def action_schema() -> Schema:
    def kind(names: list[str], **properties: Schema) -> Schema:
        return record({"type": {"enum": names}, **properties}, ["type", *properties])

    square = {"type": "string", "pattern": "^[A-Za-z][0-9]{1,3}$"}
    letter = {"type": "string", "pattern": r"^[A-Za-z\u00C0-\uFFFF]$"}
    blank = or_null({"type": "boolean"})
    tile = record({"at": square, "letter": letter, "blank": blank}, ["at", "letter"])
    return {
        "oneOf": [
            kind(["play"], tiles=list_of(tile)),
            kind(["word"], cells=list_of(square)),
            kind(["swap"], letters={"type": "string", "pattern": r"^[A-Za-z?\u00C0-\uFFFF]*$"}),
            kind(["pass", "take_over", "resign", "challenge", "accept"]),
        ]
    }


def clock_schema() -> Schema:
    seconds = {
        "type": "integer",
        "minimum": SHORTEST_CLOCK_SECONDS,
        "maximum": LONGEST_CLOCK_SECONDS,
    }
    bank = {
        "bank_seconds": seconds,
        "increment_seconds": seconds | {"minimum": 0},
        "overtime_seconds": seconds | {"minimum": 0, "maximum": LONGEST_OVERTIME_SECONDS},
    }
    clocks = record(bank, ["bank_seconds"]), record({"turn_seconds": seconds}, ["turn_seconds"])
    return {"oneOf": [clock | {"additionalProperties": False} for clock in clocks]}


class Schemas:
    """Gathers the schema of each message that it is asked about."""

    def __init__(self, comments: dict[str, str]) -> None:
        self._comments = comments
        self.by_name: dict[str, Schema] = {"Action": action_schema(), "Clock": clock_schema()}

    def given(self, field: FieldDescriptor, *, required: bool) -> Schema:
        """A field of a request, where null is the same as absent."""
        schema = self.value(field)
        if field.type == FieldDescriptor.TYPE_INT32:
            schema |= {"minimum": 0, "maximum": INT32_MAX}
        if field.name in LONGEST_TEXTS:
            schema |= {"minLength": 1, "maxLength": LONGEST_TEXTS[field.name]}
        return (schema if required else or_null(schema)) | self.description(name_of(field))

    def message(self, message: Descriptor) -> Schema:
        if message.name == "Sentence":
            return {"type": "string"}
        if message.name == "TournamentRound":
            return self.value(message.fields[0])
        if message.name not in self.by_name:
            empty = wire.to_json(GetMessageClass(message)())
            always = list(empty) + ALWAYS_SET.get(message.name, [])
            if message is GameView.DESCRIPTOR:  # Crosswords and Letterpress each have their own.
                crossword = wire.to_json(GameView(layout=["."]))
                empty, always = empty | crossword, [key for key in empty if key in crossword]
            properties = {
                field.name: self._shown(field, is_null=empty.get(field.name, ...) is None)
                for field in message.fields
                if field.name not in ("notice_sentence", "notice_sentences")
            }
            schema = record(properties, always) | self.description(message.name)
            self.by_name[message.name] = (
                options_schema(schema) if message.name == "Options" else schema
            )
        return ref(message.name)

    def _shown(self, field: FieldDescriptor, *, is_null: bool) -> Schema:
        """A field of a reply. `is_null` says how JSON shows it when unset."""
        can_be_null = is_null and (not field.message_type or name_of(field) in NULLABLE_MESSAGES)
        schema = self.value(field)
        return (or_null(schema) if can_be_null else schema) | self.description(name_of(field))

    def value(self, field: FieldDescriptor) -> Schema:
        inner = field.message_type
        if inner and inner.GetOptions().map_entry:
            return {"type": "object", "additionalProperties": self.value(inner.fields[1])}
        schema = self.message(inner) if inner else {"type": SCALARS[field.type]}
        if choices := CHOICES.get(name_of(field)) or CHOICES.get(field.name):
            schema["enum"] = choices
        return list_of(schema) if field.is_repeated else schema

    def description(self, name: str) -> Schema:
        return {"description": self._comments[name]} if name in self._comments else {}


def options_schema(as_in_proto: Schema) -> Schema:
    """Requests share it, so no key is required; and `board` may be a drawn shape."""
    fields = as_in_proto["properties"]
    board, rows = fields["board"], fields.pop("board_rows")
    fields["board"] = {"anyOf": [board, rows]}
    return record(fields, []) | {"description": as_in_proto["description"]}


def name_of(field: FieldDescriptor) -> str:
    return field.full_name.removeprefix("letterhall.v1.")
