"""Lets one thread end another's search at once, even inside a kernel."""

from collections.abc import Iterator
from contextlib import contextmanager

from ai_svc.kernel import _crossword, _letterpress


class Alarm:
    def __init__(self) -> None:
        self.has_rung = False
        self._in_kernels = _crossword.Alarm(), _letterpress.Alarm()

    def ring(self) -> None:
        self.has_rung = True
        for alarm in self._in_kernels:
            alarm.ring()

    @contextmanager
    def heeded(self) -> Iterator[None]:
        """By the searches of the calling thread."""
        for alarm in self._in_kernels:
            alarm.heed()
        try:
            yield
        finally:
            for alarm in self._in_kernels:
                alarm.ignore()
