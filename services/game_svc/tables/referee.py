"""Gives the pure rules what they need from outside: the time, the words and chance."""

from dataclasses import replace
from functools import partial
from random import Random

from game_svc.clients.ai import Ai
from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import Clock
from game_svc.model.table import Notice, Table
from game_svc.tables.uptime import GAP_MS, Uptime
from letterhall import rules
from letterhall.rules import Accept, Action, Challenge, Game
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say


class _AssumedValid:
    """Stands in for the word list, and notes what the rules look up."""

    def __init__(self) -> None:
        self.words: list[str] = []

    def __contains__(self, word: object) -> bool:
        self.words.append(str(word))
        return True


class Referee:
    """Each method gives the next table and stores nothing."""

    def __init__(self, lexicon: Lexicon, ai: Ai, uptime: Uptime, clock: Clock, rng: Random) -> None:
        self._lexicon = lexicon
        self._ai = ai
        self._uptime = uptime
        self._clock = clock
        self._rng = rng

    async def at(self, table: Table, now: int) -> Table:
        """The table at this moment, with outages given back and a passed deadline in effect."""
        game = table.game
        if game is None or game.due_at_ms is None:
            return table
        await self._uptime.learn_of(now - GAP_MS)
        due = self._uptime.credit(game, table.words_hash, now).due_at_ms
        if due is not None and due <= now:
            await self._uptime.learn_of(now)
        game = self._uptime.credit(game, table.words_hash, now)
        if game.due_at_ms is not None and game.due_at_ms <= now:
            awaits_computer = (
                table.computer_judges if game.to_move is None else (not game.people[game.to_move])
            )
            # The computer is only ever late because the AI service is.
            game = rules.give_back(game, 0, now) if awaits_computer else rules.expire(game, now)
        return table if game is table.game else replace(table, game=game)

    async def act(
        self, table: Table, seat: int, action: Action, now: int, turn: int | None = None
    ) -> Table:
        """The table after an action that arrived at `now`. Call `at` first."""
        game, asked = game_of(table), _AssumedValid()
        apply = partial(rules.apply, game, seat, action, now_ms=now, rng=self._rng, turn=turn)
        # Most words are valid, so most moves are judged and scored once.
        after = apply(words=asked)
        if words := asked.words:
            valid, version = await self._lexicon.check(table.options.words, table.words_hash, words)
            if version != table.words_hash:
                notices = table.notices | {Notice.WORDS_CHANGED}
                table = replace(table, words_hash=version, notices=notices)
            if not valid.issuperset(words):
                after = apply(words=valid)
        if table.notices and (after.result or not game.people[seat]):
            table = replace(table, notices=table.notices - {Notice.COMPUTER_UNREACHABLE})
        return table if after is game else replace(table, game=after)

    async def let_computers_judge(self, table: Table, now: int) -> Table:
        """Each computer that has not yet done so accepts or challenges the last move."""
        while judges := table.computer_judges:
            challenges = await self._challenges(table, judges[0])
            table = await self.act(table, judges[0], Challenge() if challenges else Accept(), now)
        return table

    async def _challenges(self, table: Table, seat: int) -> bool:
        game = game_of(table)
        try:
            return await self._ai.challenges(table, game, seat)
        except ServiceError:
            # People may be waiting to move. Without the AI, every level judges as an expert.
            words = game.last_move.words if game.last_move else ()
            valid, _ = await self._lexicon.check(table.options.words, table.words_hash, words)
            return not valid.issuperset(words)


def game_of(table: Table) -> Game:
    if table.closed:
        raise ServiceError("game_over", say("This table has closed."))
    if table.game is None:
        raise ServiceError("not_started", say("Play has not begun."))
    return table.game
