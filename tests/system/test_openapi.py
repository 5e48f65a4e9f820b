"""The OpenAPI document describes the routes, all of them, and all that they can reply."""

import re
import subprocess
import sys
from pathlib import Path

import grpc

from letterhall_web.api.operations import PREFIX
from letterhall_web.app import create_app
from letterhall_web.backend import Backend
from tests.support.api import DOCUMENTED, OPENAPI

ROOT = Path(__file__).parents[2]


def test_the_document_is_current_and_is_the_one_served(watcher):
    subprocess.run([sys.executable, ROOT / "tools" / "generate_openapi.py", "--check"], check=True)
    assert watcher.get("/openapi.json") == OPENAPI


def test_the_document_has_every_route_and_no_other():
    with grpc.insecure_channel("127.0.0.1:0") as never_called:
        routes = create_app(Backend(never_called)).url_map.iter_rules()
    assert {
        (method, re.sub(r"<(?:.*?:)??(\w+)>", r"{\1}", route.rule.removeprefix(PREFIX)))
        for route in routes
        if route.rule.startswith("/api/")
        for method in route.methods - {"HEAD", "OPTIONS"}
    } == DOCUMENTED
