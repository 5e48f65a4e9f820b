"""Luck that a test decides. The services that tests start read the test's order from a file."""

import json
import os
from collections import Counter
from pathlib import Path
from random import Random

ORDER_VARIABLE = "TESTS_DEAL_ORDER"


class Luck(Random):
    """A draw depends only on the seed and the bag, so games that go on meanwhile change nothing."""

    def seed(self, seed=None):
        self._seed = seed
        super().seed(seed)

    def sample(self, population, k):
        if isinstance(population, str):
            return Random(f"{self._seed} {population}").sample(population, k)
        return super().sample(population, k)


class OrderedLuck(Luck):
    """Starts afresh with each new order."""

    order = None

    def follow_order(self):
        if (order := read_order()) != self.order:
            self.order = order
            self.seed(order["seed"])
        return order

    def sample(self, population, k):
        self.follow_order()
        return super().sample(population, k)

    def shuffle(self, items):
        is_bag = isinstance(items[0], str)
        if self.follow_order()["lots"] or is_bag:
            super().shuffle(items)


def read_order():
    return json.loads(Path(os.environ[ORDER_VARIABLE]).read_text())


def seed_game_service(main):
    from letterhall.rules.crossword.rules import CrosswordRules
    from letterhall.rules.letterpress.rules import LetterpressRules

    luck = OrderedLuck()
    main.BufferedSystemRandom = lambda: luck

    def rigged(fair_deal):
        def deal(*arguments):
            chosen = luck.follow_order()["tiles"]
            return with_tiles(fair_deal(*arguments), chosen)

        return deal

    for rules in (CrosswordRules, LetterpressRules):
        rules.deal = rigged(rules.deal)


def seed_ai_service(servicer):
    """Its own seed has the game's id in it, which differs on every run."""
    servicer._luck = lambda view: Random(f"{read_order()['seed']} {view.turn} {view.you}")


def with_tiles(fair, chosen):
    """Chosen racks come out of the bag, as far as it has their tiles, and the rest is dealt on."""
    if "racks" in fair and "racks" in chosen:
        racks = list(chosen["racks"])
        spare = list("".join(fair["racks"]) + fair["bag"])
        for tile in (Counter("".join(racks)) & Counter(spare)).elements():
            spare.remove(tile)
        Random(fair["bag"]).shuffle(spare)
        for rack in fair["racks"][len(racks) :]:
            racks.append("".join(spare.pop() for _ in rack))
        bag = "".join(sorted(spare[: len(fair["bag"])]))
        fair, chosen = fair | {"bag": bag}, chosen | {"racks": racks}
    return fair | {key: value for key, value in chosen.items() if key in fair}
