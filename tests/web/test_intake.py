"""What arrives over HTTP, well formed or not."""

import http.client
import json
import socket

import httpx
import pytest

POST = b"POST /api/v1/guests HTTP/1.1\r\nHost: hall\r\n"


def exchange(web, request):
    with socket.create_connection(("127.0.0.1", web.port), timeout=60) as link:
        link.sendall(request)
        reply = http.client.HTTPResponse(link)
        reply.begin()
        return reply.status, json.loads(reply.read())


def post(web, path, content):
    headers = {"Authorization": "Bearer guest"}
    return httpx.post(f"{web.url}/api/v1{path}", content=content, headers=headers, timeout=60)


def with_length(body, *headers):
    return POST + b"".join(headers) + b"Content-Length: %d\r\n\r\n" % len(body) + body


@pytest.mark.parametrize(
    "request_",
    [
        pytest.param(with_length(b'{"name": "Ada"}'), id="no content type"),
        pytest.param(with_length(b'\xef\xbb\xbf{"name": "Ada"}\r\n'), id="byte order mark"),
        pytest.param(with_length(b'{"name": "Ada", "new": 1}'), id="unknown key"),
        pytest.param(
            POST + b'Transfer-Encoding: chunked\r\n\r\n8\r\n{"name":\r\n6\r\n"Ada"}\r\n0\r\n\r\n',
            id="chunked",
        ),
        pytest.param(
            with_length(b'{"name": "Ada"}', b"Connection: Upgrade\r\nUpgrade: h2c\r\n"),
            id="offer of HTTP/2",
        ),
        pytest.param(
            with_length(
                b'{"name": "Ada"}',
                b"Cookie: \xff\xfe=\x80; letterhall_session=\xe9\r\nX-Request-Id: \xff\r\n",
                b"X-CSRF-Token: \xe9\r\nOrigin: \xff\r\nAccept-Encoding: \xff;q=x\r\n",
            ),
            id="odd bytes in headers that do not matter",
        ),
    ],
)
def test_a_body_is_read_however_it_comes(web, request_):
    status, reply = exchange(web, request_)
    assert (status, reply["player"]["name"]) == (201, "Ada")


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        pytest.param(b"HELLO\r\n\r\n", 400, "not HTTP", id="not HTTP"),
        pytest.param(POST + b"Content-Length: -1\r\n\r\n", 400, "not HTTP", id="negative length"),
        pytest.param(POST + b"X: a\0b\r\n\r\n", 400, "not HTTP", id="NUL in a header"),
        pytest.param(POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400, "chunks", id="chunk"),
        pytest.param(POST + b"X: " + b"a" * 40_000 + b"\r\n\r\n", 413, "32 KiB", id="long header"),
        pytest.param(POST + b"X: " + b"a" * 40_000, 413, "32 KiB", id="endless header"),
        pytest.param(with_length(b"", b"Authorization: Bearer \xe9\r\n"), 401, "token", id="token"),
        pytest.param(b"GET /api/v1/lobby?\xff HTTP/1.1\r\n\r\n", 400, "", id="raw query"),
        pytest.param(
            b"GET /api/v1/games/a%00 HTTP/1.1\r\n\r\n", 404, "nothing", id="NUL in a path"
        ),
        pytest.param(b"GET /api/v1//lobby HTTP/1.1\r\n\r\n", 404, "nothing", id="two slashes"),
        pytest.param(b"PUT /api/v1/lobby HTTP/1.1\r\n\r\n", 405, "GET", id="method"),
        pytest.param(with_length(b" " * 5_000_000), 413, "64 KiB", id="large body"),
        pytest.param(
            with_length(b" " * 5_000_000, b"Connection: close\r\n"),
            413,
            "64 KiB",
            id="large, close",
        ),
        pytest.param(
            POST + b"Expect: 100-continue\r\nContent-Length: 99999999999\r\n\r\n",
            413,
            "64 KiB",
            id="large body announced",
        ),
        pytest.param(
            POST
            + b"Transfer-Encoding: chunked\r\n\r\n"
            + b"400\r\n%1024d\r\n" % 1 * 99
            + b"0\r\n\r\n",
            413,
            "64 KiB",
            id="large chunked body",
        ),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(web, game_service, request_, status, cause):
    got, reply = exchange(web, request_)
    assert got == status
    assert cause in reply["error"]["message"]
    assert not game_service.calls


def table(options):
    return '{"rules": "letterio", "opponents": ["open"], "options": %s}' % options  # noqa: UP031


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        ("/guests", "{", "not JSON"),
        ("/guests", b"\xff\xfe{\0}\0", "UTF-8"),
        ("/guests", "[]", "must be a JSON object"),
        ("/guests", "null", "must be a JSON object"),
        pytest.param("/guests", "[" * 30_000 + "]" * 30_000, "not JSON", id="deep"),
        pytest.param("/guests", '{"name":' * 1000 + "1" + "}" * 1000, "`name`", id="nested"),
        ("/guests", r'{"name": "\ud800"}', "surrogate"),
        ("/guests", r'{"name": "a\u0000"}', "NUL"),
        ("/guests", '{"name": 7}', "`name` must be a string"),
        ("/games", "", "`rules` is missing"),
        ("/games", '{"rules": "letterio", "opponents": "open"}', "`opponents` must be a list"),
        ("/games", '{"rules": "letterio", "opponents": [null]}', "Each of `opponents`"),
        ("/games", table("[]"), "`options` must be a JSON object"),
        ("/games", table('{"ratde": true}'), "no 'ratde'"),
        ("/games", table('{"board_rows": ["..."]}'), "no 'board_rows'"),
        ("/games", table('{"rated": 1}'), "`rated` must be true or false"),
        ("/games", table('{"board": []}'), "`board` must be a name or a list"),
        ("/games", table('{"board": [1]}'), "row of `board`"),
        ("/games", table('{"rounds": true}'), "`rounds` must be a whole number"),
        ("/games", table('{"rounds": 1.5}'), "`rounds` must be a whole number"),
        ("/games", table('{"rounds": NaN}'), "not JSON"),
        ("/games", table('{"rounds": 1e999}'), "not JSON"),
        ("/games", table('{"clock": {"turn_seconds": 1e30}}'), "`turn_seconds` is out of range"),
        ("/games", table('{"clock": {"seconds": 9}}'), "`clock` has no 'seconds'"),
        ("/games/g/actions", '{"type": "pass", "turn": 0}', "`request_id` is missing"),
        ("/games/g/actions", '{"type": ["pass"], "request_id": "r"}', "`type`"),
        ("/games/g/actions", '{"type": "pass", "request_id": "r", "turn": -1}', "`turn`"),
        ("/games/g/actions", '{"type": "pass", "request_id": "r", "turn": 4294967296}', "`turn`"),
        ("/games/g/actions", '{"type": "play", "request_id": "r", "tiles": [{}]}', "`letter`"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(web, path, content, cause):
    reply = post(web, path, content)
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "bad_request")
    assert cause in reply.json()["error"]["message"]
