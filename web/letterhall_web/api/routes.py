"""One Flask route for each operation: read the request, make the call, write the reply."""

import io
import secrets
from functools import partial
from importlib import resources
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request, send_file
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from letterhall import wire
from letterhall.runtime import languages
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall.v1.game_pb2 import ExportGameResponse
from letterhall.v1.series_pb2 import ExportTournamentResponse
from letterhall_web import visitor
from letterhall_web.api import bodies
from letterhall_web.api.operations import (
    OPERATIONS,
    PREFIX,
    SERVICES,
    Cookie,
    Operation,
    Token,
)

blueprint = Blueprint("api", __name__, url_prefix=PREFIX)


def json_reply(content: object, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, content_type="application/json")


class _Route:
    def __init__(self, operation: Operation) -> None:
        rpc = operation.rpc
        self._operation = operation
        self._service = getattr(visitor, SERVICES[rpc.containing_service])
        self._request_type = GetMessageClass(rpc.input_type)
        self._takes_request_id = "request_id" in rpc.input_type.fields_by_name
        self._takes_language = "language" in rpc.input_type.fields_by_name
        self._sole_field = operation.sole_reply_field

    @property
    def rule(self) -> str:
        rule = self._operation.path
        for field in self._operation.path_fields:
            is_number = field.type == FieldDescriptor.TYPE_INT32
            converter = "int(fixed_digits=1):" if is_number else ""
            rule = rule.replace(f"{{{field.name}}}", f"<{converter}{field.name}>")
        return rule

    def answer(self, **path: str | int) -> Response:
        operation = self._operation
        if any("\0" in str(part) for part in path.values()):
            abort(404)
        if operation.token is Token.NEEDED and not visitor.has_credentials():
            raise ServiceError("unauthenticated", say("Sign in or become a guest first."))
        message = self._request_type(**path, **operation.fixed, **self._read_request())
        method = partial(getattr(self._service, operation.rpc_name), timeout=operation.seconds)
        reply = visitor.call(method, message)
        if operation.cookie is not Cookie.KEPT and visitor.is_from_our_page():
            visitor.set_session(reply.token if operation.cookie is Cookie.BEGUN else None)
        return self._write_reply(reply)

    def _read_request(self) -> dict[str, Any]:
        operation = self._operation
        if operation.method in ("GET", "DELETE"):
            return bodies.read_query(operation.other_fields, request.args)

        data = bodies.parse_object(request.get_data().strip() or b"{}", say("The body"))
        values = bodies.read_body(operation, data)
        if self._takes_request_id:
            # With an id of our making, the call is safe to repeat on another replica.
            values.setdefault("request_id", secrets.token_hex(12))
        if self._takes_language:
            values.setdefault("language", languages.current.get().tag)
        return values

    def _write_reply(self, reply: Message) -> Response:
        if isinstance(reply, ExportGameResponse | ExportTournamentResponse):
            content = io.BytesIO(reply.content)
            return send_file(
                content, reply.media_type, True, download_name=reply.file_name, conditional=False
            )
        if self._sole_field:
            reply = getattr(reply, self._sole_field.name)
        return json_reply(wire.to_json(reply), self._operation.status)


for _operation in OPERATIONS:
    _route = _Route(_operation)
    blueprint.add_url_rule(_route.rule, _operation.name, _route.answer, methods=[_operation.method])


@blueprint.get("/openapi.json")
def openapi() -> Response:
    document = resources.files("letterhall_web.api").joinpath("openapi.json").read_bytes()
    return Response(document, content_type="application/json")
