"""Has each puzzle made when it is first asked for, and keeps it."""

import asyncio

from game_svc.clients.ai import Ai
from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import DAY, Clock
from game_svc.model.errors import not_found
from game_svc.model.puzzle import Puzzle, day_named, puzzle_id
from game_svc.storage import puzzles as stored
from game_svc.storage.database import Database
from game_svc.support import limits
from letterhall.puzzles import weigh
from letterhall.rules import RULE_SETS
from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import say

DAYS_MADE_BACK = 365
MAX_ID = 200
# Shorter than the front end's wait. The making goes on, for the caller's next request.
PATIENCE_SECONDS = 6.0
RETRY_SECONDS = (0.25, 0.5, 1, 1, 2)
NO_SUCH_PUZZLE = say("There is no such puzzle.")


class Shelf:
    def __init__(
        self, database: Database, lexicon: Lexicon, ai: Ai, limiter: limits.Limiter, clock: Clock
    ) -> None:
        self._database = database
        self._lexicon = lexicon
        self._ai = ai
        self._limiter = limiter
        self._clock = clock
        self._making: dict[str, asyncio.Task[Puzzle]] = {}

    @property
    def today(self) -> int:
        return self._clock() // DAY

    async def named(self, name: str, network: str) -> Puzzle:
        rules, _, rest = name.partition(".")
        words, _, day = rest.rpartition(".")
        try:
            number = day_named(day)
        except ValueError:
            raise not_found(NO_SUCH_PUZZLE) from None
        return await self.of_day(rules, words, number, network)

    async def of_day(self, rules: str, words: str, day: int, network: str) -> Puzzle:
        name = puzzle_id(rules, words, day)
        if day > self.today or len(name) > MAX_ID or not name.isprintable():
            raise not_found(NO_SUCH_PUZZLE)
        kept = await self._database.read(stored.find_puzzle, name)
        if kept and self._suits_family(kept):
            return kept
        if not kept:
            if rules not in RULE_SETS or day < self.today - DAYS_MADE_BACK:
                raise not_found(NO_SUCH_PUZZLE)
            await self._lexicon.check_offered(words)
        if name not in self._making:
            self._limiter.take((limits.NEW_PUZZLES, network))
            self._making[name] = task = asyncio.create_task(self._make(rules, words, day, kept))
            task.add_done_callback(lambda _: self._forget(name))
        done, _ = await asyncio.wait([self._making[name]], timeout=PATIENCE_SECONDS)
        if not done:
            raise unavailable(say("The computer is setting this puzzle. Try again in a moment."))
        return done.pop().result()

    def close(self) -> None:
        for task in self._making.values():
            task.cancel()

    def _forget(self, name: str) -> None:
        if not (task := self._making.pop(name)).cancelled():
            task.exception()  # Whoever still waits is told. Nobody else need be.

    def _suits_family(self, puzzle: Puzzle) -> bool:
        """No puzzle has the list's coarse words, but a hall may add its own at any time."""
        if not (family := self._ai.family()).on:
            return True
        shown = puzzle.game.settled_words.union(weigh(puzzle.game, puzzle.answer)[0].words)
        return shown.isdisjoint(map(puzzle.game.rules.alphabet.fold, family.words))

    async def _make(self, rules: str, words: str, day: int, unfit: Puzzle | None) -> Puzzle:
        made = await self._ask(rules, words, day)
        if unfit:
            return await self._database.write(stored.replace_puzzle, unfit, made)
        return await self._database.write(stored.add_puzzle, made)

    async def _ask(self, rules: str, words: str, day: int) -> Puzzle:
        """The AI refuses while it reads a list, or has no idle core."""
        for seconds in RETRY_SECONDS:
            try:
                return await self._ai.make_puzzle(rules, words, day)
            except ServiceError as error:
                if error.code != "unavailable":
                    raise
            await asyncio.sleep(seconds)
        raise unavailable(say("The computer is busy or cannot be reached. Try again in a moment."))
