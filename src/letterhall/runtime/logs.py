"""Structured logs on standard error, and the request id that ties a move's lines together."""

import logging
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

import orjson
import structlog
from structlog.typing import EventDict, FilteringBoundLogger, Processor

from letterhall.runtime.settings import ProcessSettings

REQUEST_ID_KEY = "x-request-id"
is_request_id = re.compile(r"[A-Za-z0-9._:-]{1,64}").fullmatch

log: FilteringBoundLogger = structlog.get_logger()
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
_debugging = threading.Event()
_held: list[str] = []
_holding = threading.Event()

# A command that sets up no logs must not find them mixed into its output.
structlog.configure(
    wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING),
    logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
)


@contextmanager
def request(given: str | None = None) -> Iterator[str]:
    """Put an id on each log line and gRPC call made inside: `given` if fit, else a new one."""
    chosen = given if given and is_request_id(given) else os.urandom(8).hex()
    token = request_id.set(chosen)
    try:
        yield chosen
    finally:
        request_id.reset(token)


def log_call(event: str, **fields: object) -> None:
    """A line is worth its cost where it can be tied to a request; the metrics count the rest."""
    if request_id.get():
        log.info(event, **fields)
    elif _debugging.is_set():  # Even a line that is filtered out slows a word check.
        log.debug(event, **fields)


def configure(service: str, settings: ProcessSettings) -> None:
    """Set up this process's logs, those of libraries included."""

    def add_origin(_logger: object, _level: str, event: EventDict) -> EventDict:
        event["service"] = service
        if current := request_id.get():
            event["request_id"] = current
        return event

    on_terminal = sys.stderr.isatty()
    as_text = settings.log_format == "text" or (settings.log_format == "auto" and on_terminal)
    render: Processor = (
        structlog.dev.ConsoleRenderer(
            colors=on_terminal, exception_formatter=structlog.dev.plain_traceback
        )
        if as_text
        else structlog.processors.JSONRenderer(_to_json)
    )
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    if level <= logging.DEBUG:
        _debugging.set()
    structlog.configure(
        processors=[
            structlog.processors.TimeStamper(fmt="iso", key="timestamp"),
            structlog.processors.add_log_level,
            add_origin,
            structlog.processors.format_exc_info,
            render,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _StandardError(),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[LibraryLogs()], force=True)
    logging.captureWarnings(True)


def hold() -> None:
    """Keep lines back until `release` or an error. A start that fails says why in one line."""

    def leave_to_parent() -> None:
        _held.clear()
        _holding.clear()

    _holding.set()
    os.register_at_fork(after_in_child=leave_to_parent)


def release() -> None:
    _holding.clear()
    with suppress(IndexError):
        while True:
            _write(_held.pop(0))


def _write(line: str) -> None:
    """In one piece, so that the lines of several processes do not mix."""
    # A full disk or a closed pipe must not fail the move that is being logged.
    with suppress(OSError):
        os.write(2, f"{line}\n".encode(errors="backslashreplace"))


class _StandardError:
    def msg(self, line: str) -> None:
        if _holding.is_set():
            _held.append(line)
        else:
            _write(line)

    def error(self, line: str) -> None:
        release()
        _write(line)

    debug = info = warning = msg
    critical = error


def _to_json(event: EventDict, **_options: object) -> str:
    try:
        return orjson.dumps(event, default=str).decode()
    except TypeError:  # A lone surrogate or a huge integer must not cost the line, or the request.
        return orjson.dumps({key: _printable(value) for key, value in event.items()}).decode()


def _printable(value: object) -> str:
    return str(value).encode(errors="backslashreplace").decode()


class LibraryLogs(logging.Handler):
    """Passes the standard library's log records into ours."""

    def emit(self, record: logging.LogRecord) -> None:
        level = min(max(record.levelno // 10 * 10, logging.DEBUG), logging.CRITICAL)
        log.log(level, "%s", record.getMessage(), logger=record.name, exc_info=record.exc_info)
