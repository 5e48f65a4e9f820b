import asyncio

from letterhall_web.server.bridge import Bridge

SCOPE = {"method": "POST", "path": "/", "query_string": b"", "http_version": "1.1"}


def test_a_reply_ends_with_its_last_byte_so_that_the_connection_is_free_for_a_socket():
    def echo_twice(environ, start_response):
        start_response("201 Created", [("Content-Length", "4")])
        return [environ["wsgi.input"].read()] * 2

    events = []

    async def send(event):
        events.append(event)

    asyncio.run(Bridge(echo_twice, 1).answer(SCOPE, b"ab", send))
    assert events == [
        {"type": "http.response.start", "status": 201, "headers": [(b"Content-Length", b"4")]},
        {"type": "http.response.body", "body": b"abab"},
    ]
