"""Write the OpenAPI document from the table of operations and the protos, or check it."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from openapi.comments import read_comments
from openapi.schemas import Schema, Schemas, list_of, record

from letterhall.v1.game_pb2 import ExportGameResponse
from letterhall.v1.series_pb2 import ExportTournamentResponse
from letterhall_web.api.operations import OPERATIONS, PREFIX, SERVICES, Operation, Token
from letterhall_web.errors import CODES_BY_STATUS

ROOT = Path(__file__).parents[1]
DOCUMENT = ROOT / "web" / "letterhall_web" / "api" / "openapi.json"

INTRODUCTION = """\
Send `Authorization: Bearer TOKEN`, with the token that `POST /guests` gives. Replies may gain \
fields. The WebSockets `/games/{game_id}/live`, `/tournaments/{tournament_id}/live`, \
`/lobby/live` and `/me/games/live` take a first message `{"token": ...}` or `{}`, and then send \
`{"game": GameView}`, `{"tournament": Tournament}`, \
`{"lobby": GetLobbyResponse}` or `{"my_games": ListMyGamesResponse}` at once and after each change.\
"""
EXAMPLES: dict[str, Any] = {
    "CreateGuest": {"name": "Ada"},
    "CreateGame": {"rules": "letterio", "opponents": ["open", "expert"], "options": {}},
    "SubmitAction": {"type": "swap", "letters": "QV?", "turn": 0, "request_id": "a1b2c3"},
    "CreateTournament": {"name": "Club night", "rules": "letterio", "format": "swiss", "rounds": 4},
    "CreateSeries": {
        "name": "Club night",
        "rules": "letterio",
        "format": "swiss",
        "starts_at": "2030-01-29T20:00",
        "time_zone": "Europe/Amsterdam",
        "every_days": 7,
    },
    "SendChat": {"text": "Good luck!"},
}


def error_response(status: int, codes: list[str]) -> Schema:
    fields = {
        "code": {"type": "string", "enum": codes},
        "message": {"type": "string", "description": "Fit to show a player."},
    }
    if "not_a_word" in codes:
        fields["words"] = list_of({"type": "string"})
    if status in (401, 403):
        fields["banned"] = {"type": "boolean", "description": "Present if a ban is the cause."}
    if "too_soon" in codes:
        fields["wait_ms"] = {"type": "integer", "description": "How long `too_soon` lasts."}
    response: Schema = {"description": ", ".join(codes)}
    if status in (409, 429, 503):
        seconds = {"description": "Seconds until a repeat can succeed."}
        if status != 409:
            fields["retry_after"] = {"type": "number", **seconds}
        header = {"schema": {"type": "integer"}, "required": status != 409, **seconds}
        response["headers"] = {"Retry-After": header}
    return response | json_content(
        record({"error": record(fields, ["code", "message"])}, ["error"])
    )


def json_content(schema: Schema, **more: Any) -> Schema:
    return {"content": {"application/json": {"schema": schema, **more}}}


def _holds_an_action(message: Descriptor) -> bool:
    """At any depth. The rules may refuse one."""
    parts = (field.message_type for field in message.fields if field.message_type)
    return message.name == "Action" or any(map(_holds_an_action, parts))


class Document:
    def __init__(self) -> None:
        self._schemas = Schemas(read_comments())

    def build(self) -> Schema:
        paths: dict[str, Schema] = {}
        for operation in OPERATIONS:
            paths.setdefault(operation.path, {})[operation.method.lower()] = self._path(operation)
        paths["/openapi.json"] = {
            "get": {
                "operationId": "GetOpenApi",
                "summary": "Get this document",
                "security": [],
                "responses": {"200": {"description": "OK", **json_content({"type": "object"})}},
            }
        }
        return {
            "openapi": "3.1.0",
            "info": {"title": "Letterhall", "version": "1", "description": INTRODUCTION},
            "servers": [{"url": PREFIX}],
            "security": [{"token": []}],
            "paths": paths,
            "components": {
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
                "responses": {
                    f"Error{status}": error_response(status, CODES_BY_STATUS[status])
                    for status in sorted(CODES_BY_STATUS.keys() - {405, 500})
                },
                "schemas": dict(sorted(self._schemas.by_name.items())),
            },
        }

    def _path(self, operation: Operation) -> Schema:
        item: Schema = {
            "operationId": operation.name,
            "summary": operation.summary,
            **self._schemas.description(operation.rpc_name),
            "tags": [SERVICES[operation.rpc.containing_service]],
        }
        if operation.token is Token.OPTIONAL:
            item["security"] = [{}, {"token": []}]
        parameters = [self._parameter(field, "path") for field in operation.path_fields]
        if operation.method in ("GET", "DELETE"):
            parameters += [self._parameter(field, "query") for field in operation.other_fields]
        else:
            item["requestBody"] = self._body(operation)
        if parameters:
            item["parameters"] = parameters

        failures = {400, 401, 403, 404, 408, 409, 413, 429, 503}
        if _holds_an_action(operation.rpc.input_type):
            failures.add(422)
        item["responses"] = {str(operation.status): self._reply(operation)} | {
            str(status): {"$ref": f"#/components/responses/Error{status}"}
            for status in sorted(failures)
        }
        return item

    def _parameter(self, field: FieldDescriptor, place: str) -> Schema:
        schema = self._schemas.given(field, required=True)
        return {"name": field.name, "in": place, "required": place == "path", "schema": schema}

    def _body(self, operation: Operation) -> Schema:
        fields = {
            field.name: self._schemas.given(
                field, required=field.name in (*operation.required, operation.inline)
            )
            for field in operation.other_fields
        }
        inline = fields.pop(operation.inline) if operation.inline else None
        schema = record(fields, list(operation.required))
        if inline:
            schema = {"allOf": [inline, schema]} if fields else inline
        example = {"example": EXAMPLES[operation.name]} if operation.name in EXAMPLES else {}
        return {"required": bool(operation.required), **json_content(schema, **example)}

    def _reply(self, operation: Operation) -> Schema:
        if operation.rpc.output_type is ExportGameResponse.DESCRIPTOR:
            gcg, record_ = {"schema": {"type": "string"}}, {"schema": {"type": "object"}}
            content = {"text/plain": gcg, "application/json": record_}
            return {"description": "The file", "content": content}
        if operation.rpc.output_type is ExportTournamentResponse.DESCRIPTOR:
            content = {
                kind: {"schema": {"type": "string"}} for kind in ("text/csv", "application/zip")
            }
            return {"description": "The file", "content": content}
        sole = operation.sole_reply_field
        schema = (
            self._schemas.value(sole) if sole else self._schemas.message(operation.rpc.output_type)
        )
        return {
            "description": "Created" if operation.status == 201 else "OK",
            **json_content(schema),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if stale")
    check = parser.parse_args().check
    text = json.dumps(Document().build(), indent=1) + "\n"
    if not check:
        DOCUMENT.write_text(text)
    elif DOCUMENT.read_text() != text:
        sys.exit("The OpenAPI document is stale. Run `make protos`.")


if __name__ == "__main__":
    main()
