"""Internal. Reads a text file however an editor or a spreadsheet saved it."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    """Decode UTF-8, UTF-16, UTF-32 or, failing those, Windows' western code page."""
    if encoding := wide_encoding(data):
        text = data.decode(encoding, errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise TextFileError("not a text file; unpack it, or save it as plain text")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return text


def split_lines(text: str) -> Iterator[str]:
    """The lines as an editor numbers them: only LF, CRLF and CR end one."""
    return (line.removesuffix("\n") for line in io.StringIO(text, newline=None))


def wide_encoding(data: bytes) -> str | None:
    """The codec for text that begins so, if it is UTF-16 or UTF-32."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, Latin text in UTF-16 shows by its every other byte being zero.
    start = data[:1024]
    if start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    if start[0::2].count(0) > len(start) / 4:
        return "utf-16-be"
    return None
