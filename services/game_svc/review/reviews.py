"""Reviews: asked for by anyone, worked through one turn at a time, and stored for good."""

import asyncio
from contextlib import suppress
from itertools import islice

from game_svc.clients.ai import Ai
from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import SECOND, Clock
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.table import Table
from game_svc.review.report import review_of, turns_to_analyse
from game_svc.storage import reviews as stored
from game_svc.storage.database import Database
from game_svc.support import limits
from game_svc.support.loops import survive
from game_svc.tables.store import TableStore
from letterhall.rules import Action, Game, Move, Moved, NotAWord, before_each_turn, preview
from letterhall.runtime.calls import too_busy
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log
from letterhall.sentences import say
from letterhall.v1.review_pb2 import Review, TurnAnalysis

POLL_SECONDS = 2
YIELD_SECONDS = 0.25
TRIES = 12
SLOW_MS = 30 * SECOND


class Reviews:
    def __init__(
        self,
        store: TableStore,
        database: Database,
        lexicon: Lexicon,
        ai: Ai,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._store = store
        self._database = database
        self._lexicon = lexicon
        self._ai = ai
        self._limiter = limiter
        self._clock = clock
        self._asked = asyncio.Event()

    async def get(self, game_id: str, network: str) -> Review:
        game = ended_game(await self._store.load(game_id))
        analyses, asked_at = await self._database.read(stored.load_review, game_id)
        review, now = review_of(game, analyses), self._clock()
        if review.turns_done < review.turns_total:
            if asked_at is None:
                self._limiter.take((limits.REVIEWS, network))
                await self._database.write(stored.queue_review, game_id, now)
                self._asked.set()
            if not self._ai.was_up:
                review.notice = (
                    "The computer cannot be reached. The review goes on when it is back."
                )
            elif asked_at and now - asked_at > SLOW_MS:
                review.notice = "The computer is busy with other games, so this is taking a while."
        return review

    async def try_move(
        self, game_id: str, turn: int, move: Action, asker: str, network: str
    ) -> TurnAnalysis:
        """`asker` is whom the limits count against."""
        table = await self._store.load(game_id)
        game = ended_game(table)
        if turn not in turns_to_analyse(game):
            raise bad_request(say("`turn` must be a turn of this game in which a player moved."))
        if not isinstance(move, Move):
            raise bad_request(say("Only a word, a swap or a pass can be tried."))
        before, seat = next(islice(before_each_turn(game), turn, None)), game.history[turn].seat
        words = preview(before, seat, move).words
        self._limiter.take((limits.ADVICE, asker))
        with self._limiter.counting(NotAWord.code, *limits.refused_words(asker, network)):
            valid, _ = await self._lexicon.check(table.options.words, table.words_hash, words)
            if invalid := [word for word in dict.fromkeys(words) if word not in valid]:
                raise NotAWord(invalid)
        return await self._ai.analyse(table, before, seat, move)

    async def run(self) -> None:
        while True:
            self._asked.clear()
            await survive(self._work_through_queue())
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._asked.wait()

    async def _work_through_queue(self) -> None:
        """A review that cannot go on keeps its lease, so the others in the queue come first."""
        while game_id := await self._database.write(stored.claim_review, self._clock()):
            await survive(self._review(game_id))

    async def _review(self, game_id: str) -> None:
        table = await self._store.load(game_id)
        game = ended_game(table)
        done, _ = await self._database.read(stored.load_review, game_id)
        for before, entry in zip(before_each_turn(game), game.history, strict=True):
            if isinstance(entry, Moved) and before.turn not in done:
                analysis = await self._analyse_when_free(table, before, entry)
                await self._database.write(
                    stored.add_analysis, game_id, before.turn, analysis, self._clock()
                )
        await self._database.write(stored.finish_review, game_id)

    async def _analyse_when_free(self, table: Table, before: Game, entry: Moved) -> TurnAnalysis:
        """The AI refuses while live games wait for it."""
        withdrawn = before.turn in ended_game(table).withdrawn
        for _ in range(TRIES):
            try:
                return await self._ai.analyse(
                    table, before, entry.seat, entry.move, withdrawn=withdrawn
                )
            except ServiceError as error:
                if error.code != "unavailable":
                    log.error("turn not analysed", game=table.id, cause=error.message)
                    return TurnAnalysis()
            await asyncio.sleep(YIELD_SECONDS)
        raise too_busy()


def ended_game(table: Table) -> Game:
    """A review or an export shows every rack."""
    if table.game is None or not table.is_over:
        raise forbidden(say("That can be had only once the game is over."))
    return table.game
