"""Walks all that the product serves, as each role in each mode, and holds it to the table."""

import importlib
import json
import pkgutil
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import get_args

import grpc
import httpx
import pytest
from google.protobuf.message_factory import GetMessageClass

from game_svc.model import access
from game_svc.model.ids import new_id
from game_svc.model.moderation import Sanction
from game_svc.model.player import Player, hash_token, new_token
from game_svc.rpc.guard import Guarded
from game_svc.rpc.policy import NEEDS
from game_svc.storage import bans
from game_svc.storage import players as stored
from letterhall import v1
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.settings import Access
from letterhall.v1 import series_pb2
from letterhall.v1.game_pb2 import WatchRequest
from letterhall.v1.series_pb2_grpc import SeriesServiceStub
from letterhall_web.api.operations import OPERATIONS, PREFIX
from letterhall_web.app import create_app
from letterhall_web.backend import Backend
from letterhall_web.credentials import SESSION_COOKIE
from letterhall_web.server import probes
from tests.game_svc.access import table
from tests.game_svc.access.table import ROLES
from tests.game_svc.client import Client, Watch, refused
from tests.game_svc.club import Club, on_loop
from tests.support.api import open_socket
from tests.support.processes import Service, free_port
from tests.support.waiting import wait_until

CALLS, PAGES = table.rows(table.CALLS), table.rows(table.PAGES)
SERVICES = [
    service
    for module in pkgutil.iter_modules(v1.__path__)
    if module.name.endswith("_pb2")
    for service in importlib.import_module(
        f"{v1.__name__}.{module.name}"
    ).DESCRIPTOR.services_by_name.values()
]
RPCS = [
    method
    for service in SERVICES
    for method in service.methods
    if service.name not in table.BEHIND_THE_HALL and method.name != "Watch"
]
# Whoever makes one of these has no session afterwards.
LEAVING = ("SignOut", "DeleteAccount")
# It names a member and is in the announcement, so nobody kept out of a members' hall may read it.
SECRET = "Zyzzyva"
NOTHING = "nosuchthing"
ONE_SENTENCE = 'msgid "Sign in"\nmsgstr "Ensaluti"\n'


def _door_sentences():
    sentences = {"Sign in or become a guest first."}
    unfit = Player("id", "name", banned=True, silenced_until_ms=1)
    for need in access.Need:
        for mode in get_args(Access):
            for player in (None, unfit):
                try:
                    access.check(need, mode, player, 0)
                except ServiceError as error:
                    sentences.add(error.message)
    return (*sentences, "Your session has ended.", "You are banned from this hall")


DOOR_SENTENCES = _door_sentences()


def is_let_in(code, message):
    """A call that is let in may still be refused for its own reasons, but must not break."""
    assert code not in ("internal", "unavailable"), message
    return not (code in ("unauthenticated", "forbidden") and message.startswith(DOOR_SENTENCES))


@dataclass
class Scene:
    mode: str
    club: Club
    web: Service
    http: httpx.Client
    # By the name of a field or of a part of a path: something that is really there.
    things: dict[str, str]

    def __post_init__(self):
        self._tokens = {role: enrol(self.club, role).token for role in ROLES}

    def token(self, role, call=None):
        return enrol(self.club, role).token if call in LEAVING else self._tokens[role]

    def assert_agrees(self, rows, is_allowed, each=map):
        wrong = [
            f"{name}: {role} is {'let in' if found else 'kept out'}"
            for name, who in rows
            for role, found in zip(ROLES, each(partial(is_allowed, name), ROLES), strict=True)
            if found != who.allows(self.mode, role)
        ]
        assert not wrong, "\n".join(wrong)

    def assert_sockets_agree(self, is_allowed):
        """The roles go together, as each waits for the lobby to be sent."""
        with ThreadPoolExecutor(len(ROLES)) as pool:
            rows = [(name, who) for name, (_, who) in table.SOCKETS.items()]
            self.assert_agrees(rows, is_allowed, pool.map)

    def assert_discreet(self, role, text):
        if not table.READERS.allows(self.mode, role):
            assert SECRET not in text


def enrol(club, role, name="Someone"):
    """Straight into the database, as a closed hall has no other way to get a guest."""
    if role == "stranger":
        return club.anyone
    own, token, now = new_id(), new_token(), club.now_ms
    player = Player(own, f"{name} {own}")
    with club.engine.begin() as connection:
        if role == "guest":
            stored.add_guest(connection, player, hash_token(token), now)
        else:
            account = stored.Account(player, club.password_hash, banned=False)
            stored.add_account(connection, account, True, hash_token(token), now)
        if role == "silenced":
            stored.set_silence(connection, own, now + 1)
        elif role == "banned":
            bans.ban(connection, own, Sanction(), now)
        elif role == "admin":
            stored.set_admin(connection, own, True)
    return Client(club, token, {"id": own, "name": player.name})


