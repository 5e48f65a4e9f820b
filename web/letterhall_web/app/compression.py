"""Brotli or gzip for replies that are worth it."""

import gzip

import brotli
from flask import Response, request

_SMALLEST_WORTH_COMPRESSING = 600
_COMPRESSIBLE = ("text/", "application/json", "application/manifest+json", "image/svg+xml")


def choose_encoding(media_type: str, size: int) -> str | None:
    """The best encoding that the current request accepts for such content, if any helps."""
    if size < _SMALLEST_WORTH_COMPRESSING or not media_type.startswith(_COMPRESSIBLE):
        return None
    return request.accept_encodings.best_match(["br", "gzip"])


def compress(content: bytes, encoding: str, *, thorough: bool) -> bytes:
    """Being thorough pays only for content that is compressed once and sent many times."""
    if encoding == "br":
        return bytes(brotli.compress(content, quality=10 if thorough else 4))
    return gzip.compress(content, compresslevel=9 if thorough else 4, mtime=0)


def compress_reply(response: Response) -> Response:
    """Compress a page or a reply to a read. Replies to moves are small and want speed."""
    if request.method != "GET" or request.endpoint == "static" or response.direct_passthrough:
        return response
    response.vary.add("Accept-Encoding")
    content = response.get_data()
    if encoding := choose_encoding(response.mimetype or "", len(content)):
        response.set_data(compress(content, encoding, thorough=False))
        response.content_encoding = encoding
    return response
