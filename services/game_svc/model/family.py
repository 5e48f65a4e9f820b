"""The family setting: whether the computer avoids coarse words, and which the hall has added."""

import hashlib
from dataclasses import dataclass
from typing import Any, Self

# Its key among the hall's settings.
FAMILY = "family"


@dataclass(frozen=True, slots=True)
class Family:
    on: bool = False
    words: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, stored: dict[str, Any] | None) -> Self:
        return cls(stored["on"], tuple(stored["words"])) if stored else cls()

    def to_json(self) -> dict[str, Any]:
        return {"on": self.on, "words": list(self.words)}

    @property
    def stamp(self) -> str | None:
        """Kept beside what the computer has suggested, to tell whether that may still be shown."""
        return hashlib.sha256(" ".join(self.words).encode()).hexdigest()[:16] if self.on else None