def furnish(club):
    # The cheapest hash that Argon2 reads. No password matches it.
    club.password_hash = "$argon2id$v=19$m=8,t=1,p=1$c29tZXNhbHQ$c29tZWhhc2hzb21laGFzaA"
    admin, host, rival = (enrol(club, role, SECRET) for role in ("admin", "member", "member"))
    admin.SetHall(name="The Club", announcement=SECRET)
    game, *_ = club.start(players=[host, rival], listed=True)
    host.act(game, "resign")
    host.ReportPlayer(player_id=rival.id, reason=SECRET)
    plan = {"name": SECRET, "rules": "letterio", "format": "swiss", "rounds": 3}
    first = plan | {"starts_at": "2026-01-08T20:00", "time_zone": "UTC"}
    asked = series_pb2.CreateSeriesRequest(tournament=first, every_days=7)
    stub = SeriesServiceStub(club.replica.channel)
    series = stub.CreateSeries(asked, metadata=[("player-token", host.token)]).series
    return {
        "game_id": game,
        "player_id": host.id,
        "report_id": admin.ListReports()["reports"][0]["id"],
        "tournament_id": series.events[0].id,
        "series_id": series.id,
        "file": "standings.csv",
        "code": admin.CreateInvite()["invite"]["code"],
        "rules": "letterio",
        "name": "letterio",
        "purpose": "confirm",
        "filename": "images/logo.svg",
    }


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(mode, marks=() if mode == "members" else pytest.mark.heavy)
        for mode in get_args(Access)
    ],
)
def scene(request, open_club, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    # It turns on the pages of mail. Nobody gives an address, so none is sent.
    mail = {"smtp_url": f"smtp://127.0.0.1:{free_port()}", "public_url": "http://localhost"}
    with ExitStack() as stack:
        url = f"sqlite:///{folder / 'club.db'}"
        club = stack.enter_context(open_club(url, access=request.param, **mail))
        (folder / "eo.po").write_text(ONE_SENTENCE)
        settings = {"game_address": club.address, "translations": folder}
        web = stack.enter_context(Service("web", folder, wait=False, **settings))
        things = furnish(club)
        web.wait_ready()
        http = stack.enter_context(httpx.Client(base_url=web.url, trust_env=False, timeout=60))
        wait_until(lambda: http.get("/readyz").is_success, "the hall to be ready")
        yield Scene(request.param, club, web, http, things)


def served_routes():
    with grpc.insecure_channel(f"127.0.0.1:{free_port()}") as unused:
        return list(create_app(Backend(unused)).url_map.iter_rules())


def test_nothing_is_missing_from_the_table_and_nothing_in_it_is_gone():
    operations = {operation.name for operation in OPERATIONS}
    assert {rpc.name for rpc in RPCS} | operations == CALLS.keys()
    assert {rpc.name for rpc in RPCS} | {"Watch"} == NEEDS.keys()
    others = [r for r in served_routes() if r.endpoint.removeprefix("api.") not in operations]
    assert {route.rule.replace(" ", "") for route in others} | {*probes.PATHS} == PAGES.keys()
    # Pages only read, so the walk only gets them. This one takes the same proof either way.
    assert [r.rule for r in others if r.methods - {"GET", "HEAD", "OPTIONS"}] == [
        "/mail/unsubscribe"
    ]
    subjects = {field.name for field in WatchRequest.DESCRIPTOR.oneofs_by_name["subject"].fields}
    assert subjects == table.SOCKETS.keys() | table.WATCH_UPKEEP


def test_every_rpc(scene):
    methods = {rpc.name: rpc for rpc in RPCS}
    reads = {operation.rpc_name for operation in OPERATIONS if operation.method == "GET"}

    def is_allowed(name, role):
        rpc = methods[name]
        asked, reply = GetMessageClass(rpc.input_type), GetMessageClass(rpc.output_type)
        fields = {f.name: _example(scene, f.name, name in reads) for f in rpc.input_type.fields}
        call = scene.club.replica.channel.unary_unary(
            f"/{rpc.containing_service.full_name}/{name}",
            request_serializer=asked.SerializeToString,
            response_deserializer=reply.FromString,
        )
        request = asked(**{key: value for key, value in fields.items() if value})
        try:
            answer = call(request, metadata=[("player-token", scene.token(role, name) or "")])
        except ServiceError as error:
            return is_let_in(error.code, error.message)
        scene.assert_discreet(role, str(answer))
        return True

    scene.assert_agrees([(name, CALLS[name]) for name in methods], is_allowed)


def _example(scene, field, is_read):
    """Reads are of real things. Writes are not, so that no row's turn changes another's."""
    if field == "invite":
        return NOTHING
    return scene.things.get(field) if is_read and field != "name" else None


def _blank(field):
    if field.is_repeated:
        return []
    if field.message_type:
        return {"type": "pass"} if field.name == "action" else {}
    return {field.TYPE_STRING: "", field.TYPE_BOOL: False}.get(field.type, 0)


def test_every_route_of_the_api(scene):
    operations = {operation.name: operation for operation in OPERATIONS}

    def is_allowed(name, role):
        operation, token = operations[name], scene.token(role, operations[name].rpc_name)
        is_read, fields = operation.method == "GET", operation.rpc.input_type.fields_by_name
        parts = {
            f.name: _example(scene, f.name, is_read) or (NOTHING if _blank(f) == "" else 0)
            for f in operation.path_fields
        }
        body = {key: _blank(fields[key]) for key in operation.required}
        body |= {"SubmitAction": {"type": "pass"}, "Register": {"invite": NOTHING}}.get(name, {})
        reply = scene.http.request(
            operation.method,
            PREFIX + operation.path.format(**parts),
            json=None if operation.method in ("GET", "DELETE") else body,
            headers={"Authorization": f"Bearer {token}"} if token else {},
        )
        scene.assert_discreet(role, reply.text)
        if reply.is_success:
            return True
        error = reply.json()["error"]
        return is_let_in(error["code"], error["message"])

    scene.assert_agrees([(name, CALLS[name]) for name in operations], is_allowed)


def test_every_page(scene):
    def is_allowed(rule, role):
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: scene.things[part[1]], rule)
        token = scene.token(role)
        scene.http.cookies.clear()
        reply = scene.http.get(path, headers={"Cookie": f"{SESSION_COOKIE}={token or ''}"})
        scene.assert_discreet(role, reply.text)
        if reply.is_redirect:
            return not reply.headers["Location"].startswith(("/sign-in", "/register"))
        if reply.status_code in (401, 403) and any(s in reply.text for s in DOOR_SENTENCES):
            return False
        # The walk has no mailed link.
        assert reply.is_success or rule == "/mail/unsubscribe", (rule, role, reply.status_code)
        return True

    scene.assert_agrees(PAGES.items(), is_allowed)
    scene.http.cookies.clear()


