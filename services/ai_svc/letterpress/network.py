"""The weights of the network that values duels. kernel/letterpress/network.hpp explains it."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

PATH = Path(__file__).with_name("network.json")
# In the kernel's order: each layer's inputs and outputs.
SHAPES = {"tile": (28, 32), "pooled": (32, 16), "game": (17, 16), "out": (1, 16)}
UNIT = 64
"""The byte that stands for 1 among a tile's inputs."""

Layers = Mapping[str, Sequence[Sequence[float]]]


@cache
def tuned() -> tuple[float, ...]:
    return flattened(read(PATH))


def read(path: Path) -> Layers:
    layers: Layers = json.loads(path.read_text())
    return layers


def flattened(layers: Layers) -> tuple[float, ...]:
    return tuple(weight for name in SHAPES for row in layers[name] for weight in row)


def as_text(layers: Layers) -> str:
    """What `read` reads, with a line for each input."""

    def block(rows: Sequence[Sequence[float]]) -> str:
        return ",\n".join(f"    {[round(weight, 4) for weight in row]}" for row in rows)

    return "{\n" + ",\n".join(f'  "{n}": [\n{block(layers[n])}\n  ]' for n in SHAPES) + "\n}\n"
