"""An outside engine: a program that answers as `letterhall solve` does."""

import os
import selectors
import shlex
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

import orjson

from ai_svc.arena.match import ArenaError
from letterhall.rules import Action, Json, Refusal, parse_action

LONGEST_ANSWER = 2**20
EXIT_SECONDS = 2


class OutsideEngine:
    def __init__(self, command: Sequence[str]) -> None:
        self._name = shlex.join(command)
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
        except OSError as error:
            raise ArenaError(f"Cannot start {self._name}: {error.strerror}.") from error
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        os.set_blocking(self._input.fileno(), False)

    def ask(self, line: Json, patience_seconds: float) -> Action:
        text = self._exchange(orjson.dumps(line) + b"\n", patience_seconds)
        try:
            answer = orjson.loads(text)
            return parse_action(answer.get("action") if isinstance(answer, dict) else None)
        except (orjson.JSONDecodeError, Refusal) as error:
            shown = text.decode(errors="replace").strip()[:200]
            raise ArenaError(f"{self._name} answered with no action: {shown!r}") from error

    def close(self) -> None:
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)
        self._process.kill()
        self._process.wait()
        self._output.close()

    def _exchange(self, question: bytes, patience_seconds: float) -> bytes:
        """Neither writing nor reading may hang on an engine that has."""
        deadline, answer = time.monotonic() + patience_seconds, b""
        with selectors.DefaultSelector() as selector:
            selector.register(self._input, selectors.EVENT_WRITE)
            selector.register(self._output, selectors.EVENT_READ)
            while not answer.endswith(b"\n") and len(answer) <= LONGEST_ANSWER:
                ready = selector.select(deadline - time.monotonic())
                if not ready:
                    raise ArenaError(
                        f"{self._name} gave no answer in {patience_seconds:g} seconds."
                    )
                if any(key.fileobj is self._output for key, _ in ready):
                    if not (more := os.read(self._output.fileno(), LONGEST_ANSWER)):
                        raise ArenaError(f"{self._name} stopped without answering.")
                    answer += more
                    continue
                try:
                    question = question[os.write(self._input.fileno(), question) :]
                except BrokenPipeError:
                    question = b""
                if not question:
                    selector.unregister(self._input)
        return answer
