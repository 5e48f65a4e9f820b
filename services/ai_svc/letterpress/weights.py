"""The weights of the kernel's evaluation. kernel/letterpress/evaluation.hpp explains the terms."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from ai_svc.letterpress.position import Position

Weights = tuple[float, ...]

PATH = Path(__file__).with_name("weights.json")
_REGIONS = ("owned", "blocked", "interior", "nearly_blocked", "frontier", "outskirts")
_TRAITS = ("tile", "hardness", "neighbour_hardness", "shelter")
_TERMS = (*(f"{region}.{trait}" for region in _REGIONS for trait in _TRAITS), "tempo", "taken")
# In the kernel's order. Each has two weights: for the opening, and for the ending.
NAMES = tuple(f"{role}.{term}" for role in ("just_moved", "waiting") for term in _TERMS)


def kind_of(position: Position) -> str:
    """Which set of weights suits a game."""
    if position.turns_left is not None:
        return "rounds"
    return "duel" if len(position.order) == 2 else "crowd"


def plain(terms: Mapping[str, float]) -> Weights:
    """Weights that are the same for every seat and all through the game."""
    return tuple(terms.get(name.partition(".")[2], 0.0) for name in NAMES for _ in range(2))


@cache
def tuned(kind: str) -> Weights:
    return read(PATH)[kind]


def read(path: Path) -> dict[str, Weights]:
    kinds = json.loads(path.read_text())
    return {kind: tuple(w for name in NAMES for w in named[name]) for kind, named in kinds.items()}


def as_text(kinds: Mapping[str, Sequence[float]]) -> str:
    """What `read` reads, with a line for each term."""

    def block(weights: Sequence[float]) -> str:
        terms = zip(NAMES, weights[0::2], weights[1::2], strict=True)
        return ",\n".join(f'    "{name}": [{round(a, 4)}, {round(b, 4)}]' for name, a, b in terms)

    blocks = (f'  "{kind}": {{\n{block(weights)}\n  }}' for kind, weights in kinds.items())
    return "{\n" + ",\n".join(blocks) + "\n}\n"
