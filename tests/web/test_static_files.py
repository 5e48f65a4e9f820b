import gzip

import brotli
import pytest
from flask import Flask

from letterhall_web.app.static_files import StaticFiles

SCRIPT = b"export const tiles=7;" * 100


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "static" / "js").mkdir(parents=True)
    (tmp_path / "static" / "js" / "rack.js").write_bytes(b"// A comment.\n" + SCRIPT)
    (tmp_path / "secret").write_text("outside the folder")
    return tmp_path / "static"


def serve(folder):
    static, app = StaticFiles(folder, {}), Flask(__name__, static_folder=None)
    app.add_url_rule("/static/<path:filename>", "static", static.serve)
    return static.url("js/rack.js"), app.test_client()


@pytest.mark.parametrize(
    ("accepted", "decode"),
    [("gzip, br", brotli.decompress), ("gzip, br;q=0", gzip.decompress), ("", bytes)],
)
def test_a_versioned_file_is_compressed_and_kept_for_ever(folder, accepted, decode):
    url, client = serve(folder)
    reply = client.get(url, headers={"Accept-Encoding": accepted})
    assert decode(reply.data) == SCRIPT
    assert reply.mimetype == "text/javascript"
    assert "immutable" in reply.headers["Cache-Control"]
    assert reply.headers["Vary"] == "Accept-Encoding"


def test_any_change_moves_every_address_and_an_old_address_is_not_kept(folder):
    old_url, _ = serve(folder)
    (folder / "js" / "imported.js").write_text("")
    url, client = serve(folder)
    assert url != old_url
    reply = client.get(old_url)
    assert (reply.data, reply.headers["Cache-Control"]) == (SCRIPT, "no-cache")


def test_a_plain_address_is_revalidated(folder):
    _, client = serve(folder)
    tag = client.get("/static/js/rack.js").headers["ETag"]
    assert client.get("/static/js/rack.js", headers={"If-None-Match": tag}).status_code == 304


@pytest.mark.parametrize("path", ["../secret", "v/../../secret", "%2e%2e/secret", "js", "js/%00"])
def test_nothing_else_is_served(folder, path):
    _, client = serve(folder)
    assert client.get(f"/static/{path}").status_code == 404
