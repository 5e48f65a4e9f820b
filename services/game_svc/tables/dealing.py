"""Begins the game at a table whose seats are filled. It needs no host, and stores nothing."""

from dataclasses import replace
from random import Random

from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import Clock
from game_svc.model.table import Table
from letterhall.rules import ENGLISH_TILES, Game, start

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
        # Every answer names the list's tiles, so the usual list need not be asked for them first.
        tiles = ENGLISH_TILES if name == "standard" else (await self._lexicon.unusable(name, ""))[2]
        deals: list[tuple[str, Game]] = []
        for _ in range(MAX_DEALS):
            rules = table.rules.with_tiles(tiles)
            game = start(rules, table.options, people, now_ms=self._clock(), rng=self._rng)
            unusable, words_hash, current = await self._lexicon.unusable(
                name, game.position.letters_to_spell
            )
            if current != tiles:
                tiles, deals = current, []
                continue
            deals.append((unusable, game))
            if not unusable:
                break
        _, game = min(reversed(deals), key=lambda deal: len(deal[0]), default=("", game))
        return replace(table, seats=tuple(seats), game=game, words_hash=words_hash)
