"""Reviews: asked for by anyone, worked through a few turns at a time, and stored for good."""

from itertools import islice

from game_svc.clients.ai import Ai
from game_svc.clients.lexicon import Lexicon
from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.clock import SECOND, Clock
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.job import Job
from game_svc.model.table import Table
from game_svc.review.report import review_of, turns_to_analyse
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
        self._limiter = limiter
        self._clock = clock
        self._awaiting_words: set[str] = set()
        self.kind = JobKind(stored.REVIEW, self._go_on, room=1, retry_seconds=RETRY_SECONDS)

    async def get(self, game_id: str, network: str) -> Review:
        game = ended_game(await self._store.load(game_id))
        # In this order, a review that finishes meanwhile is not asked for again.
        job = await self._database.read(find_job, stored.REVIEW, game_id)
        review = review_of(game, await self._analyses(game_id))
        if review.turns_done < review.turns_total:
            if job is None:
                self._limiter.take((limits.REVIEWS, network))
                await self._runner.schedule(Job(stored.REVIEW, game_id, self._clock()))
            if notice := self._notice(game_id, job):
                review.notice = notice
                review.notice_sentence.CopyFrom(wire.sentence_message(notice))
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

    async def _analyses(self, game_id: str) -> dict[int, TurnAnalysis]:
        return await self._database.read(stored.load_review, game_id, self._ai.family().stamp)

    def _notice(self, game_id: str, job: Job | None) -> Sentence | None:
        if not self._ai.was_up:
            return say("The computer cannot be reached. The review goes on when it is back.")
        if game_id in self._awaiting_words:
            return say("The computer is learning this game's word list. The review follows.")
        if job and job.due_at_ms and self._clock() - job.due_at_ms > SLOW_MS:
            return say("The computer is busy with other games, so this is taking a while.")
        return None

    async def _go_on(self, job: Job) -> int | None:
        table = await self._store.load(job.key)
        game = ended_game(table)
        done = await self._analyses(job.key)
        to_do = (
            (before, entry)
            for before, entry in zip(before_each_turn(game), game.history, strict=True)
            if isinstance(entry, Moved) and before.turn not in done
        )
        for before, entry in islice(to_do, TURNS_AT_A_TIME):
            family = self._ai.family().stamp
            analysis = await self._analyse(table, before, entry)
            await self._database.write(stored.add_analysis, job.key, before.turn, analysis, family)
        if next(to_do, None):
            return self._clock()
        await self._database.write(stored.finish_review, job.key)
        return None

    async def _analyse(self, table: Table, before: Game, entry: Moved) -> TurnAnalysis:
        withdrawn = before.turn in ended_game(table).withdrawn
        is_preparing = False
        try:
            return await self._ai.analyse(
                table, before, entry.seat, entry.move, withdrawn=withdrawn
            )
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


def ended_game(table: Table) -> Game:
    """A review or an export shows every rack."""
    if table.game is None or not table.is_over:
        raise forbidden(say("That can be had only once the game is over."))
    return table.game
