"""Letterpress moves at each level, and the values of moves for hints and review."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from random import Random
from typing import Self

from ai_svc.engine import Appraisal, BadPosition, Study
from ai_svc.engine.budget import Budget
from ai_svc.kernel import alphabet_forms
from ai_svc.kernel._letterpress import Deal, Dictionary, Turn
from ai_svc.kernel._letterpress import Play as Candidate
from ai_svc.letterpress import fair_start, lines, search, weights
from ai_svc.letterpress.amateurs import (
    AMATEURS,
    HABITS,
    Amateur,
    Habit,
    fair_length,
    familiar_words,
)
from ai_svc.letterpress.grabs import greediest
from ai_svc.letterpress.position import Position
from ai_svc.words.word_list import EngineWords
from letterhall.levels import EXPERT_STEP, MASTER_STEP, Level
from letterhall.positions import letterpress_line
from letterhall.rules import Game, Json, Move, Outcome, Pass, Refusal, Rows, Square, TakeOver, Word
from letterhall.rules.letterpress import LetterpressRules

# A large board spells most of the list, which takes megabytes.
DEALS_KEPT = 16
# About what one more tile adds to the log-odds of winning in the middle of a game.
LOG_ODDS_OF_A_TILE = 0.25
SURE_LEAD = 24.0
REFINING_SECONDS = 0.5
OPENINGS_SEARCHED = 6


class LetterpressEngine:
    """A score is the tiles taken, and a value the mover's prospects as a lead of -24 to 24.

    A known win or loss lies beyond that, by its margin.
    """

    review_seconds = 0.25
    blunder_cost = 8.0
    margins_count = False

    def __init__(self, words: EngineWords) -> None:
        self._words = words
        self._dictionary = cache(self._build_dictionary)
        self._deal = lru_cache(DEALS_KEPT)(self._build_deal)

    @staticmethod
    def read(line: Json, rules: LetterpressRules) -> Position:
        return lines.position_of(line, rules.alphabet)

    @staticmethod
    def line_of(view: Json) -> Json:
        return letterpress_line(view)

    @staticmethod
    def position_in(game: Game) -> Position:
        return Position.of(game)

    def warm(self) -> None:
        for amateur in (None, *AMATEURS):
            self._dictionary(amateur)

    def avoiding(self, words: EngineWords) -> Self:
        return type(self)(words)

    def deal(self, board: Rows) -> Deal:
        return self._deal(board, None)

    def is_fair_deal(self, position: Position) -> bool:
        return self.deal(position.board).spells_every_letter()

    def choose(self, position: Position, level: Level, budget: Budget, rng: Random) -> Move:
        if level not in tuple(Level):
            raise NotImplementedError(f"The Letterpress engine has no level {level}.")
        if level.step is None:
            return self._greedy_move(position)
        if habit := HABITS.get(level.step):
            return self._amateurs_move(habit, position, budget, rng)
        return self._strong_move(position, level.step, budget)

    def greediest(self, position: Position, count: int, length: int) -> list[Word]:
        return greediest(self._turn(position), position, count, length, self._words.offensive)

    def count(self, position: Position) -> dict[str, int]:
        turn = self._turn(position)
        return {"words": turn.word_count(), "best_lead": turn.best_lead()}

    def endgame(
        self, position: Position, opponent_rack: str | None, budget: Budget
    ) -> tuple[Move, int, bool]:
        raise BadPosition("Only crosswords have an `endgame`.")

    def hints(self, position: Position, count: int, budget: Budget) -> list[Appraisal]:
        return list(self._study(position, count, budget, None, search.ANALYSIS_DEPTH).moves)

    def rate(
        self, position: Position, played: Move, count: int, budget: Budget
    ) -> tuple[list[Appraisal], Appraisal]:
        found = self._study(position, count, budget, played, search.ANALYSIS_DEPTH)
        assert found.played
        return list(found.moves), found.played

    def study(self, position: Position, count: int, budget: Budget, played: Move | None) -> Study:
        if not (position.turns_left or position.neutral_letters):
            raise BadPosition("The game is over: no tile is neutral.")
        return self._study(position, count, budget, played, search.STUDY_DEPTH)

    @staticmethod
    def with_rival_rack(position: Position, rack: str) -> Position:
        raise BadPosition("Only crosswords have an `opponent_rack`.")

    def seconds_to_refine(self, position: Position) -> float:
        return REFINING_SECONDS

    def luck(self, position: Position, kept: str) -> float | None:
        return None

    def _greedy_move(self, position: Position) -> Move:
        turn = self._turn(position)
        if position.may_take_over and len(position.played[0]) > turn.best_lead():
            return TakeOver()
        return action_of(turn.greedy())

    def _amateurs_move(self, habit: Habit, position: Position, budget: Budget, rng: Random) -> Move:
        amateur = habit.this_turn(rng)
        if amateur is None:
            best = self._strong_move(position, EXPERT_STEP, budget)
            if best != Pass() and self._words.coarse.isdisjoint(_outcome(best, position).words):
                return best
            amateur = habit.usually
        deal, whole = self._deal(position.board, amateur), partial(self.deal, position.board)
        play = amateur.play(deal, whole, position, self._words, rng)
        if position.may_take_over and len(position.played[0]) > fair_length(position, play):
            return TakeOver()
        if position.is_fair_opening and play:
            play = amateur.modest_opening(deal, position, play, self._words, rng)
        return action_of(play)

    def _strong_move(self, position: Position, step: int, budget: Budget) -> Move:
        if position.is_fair_opening and (evenest := self._openings(position, budget)):
            if step == MASTER_STEP:
                return self._masters_opening(position, evenest[:OPENINGS_SEARCHED], budget)
            return action_of(evenest[0])
        play = self._best_play(position, step, budget)
        return TakeOver() if position.may_take_over and play.value < 0 else action_of(play)

    def _best_play(self, position: Position, step: int, budget: Budget) -> Candidate:
        turn = self._turn(position)
        think = search.master_play if step == MASTER_STEP else search.expert_play
        return turn.win() or think(turn, position, budget)

    def _openings(self, position: Position, budget: Budget) -> list[Candidate]:
        """The most even first. None if a word wins outright, which cannot be taken over."""

        def replys_value(after: Position) -> float:
            return self._best_play(after, EXPERT_STEP, budget).value

        turn = self._turn(position)
        return [] if turn.win() else fair_start.even_openings(turn, position, replys_value)

    def _masters_opening(self, position: Position, plays: list[Candidate], budget: Budget) -> Move:
        """The one that a search finds most even."""
        edges = {}
        for number, move in enumerate(map(action_of, plays)):
            offered = replace(fair_start.after_opening(position, move), fair_start=True)
            share = budget.share(1 / (len(plays) - number))
            edges[move] = abs(self._best_play(offered, MASTER_STEP, share).value)
        return min(edges, key=edges.__getitem__)

    def _study(
        self, position: Position, count: int, budget: Budget, played: Move | None, deepest: int
    ) -> Study:
        if played:
            _outcome(played, position)
        if position.is_fair_opening and (
            found := self._study_opening(position, count, budget, played, deepest)
        ):
            return found
        turn, play = self._turn(position), None
        if isinstance(played, Word | Pass):
            play = turn.play_at(played.cells if isinstance(played, Word) else ())
        plays, valued, is_finished = search.analyse(turn, position, count, budget, play, deepest)
        moves = [_rated(best, position) for best in plays]
        chosen = _rated(valued, position) if valued else None
        if position.may_take_over:
            taking = fair_start.as_take_over(position, moves[0])
            moves = _best_of([*moves, taking], count)
            chosen = taking if played == TakeOver() else chosen
        return Study(moves, chosen, settled=is_finished)

    def _study_opening(
        self, position: Position, count: int, budget: Budget, played: Move | None, deepest: int
    ) -> Study | None:
        """Each first word is valued by the reply to it. None if the game ends before any reply."""
        fills_board = played and _outcome(played, position).score == len(position.neutral_letters)
        if fills_board or not (evenest := self._openings(position, budget)):
            return None
        own = [played] if isinstance(played, Word | Pass) else []
        # Of two ways to spell a word, the more even stays.
        distinct = {play.word: action_of(play) for play in reversed(evenest[:count])}
        tried = list(dict.fromkeys([*own, *distinct.values()]))
        rated, is_settled = {}, True
        for number, move in enumerate(tried):
            after, share = fair_start.after_opening(position, move), 1 / (len(tried) - number)
            reply = self._study(after, 1, budget.share(share), None, deepest)
            outcome = _outcome(move, position)
            rated[move] = fair_start.as_opening(move, outcome.score, outcome.words, reply.moves[0])
            is_settled &= reply.settled
        moves = _best_of([rated[move] for move in distinct.values()], count)
        return Study(moves, rated[own[0]] if own else None, settled=is_settled)

    def _turn(self, position: Position) -> Turn:
        return position.turn(self.deal(position.board), weights.tuned(weights.kind_of(position)))

    @cached_property
    def _familiar_words(self) -> Mapping[str, int]:
        return familiar_words(self._words)

    def _build_dictionary(self, amateur: Amateur | None) -> Dictionary:
        text = self._words.text
        if amateur:
            known = amateur.known_words(self._familiar_words, self._words.coarse)
            text = "".join(f"{word}\n" for word in known).encode()
        return Dictionary(
            text, list(self._words.offensive), alphabet_forms(self._words.alphabet.letters)
        )

    def _build_deal(self, board: Rows, amateur: Amateur | None) -> Deal:
        return Deal(self._dictionary(amateur), board)


def action_of(play: Candidate | None) -> Word | Pass:
    return Word(tuple(map(Square._make, play.cells))) if play and play.word else Pass()


def _outcome(move: Move, position: Position) -> Outcome:
    if isinstance(move, TakeOver) and not position.may_take_over:
        raise BadPosition("There is no first word to take over.")
    if isinstance(move, Pass | TakeOver):
        return Outcome()
    try:
        return position.tiles.judge(position.order[0], move, position.order)
    except Refusal as refusal:
        raise BadPosition(refusal.message) from refusal


def _best_of(moves: list[Appraisal], count: int) -> list[Appraisal]:
    return sorted(moves, key=lambda move: -move.value)[:count]


def _rated(play: Candidate, position: Position) -> Appraisal:
    action, margin, bonus = action_of(play), None, 0.0
    if standing := search.final_standing(play):
        margin, rivals_ahead = standing
        bonus = SURE_LEAD if margin > 0 else -SURE_LEAD * rivals_ahead
        value = margin + bonus
    else:
        # Near 0 it is in proportion to the log-odds. It nears a sure lead, but never reaches it.
        value = SURE_LEAD * play.value / math.hypot(play.value, SURE_LEAD * LOG_ODDS_OF_A_TILE)
    return Appraisal(
        action,
        _outcome(action, position).score,
        value,
        (1 + math.tanh(play.value / 2)) / 2,
        (play.word,) if play.word else (),
        final_margin=margin,
        decided_bonus=bonus,
    )
