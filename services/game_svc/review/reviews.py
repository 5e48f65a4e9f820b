"""Reviews: asked for by anyone, made and then refined a few turns at a time, and kept for good."""

from collections.abc import Awaitable, Callable, Iterator
from itertools import islice

from sqlalchemy import Connection

from game_svc.clients.ai import Ai
from game_svc.clients.lexicon import Lexicon
from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.clock import SECOND, Clock
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.job import Job
from game_svc.model.table import Table
from game_svc.review.report import review_of, turns_to_analyse
from game_svc.review.weigher import Weigher
from game_svc.storage import practice
from game_svc.storage import reviews as stored
from game_svc.storage.database import Database
from game_svc.storage.jobs import find_job
from game_svc.support import limits
from game_svc.tables.store import TableStore
from letterhall import wire
from letterhall.rules import Action, Game, Move, Moved, NotAWord, before_each_turn, preview
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log
from letterhall.sentences import Sentence, say
from letterhall.v1.review_pb2 import Review, TurnAnalysis

# Then a review goes to the back of the queue, so a long one does not hold up a short one.
TURNS_AT_A_TIME = 3
# The AI refuses while live games wait for it.
RETRY_SECONDS = (0.25, 0.25, 0.25, 0.25, 0.5, 0.5, 1, 2)
SLOW_MS = 30 * SECOND
BUSY = say("The computer is busy with other games, so this is taking a while.")
WORTH_PRACTICE = ("mistake", "blunder")


class Reviews:
    def __init__(
        self,
        store: TableStore,
        database: Database,
        runner: Runner,
        lexicon: Lexicon,
        ai: Ai,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._store = store
        self._database = database
        self._runner = runner
        self._lexicon = lexicon
        self._ai = ai
        self._weigher = Weigher(ai)
        self._limiter = limiter
        self._clock = clock
        self._awaiting_words: set[str] = set()
        self.kinds = (
            JobKind(stored.REVIEW, self._go_on, room=1, retry_seconds=RETRY_SECONDS),
            JobKind(stored.REFINEMENT, self._refine, room=1, retry_seconds=RETRY_SECONDS),
        )

    async def get(self, game_id: str, network: str) -> Review:
        game = ended_game(await self._store.load(game_id))
        # In this order, a review that finishes meanwhile is not asked for again.
        jobs, settled = await self._database.read(_progress, game_id)
        review = review_of(game, await self._analyses(game_id), settled)
        if review.turns_refined == review.turns_total:
            return review
        is_whole = review.turns_done == review.turns_total
        kind = stored.REFINEMENT if is_whole else stored.REVIEW
        notice = self._notice(game_id, jobs[kind])
        if jobs[kind] is None:
            try:
                self._limiter.take((limits.REFINEMENTS if is_whole else limits.REVIEWS, network))
                await self._runner.schedule(Job(kind, game_id, self._clock()))
            except ServiceError:
                # Stored figures open whatever keeps them from being refined.
                if not is_whole:
                    raise
                notice = BUSY
        if notice:
            review.notice = notice
            review.notice_sentence.CopyFrom(wire.sentence_message(notice))
        return review

    async def nudge(self, game_id: str, network: str) -> bool:
        """Moves a review on, as far as the limits allow. Returns whether it has more to come."""
        try:
            review = await self.get(game_id, network)
        except ServiceError as error:
            return error.code == "rate_limited"
        return review.turns_refined < review.turns_total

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
        known = (await self._analyses(game_id)).get(turn)
        return await self._weigher.attempt(table, before, seat, move, known)

    async def _analyses(self, game_id: str) -> dict[int, TurnAnalysis]:
        return await self._database.read(stored.load_review, game_id, self._ai.family().stamp)

    def _notice(self, game_id: str, job: Job | None) -> Sentence | None:
        if not self._ai.was_up:
            return say("The computer cannot be reached. The review goes on when it is back.")
        if game_id in self._awaiting_words:
            return say("The computer is learning this game's word list. The review follows.")
        if job and job.due_at_ms and self._clock() - job.due_at_ms > SLOW_MS:
            return BUSY
        return None

    async def _go_on(self, job: Job) -> int | None:
        table = await self._store.load(job.key)
        done = await self._analyses(job.key)
        to_do = (turn for turn in _moves(table) if turn[0].turn not in done)
        for before, entry in islice(to_do, TURNS_AT_A_TIME):
            family = self._ai.family().stamp
            analysis = await self._weigh(self._weigher.quickly, table, before, entry)
            await self._database.write(stored.add_analysis, job.key, before.turn, analysis, family)
        if next(to_do, None):
            return self._clock()
        await self._database.write(stored.finish_review, job.key)
        return None

    async def _refine(self, job: Job) -> int | None:
        table = await self._store.load(job.key)
        settled = await self._database.read(stored.list_settled, job.key)
        quick = (await self._analyses(job.key)).keys() - settled
        to_do = (turn for turn in _moves(table) if turn[0].turn in quick)
        for before, entry in islice(to_do, TURNS_AT_A_TIME):
            family = self._ai.family().stamp
            analysis = await self._weigh(self._weigher.refine, table, before, entry)
            await self._database.write(
                _settle, table, before.turn, entry.seat, analysis, family, self._clock()
            )
        return self._clock() if next(to_do, None) else None

    async def _weigh(
        self, ask: Callable[..., Awaitable[TurnAnalysis]], table: Table, before: Game, entry: Moved
    ) -> TurnAnalysis:
        withdrawn = before.turn in ended_game(table).withdrawn
        is_preparing = False
        try:
            return await ask(table, before, entry.seat, entry.move, withdrawn=withdrawn)
        except ServiceError as error:
            cause = error.__cause__
            is_preparing = isinstance(cause, ServiceError) and "preparing" in cause.details
            if error.code == "unavailable":
                raise
            log.error("turn not analysed", game=table.id, cause=error.message)
            return TurnAnalysis()
        finally:
            if is_preparing:
                self._awaiting_words.add(table.id)
            else:
                self._awaiting_words.discard(table.id)


def _progress(connection: Connection, game_id: str) -> tuple[dict[str, Job | None], set[int]]:
    kinds = (stored.REVIEW, stored.REFINEMENT)
    jobs = {kind: find_job(connection, kind, game_id) for kind in kinds}
    return jobs, stored.list_settled(connection, game_id)


def _moves(table: Table) -> Iterator[tuple[Game, Moved]]:
    game = ended_game(table)
    for before, entry in zip(before_each_turn(game), game.history, strict=True):
        if isinstance(entry, Moved):
            yield before, entry


def _settle(
    connection: Connection,
    table: Table,
    turn: int,
    seat: int,
    analysis: TurnAnalysis,
    family: str | None,
    now: int,
) -> None:
    """Stores a refined turn, and puts it in its player's practice if it was a miss."""
    refined = analysis if analysis.verdict else None
    is_new = stored.settle_analysis(connection, table.id, turn, refined, family)
    if is_new and (player := table.seats[seat].person):
        miss = practice.MissedTurn(player.id, table.id, turn)
        if analysis.verdict in WORTH_PRACTICE:
            practice.add_miss(connection, miss, now)
        else:
            # It may have been one before the family setting ruled out the better word.
            practice.drop_miss(connection, miss)


def ended_game(table: Table) -> Game:
    """A review or an export shows every rack."""
    if table.game is None or not table.is_over:
        raise forbidden(say("That can be had only once the game is over."))
    return table.game
