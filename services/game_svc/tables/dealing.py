"""Begins the game at a table whose seats are filled. It needs no host, and stores nothing."""

from dataclasses import replace
from random import Random

from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import Clock
from game_svc.model.table import Table
from letterhall.rules import Game, start

# With an operator's tiny word list, no deal may ever be perfect.
MAX_DEALS = 60


class Dealer:
    def __init__(self, lexicon: Lexicon, clock: Clock, rng: Random) -> None:
        self._lexicon = lexicon
        self._clock = clock
        self._rng = rng

    async def deal(self, table: Table) -> Table:
        seats = list(table.seats)
        if table.draws_lots:
            self._rng.shuffle(seats)
        people, name = [seat.level is None for seat in seats], table.options.words
        tiles, words_hash = await self._lexicon.tiles(name)
        rules = table.rules.with_tiles(tiles)
        deals: list[tuple[str, Game]] = []
        while not deals or (deals[-1][0] and len(deals) < MAX_DEALS):
            game = start(rules, table.options, people, now_ms=self._clock(), rng=self._rng)
            if unusable := game.position.letters_to_spell:
                unusable, words_hash = await self._lexicon.unusable(name, unusable)
            deals.append((unusable, game))
        _, game = min(reversed(deals), key=lambda deal: len(deal[0]))
        return replace(table, seats=tuple(seats), game=game, words_hash=words_hash)
