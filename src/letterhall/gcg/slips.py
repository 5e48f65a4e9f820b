"""What is wrong in a record whose board can still be read."""

from letterhall.gcg.record import GcgError
from letterhall.sentences import say

MAX_WARNINGS = 100


class Slips:
    def __init__(self, *, lenient: bool) -> None:
        self.lenient = lenient
        self._found: list[tuple[int, str]] = []

    def warn(self, line: int, problem: str) -> None:
        self._found.append((line, problem))

    def object(self, line: int, problem: str) -> None:
        """A warning for a lenient reader, and an error for a strict one."""
        if not self.lenient:
            raise GcgError(line, problem)
        self.warn(line, problem)

    def warnings(self) -> tuple[str, ...]:
        found = sorted(self._found, key=lambda slip: slip[0])
        if len(found) > MAX_WARNINGS:
            found[MAX_WARNINGS:] = [(found[MAX_WARNINGS][0], say("further slips are not listed"))]
        return tuple(say("line {line}: {slip}", line=line, slip=slip) for line, slip in found)