@pytest.mark.parametrize("role", ["stranger", "guest", "banned"])
@pytest.mark.parametrize("path", ["/sign-in", "/admin", "/join/{code}"])
def test_a_language_can_be_chosen_at_the_door(scene, role, path):
    scene.http.cookies.clear()
    scene.http.cookies.set(SESSION_COOKIE, scene.token(role) or "")
    reply = scene.http.get(f"{path.format(**scene.things)}?language=eo", follow_redirects=True)
    scene.http.cookies.clear()
    assert reply.status_code == 200
    assert "Ensaluti" in reply.text


def test_every_socket(scene):
    def is_allowed(subject, role):
        token = scene.token(role)
        with open_socket(scene.web.url, table.SOCKETS[subject][0].format(**scene.things)) as socket:
            socket.send(json.dumps({"token": token} if token else {}))
            message = json.loads(socket.recv(timeout=60))
            if subject == "action" and "error" not in message:
                socket.send(json.dumps({"action": {"type": "pass", "turn": 0, "request_id": "r"}}))
                while "error" not in (message := json.loads(socket.recv(timeout=60))):
                    pass
                return is_let_in(message["error"]["code"], message["error"]["message"])
        if error := message.get("error"):
            assert not is_let_in(error["code"], error["message"]), error
        return not error

    scene.assert_sockets_agree(is_allowed)


def test_every_subject_of_the_stream_behind_the_sockets(scene):
    action = {"game_id": NOTHING, "action": {"type": "pass"}, "request_id": "r"}

    def is_allowed(subject, role):
        asked = action if subject == "action" else scene.things.get(subject, {})
        with Watch(scene.club.replica) as watch:
            watch.send(subscription=1, player_token=scene.token(role), **{subject: asked})
            response = watch.receive()
        return is_let_in(response.error.code, response.error.message)

    scene.assert_sockets_agree(is_allowed)


def test_the_services_behind_the_hall_are_not_served_by_it(scene):
    with grpc.insecure_channel(scene.club.address, [("grpc.enable_http_proxy", 0)]) as channel:
        for service in (each for each in SERVICES if each.name in table.BEHIND_THE_HALL):
            for method in service.methods:
                with pytest.raises(grpc.RpcError) as caught:
                    channel.unary_unary(f"/{service.full_name}/{method.name}")(b"", timeout=60)
                assert caught.value.code() == grpc.StatusCode.UNIMPLEMENTED


def test_a_call_that_the_policy_does_not_name_is_refused(scene):
    class Servicer:
        async def NewCall(self, request, context):
            return "a secret"

    guarded = Guarded(Servicer(), scene.club.replica.hall.door)
    with refused("forbidden", "Nobody may make this call"):
        on_loop(guarded.NewCall(None, None))
