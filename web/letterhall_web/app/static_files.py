"""Static files, held in memory and served under one version for the whole folder.

The version is a folder in the URL, so a module's relative imports inherit it and may be cached
for ever too, with no build step.
"""

import hashlib
import mimetypes
from dataclasses import dataclass, field
from pathlib import Path

from flask import Response, abort, request

from letterhall_web.app.compression import choose_encoding, compress
from letterhall_web.app.stylesheets import lowered

_FOR_EVER = "public, max-age=31536000, immutable"
# The system's own table lacks some of these, or has them wrong.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True, slots=True)
class _File:
    content: bytes
    media_type: str
    digest: str
    compressed: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "_File":
        content = path.read_bytes()
        if path.suffix == ".css":
            content = lowered(content.decode(), path.name).encode()
        media_type = _MEDIA_TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
        return cls(content, media_type or "application/octet-stream", _digest(content))

    def encoded(self, encoding: str | None) -> bytes:
        if encoding is None:
            return self.content
        if encoding not in self.compressed:
            self.compressed[encoding] = compress(self.content, encoding, thorough=True)
        return self.compressed[encoding]


class StaticFiles:
    def __init__(self, folder: Path) -> None:
        self._files = {
            path.relative_to(folder).as_posix(): _File.read(path)
            for path in sorted(folder.rglob("*"))
            if path.is_file() and not path.name.endswith(".d.ts")
        }
        listing = "".join(name + file.digest for name, file in self._files.items())
        self._version = _digest(listing.encode())

    def url(self, name: str) -> str:
        return f"/static/{self._version}/{name}"

    def serve(self, filename: str) -> Response:
        """Serve `VERSION/NAME` or plain `NAME`.

        During a deploy a page may ask this replica for another release's version. It gets this
        release's file, which must then not be kept under that address.
        """
        version, _, name = filename.partition("/")
        file = self._files.get(filename) or self._files.get(name) or abort(404)
        encoding = choose_encoding(file.media_type, len(file.content))
        response = Response(file.encoded(encoding), mimetype=file.media_type)
        if encoding:
            response.content_encoding = encoding
        response.headers["Cache-Control"] = _FOR_EVER if version == self._version else "no-cache"
        response.vary.add("Accept-Encoding")
        response.set_etag(file.digest, weak=True)
        response.make_conditional(request)
        return response


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]
