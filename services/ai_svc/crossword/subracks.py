"""Tables with an entry for each part of a rack. Bit n of an index stands for the rack's tile n."""

from collections.abc import Iterable


def subracks(rack: str) -> list[str]:
    parts = [""]
    for tile in rack:
        parts += [part + tile for part in parts]
    return parts


def sums_over_subracks(by_tile: Iterable[float]) -> list[float]:
    sums = [0.0]
    for amount in by_tile:
        sums += [total + amount for total in sums]
    return sums
