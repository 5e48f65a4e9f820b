"""Playing the daily puzzle. Only here is it decided who is told an answer."""

from collections.abc import Callable

from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import DAY, Clock
from game_svc.model.errors import bad_request, unauthenticated
from game_svc.model.puzzle import (
    MAX_TRIES,
    Attempt,
    Puzzle,
    State,
    day_name,
    day_named,
    puzzle_id,
    streaks,
)
from game_svc.puzzles.nearness import nearness
from game_svc.puzzles.shelf import Shelf
from game_svc.storage import puzzles as stored
from game_svc.storage.database import Conflict, Database
from game_svc.support import limits
from letterhall import wire
from letterhall.puzzles import mover_of, weigh
from letterhall.rules import Action, NotAWord, Play, Rows, Word, rule_set, view
from letterhall.sentences import say
from letterhall.v1 import puzzles_pb2 as pb
from letterhall.v1.view_pb2 import GameView

WEEK = 7


class DailyPuzzles:
    def __init__(
        self,
        shelf: Shelf,
        database: Database,
        lexicon: Lexicon,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self.shelf = shelf
        self._database = database
        self._lexicon = lexicon
        self._limiter = limiter
        self._clock = clock

    async def boards_today(self) -> list[Rows]:
        """Of every game and list. A puzzle that is not yet made has been shown to nobody."""
        return await self._database.read(stored.boards_of_day, self.shelf.today)

    async def get(
        self, request: pb.GetPuzzleRequest, player_id: str | None, network: str
    ) -> pb.Puzzle:
        rules, words = rule_set(request.rules).name, request.words or "standard"
        try:
            day = day_named(request.day) if request.day else self.shelf.today
        except ValueError:
            raise bad_request(say("`day` must be a date, such as 2026-03-14.")) from None
        return await self._shown(await self.shelf.of_day(rules, words, day, network), player_id)

    async def try_move(self, name: str, move: Action, player_id: str, network: str) -> pb.Puzzle:
        if not isinstance(move, Play | Word):
            raise bad_request(say("Make a word first."))
        self._limiter.take((limits.PUZZLE_TRIES, player_id))
        puzzle = await self.shelf.named(name, network)
        tried, answer = nearness(puzzle, move), nearness(puzzle, puzzle.answer)
        if isinstance(move, Word) and len(move.cells) != (length := len(answer["word"])):
            raise bad_request(say("The word must have {length} letters.", length=length))
        # The answer stands even if the list has since lost its word.
        if tried != answer:
            await self._check_words(puzzle, move, player_id, network)
        return await self._change(puzzle, player_id, lambda own: own.after(tried, answer["points"]))

    async def give_up(self, name: str, player_id: str, network: str) -> pb.Puzzle:
        self._limiter.take((limits.PUZZLE_TRIES, player_id))
        puzzle = await self.shelf.named(name, network)
        return await self._change(puzzle, player_id, Attempt.given_up)

    async def _check_words(
        self, puzzle: Puzzle, move: Play | Word, player_id: str, network: str
    ) -> None:
        formed = weigh(puzzle.game, move)[0].words
        with self._limiter.counting(NotAWord.code, *limits.refused_words(player_id, network)):
            valid, _ = await self._lexicon.check(puzzle.words, puzzle.words_hash, formed)
            if invalid := [word for word in dict.fromkeys(formed) if word not in valid]:
                raise NotAWord(invalid)

    async def _change(
        self, puzzle: Puzzle, player_id: str, change: Callable[[Attempt], Attempt]
    ) -> pb.Puzzle:
        now = self._clock()
        try:
            await self._database.write(
                stored.change_attempt, puzzle.id, player_id, change, puzzle.day == now // DAY, now
            )
        except Conflict:  # The player has just been deleted.
            raise unauthenticated() from None
        return await self._shown(puzzle, player_id)

    async def _shown(self, puzzle: Puzzle, player_id: str | None) -> pb.Puzzle:
        rules, (today, since_midnight) = puzzle.game.rules.name, divmod(self._clock(), DAY)
        week = {
            day: puzzle_id(rules, puzzle.words, day) for day in range(today - WEEK + 1, today + 1)
        }
        progress = stored.Progress({}, [])
        if player_id:
            wanted = [puzzle.id, *week.values()]
            progress = await self._database.read(stored.load_progress, player_id, rules, wanted)
        own = progress.attempts.get(puzzle.id, Attempt())
        streak, longest = streaks(progress.days_solved_in_time, today)
        seen, answer = _view(puzzle), nearness(puzzle, puzzle.answer)
        shown = pb.Puzzle(
            id=puzzle.id,
            rules=rules,
            words=puzzle.words,
            day=day_name(puzzle.day),
            board=seen.board,
            rack=seen.rack or None,
            owners=seen.owners,
            view=seen,
            target=answer["points"],
            length=len(answer["word"]),
            max_tries=MAX_TRIES,
            state=own.state,
            tries=[pb.PuzzleTry(**tried) for tried in own.tries],
            streak=streak,
            longest_streak=longest,
            week=[
                pb.PuzzleDay(day=day_name(day), state=progress.attempts.get(name, Attempt()).state)
                for day, name in week.items()
            ],
            next_in_ms=DAY - since_midnight,
        )
        if own.state is not State.OPEN:
            shown.answer.CopyFrom(pb.PuzzleTry(**answer))
            shown.crowd.CopyFrom(await self._crowd(puzzle))
        return shown

    async def _crowd(self, puzzle: Puzzle) -> pb.PuzzleCrowd:
        counts = await self._database.read(stored.count_results, puzzle.id)
        return pb.PuzzleCrowd(
            solved_in=[counts.get((State.SOLVED, used + 1), 0) for used in range(MAX_TRIES)],
            failed=sum(count for (state, _), count in counts.items() if state is State.FAILED),
        )


def _view(puzzle: Puzzle) -> GameView:
    seat = mover_of(puzzle.game)
    seen = wire.view_message(view(puzzle.game, seat, 0) | {"your_seats": [seat]})
    seen.options.words = puzzle.words
    for number, each in enumerate(seen.seats):
        each.kind = "person" if number == seat else "computer"
    return seen
