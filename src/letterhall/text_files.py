"""Internal. Reads a text file however an editor or a spreadsheet saved it."""

import codecs
import io
from collections.abc import Iterator
from math import inf
from pathlib import Path

ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Joined files have a byte-order mark in the middle, web pages leave zero-width spaces, and DOS
# ends a file with Ctrl-Z.
_INVISIBLE = ("\ufeff", "\u200b", "\x1a")


class TextFileError(ValueError):
    """The file cannot be read as text. The message is one line."""


def read_text(path: Path, max_bytes: int) -> str:
    """The text of a file of at most `max_bytes`. An error names the file."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
        if len(data) > max_bytes:
            raise TextFileError(f"larger than the limit of {max_bytes / 2**20:g} MiB")
        return decode_text(data)
    except OSError as error:
        raise TextFileError(f"{path}: {error.strerror}") from error
    except TextFileError as error:
        raise TextFileError(f"{path}: {error}") from error


def decode_text(data: bytes) -> str:
    encoding = encoding_of(data)
    if encoding is None:
        raise TextFileError("not a text file; unpack it, or save it as plain text in UTF-8")
    text = data.decode(encoding, errors="replace")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return text


def encoding_of(data: bytes) -> str | None:
    """The likeliest of `ENCODINGS`, or None if this is not text."""
    if _is_utf_8_but_for_stray_bytes(data):
        return "utf_8"
    from charset_normalizer import from_bytes  # Late, since most processes read no file.

    # Word lists and game records are not prose, so no reading is too messy, and UTF-8 comes first.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    ranked = sorted(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset)
    return next((reading.encoding for reading in ranked if "\0" not in str(reading)), None)


def _is_utf_8_but_for_stray_bytes(data: bytes) -> bool:
    """Text in another encoding hardly ever has a sound UTF-8 accent, let alone as many as not."""
    if b"\0" in data:
        return False
    text = data.decode(errors="ignore")
    strays = len(data) - len(text.encode())
    accents = len(text) - len(text.encode("ascii", errors="ignore"))
    if strays <= accents or data.startswith(codecs.BOM_UTF8):
        return True
    # Windows-1252 reads any other byte, and these few would have it refuse the whole file.
    return strays * 10 < len(data) and "\ufffd" in data.decode("cp1252", errors="replace")


def split_lines(text: str) -> Iterator[str]:
    """The lines as an editor numbers them: only LF, CRLF and CR end one."""
    return (line.removesuffix("\n") for line in io.StringIO(text, newline=None))
