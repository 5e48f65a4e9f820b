"""A client of the public API. Every reply that it gets is held to the OpenAPI document."""

import json
import random
import re
import uuid
from contextlib import contextmanager
from functools import cache
from importlib import resources

import httpx
import jsonschema_rs
from websockets.sync.client import connect

from tests.support.amateur import choose_move

PASSWORD = "correct horse battery"
OPENAPI = json.loads(resources.files("letterhall_web.api").joinpath("openapi.json").read_text())
DOCUMENTED = {(m.upper(), path) for path, methods in OPENAPI["paths"].items() for m in methods}

_http = httpx.Client(trust_env=False, timeout=60)

# On a busy machine a first call may give up before the lexicon has read these. Pages ask again.
SLOW_TO_READ = ("nl", "de", "fr", "es")


class Refused(Exception):
    def __init__(self, reply):
        self.status, self.headers, self.error = (
            reply.status_code,
            reply.headers,
            reply.json()["error"],
        )
        self.code, self.message = self.error["code"], self.error["message"]
        super().__init__(f"{self.status} {self.code}: {self.message}")


class Player:
    """Someone who calls the hall at `url`; with no token, an anonymous watcher."""

    def __init__(self, url, token=None):
        self.url, self.token = url, token
        self.tries = 1

    @classmethod
    def guest(cls, url, name="Guest"):
        return cls(url)._become("/guests", name=name)

    @classmethod
    def account(cls, url, **more):
        name = f"Member {uuid.uuid4().hex[:8]}"
        return cls(url)._become("/accounts", name=name, password=PASSWORD, **more)

    def _become(self, path, **body):
        reply = self.post(path, **body)
        self.token, self.id, self.name = (
            reply["token"],
            reply["player"]["id"],
            reply["player"]["name"],
        )
        return self

    def send(self, method, path, **options):
        """The raw reply, or `Refused`."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= options.pop("headers", {})
        for _ in range(self.tries):
            reply = _http.request(method, f"{self.url}/api/v1{path}", headers=headers, **options)
            if reply.status_code != 503:
                break
        check_reply(method, path, reply)
        if reply.is_error:
            raise Refused(reply)
        return reply

    def get(self, path):
        return self.send("GET", path).json()

    def post(self, path, **body):
        return self.send("POST", path, json=body).json()

    def view(self, game):
        return self.get(f"/games/{game}")

    def act(self, view, action, **more):
        body = {"turn": view["turn"], "request_id": uuid.uuid4().hex} | action | more
        return self.post(f"/games/{view['id']}/actions", **body)

    def move(self, view):
        """Play a legal move from this player's own view."""
        return self.act(view, choose_move(view, random.Random(view["turn"])))

    @contextmanager
    def watching(self, path):
        with open_socket(self.url, f"{path}/live") as socket:
            socket.send(json.dumps({"token": self.token} if self.token else {}))
            yield Live(socket)


class Live:
    def __init__(self, socket):
        self.socket = socket

    def receive(self):
        message = json.loads(self.socket.recv(timeout=60))
        if "game" in message:
            _validator("#/components/schemas/GameView").validate(message["game"])
        return message

    def until(self, condition, key="game"):
        """The first update that meets the condition."""
        while not condition(update := self.receive()[key]):
            pass
        return update


def open_socket(url, path, **options):
    return connect(
        f"ws{url.removeprefix('http')}/api/v1{path}", proxy=None, open_timeout=60, **options
    )


def start_game(host, *guests, rules="letterio", computers=(), **options):
    """Seat everyone, press every Start, and return the game's id."""
    if options.get("words") in SLOW_TO_READ:
        for player in (host, *guests):
            player.tries = 10
    opponents = ["open"] * len(guests) + list(computers)
    game = host.post("/games", rules=rules, opponents=opponents, options=options)["id"]
    for guest in guests:
        guest.post(f"/games/{game}/join")
    for player in (host, *guests):
        player.post(f"/games/{game}/start")
    return game


def in_turn_order(game, *players):
    return sorted(players, key=lambda player: player.view(game)["you"])


def without_time(view):
    """A view less what changes by itself, for comparing."""
    return view | {"now_ms": None}


def check_reply(method, path, reply):
    templates = [
        t
        for t in OPENAPI["paths"]
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", t), path.split("?")[0])
    ]
    assert templates, f"{path} is not in the OpenAPI document"
    responses = OPENAPI["paths"][templates[0]][method.lower()]["responses"]
    status = str(reply.status_code)
    assert status in responses, f"{method} {path} gave {status}: {reply.text}"
    own = f"#/paths/{templates[0].replace('/', '~1')}/{method.lower()}/responses/{status}"
    place = responses[status].get("$ref", own).replace("{", "%7B").replace("}", "%7D")
    media_type = reply.headers["content-type"].partition(";")[0]
    content = reply.json() if media_type == "application/json" else reply.text
    _validator(f"{place}/content/{media_type.replace('/', '~1')}/schema").validate(content)


def check_message(message, content):
    """Holds a gRPC reply, as JSON, to its schema. Where it has none, its parts may."""
    name, schemas = message.DESCRIPTOR.name, OPENAPI["components"]["schemas"]
    if name in schemas:
        _validator(f"#/components/schemas/{name}").validate(content)
        return
    for field, part in message.ListFields():
        if field.message_type and not field.is_repeated:
            check_message(part, content[field.name])


@cache
def _validator(pointer):
    """Closed to unlisted keys, which the published schemas allow for the sake of later releases."""
    schemas = {
        name: schema | {"additionalProperties": False} if "properties" in schema else schema
        for name, schema in OPENAPI["components"]["schemas"].items()
    }
    components = OPENAPI["components"] | {"schemas": schemas}
    return jsonschema_rs.Draft202012Validator(
        {"$ref": pointer, "paths": OPENAPI["paths"], "components": components}
    )
