"""Static files, held in memory and served under one version for the whole folder.

The version is a folder in the URL, so a module's relative imports inherit it and may be cached
for ever too, with no build step. Scripts have such a folder for each language.
"""

import hashlib
import mimetypes
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from flask import Response, abort, request

from letterhall.runtime import languages
from letterhall.runtime.languages import ENGLISH, Language
from letterhall_web.app import scripts
from letterhall_web.app.compression import choose_encoding, compress
from letterhall_web.app.stylesheets import lowered

_SCRIPTS = "js/"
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
        elif path.suffix == ".js":
            content = scripts.minified(content.decode()).encode()
        media_type = _MEDIA_TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
        return cls(content, media_type or "application/octet-stream", _digest(content))

    def translated(self, language: Language) -> "_File":
        content = scripts.translated(self.content.decode(), language.translations).encode()
        return _File(content, self.media_type, _digest(content))

    def encoded(self, encoding: str | None) -> bytes:
        if encoding is None:
            return self.content
        if encoding not in self.compressed:
            self.compressed[encoding] = compress(self.content, encoding, thorough=True)
        return self.compressed[encoding]


@dataclass(frozen=True, slots=True)
class _Folder:
    name: str
    files: Mapping[str, _File]

    @classmethod
    def of(cls, files: Mapping[str, _File], suffix: str = "") -> "_Folder":
        listing = "".join(name + file.digest for name, file in files.items())
        return cls(_digest(listing.encode()) + suffix, files)


class StaticFiles:
    def __init__(self, folder: Path, offered: Mapping[str, Language]) -> None:
        files = {
            path.relative_to(folder).as_posix(): _File.read(path)
            for path in sorted(folder.rglob("*"))
            if path.is_file() and not path.name.endswith(".d.ts")
        }
        self._offered = offered
        self._english = _Folder.of(files)
        self._translated: dict[Language, _Folder] = {}

    def url(self, name: str) -> str:
        return f"/static/{self._folder(name, languages.current.get()).name}/{name}"

    def serve(self, filename: str) -> Response:
        """Serve `VERSION/NAME`, `VERSION-LANGUAGE/NAME` or plain `NAME`.

        During a deploy a page may ask this replica for another release's version. It gets this
        release's file, which must then not be kept under that address.
        """
        version, _, name = filename.partition("/")
        if filename in self._english.files:
            version, name = "", filename
        folder = self._folder(name, self._offered.get(version.partition("-")[2], ENGLISH))
        file = folder.files.get(name) or abort(404)
        encoding = choose_encoding(file.media_type, len(file.content))
        response = Response(file.encoded(encoding), mimetype=file.media_type)
        if encoding:
            response.content_encoding = encoding
        response.headers["Cache-Control"] = _FOR_EVER if version == folder.name else "no-cache"
        response.vary.add("Accept-Encoding")
        response.set_etag(file.digest, weak=True)
        response.make_conditional(request)
        return response

    def _folder(self, name: str, language: Language) -> _Folder:
        if language is ENGLISH or not name.startswith(_SCRIPTS):
            return self._english
        if language not in self._translated:
            english = self._english.files
            files = {
                n: f.translated(language) for n, f in english.items() if n.startswith(_SCRIPTS)
            }
            self._translated[language] = _Folder.of(files, f"-{language.tag}")
        return self._translated[language]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]
