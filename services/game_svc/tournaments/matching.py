"""The cheapest way to pair people off."""

from collections.abc import Mapping

Edge = tuple[int, int]
# The library holds Python's lock while it matches, so it is first given only so many opponents
# for each player. All of them are tried only if that breaks a rule.
NEIGHBOURS = 12


def cheapest_matching(size: int, costs: Mapping[Edge, int]) -> list[Edge]:
    """As many edges as can be taken with no node twice, at the least cost. Each is sorted."""
    import rustworkx  # With numpy it takes memory that a hall without tournaments can spare.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(one, other, ceiling - cost) for (one, other), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in matched)


def in_order_of_weight(*costs: int) -> int:
    """One cost, in which the least amount of each outweighs a whole round of the next.

    All but the first must be under 2**15, and the library takes 126 bits in all.
    """
    total = 0
    for cost in costs:
        total = total << 22 | cost
    return total
