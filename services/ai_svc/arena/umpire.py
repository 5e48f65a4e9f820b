"""Plays a match's games one at a time, with the Python rules as referee."""

import time
from random import Random

from ai_svc.arena.match import ArenaError, Contestant, Match, Scoresheet
from ai_svc.arena.outside import OutsideEngine
from ai_svc.arena.transcript import transcript
from ai_svc.computer import Computer, line_of, position_in
from ai_svc.engine.budget import Budget
from letterhall import rules
from letterhall.rules import Action, Game, Moved, TakeOver

MAX_REDEALS = 1000
# An outside engine is judged on its play, not its punctuality, but a hung one must be noticed.
PATIENCE_SECONDS = 600
PATIENCE_IN_TURNS = 20


class Umpire:
    def __init__(self, match: Match, computer: Computer) -> None:
        self._match = match
        self._computer = computer
        self._engines: dict[Contestant, OutsideEngine] = {}

    def close(self) -> None:
        while self._engines:
            self._engines.popitem()[1].close()

    def play(self, number: int) -> Scoresheet:
        match, seating = self._match, self._match.seating(number)
        tiles = Random(f"{match.seed} tiles {match.set_of(number)}")
        luck = Random(f"{match.seed} luck {number}")
        game = self._deal(tiles)
        self._computer.engine(match.rules).warm()
        seconds, steps = [0.0] * len(seating), [game]
        while (seat := game.to_move) is not None:
            player = seating[seat]
            clock = time.monotonic if player.command else time.thread_time
            started = clock()
            action = self._ask(player, game, luck)
            seconds[seat] += clock() - started
            try:
                game = rules.apply(
                    game, seat, action, now_ms=0, words=self._computer.words, rng=tiles
                )
            except rules.Refusal as refusal:
                where = f"In game {number + 1}, turn {game.turn + 1}"
                raise ArenaError(f"{where}, {player.name} broke a rule: {refusal}") from refusal
            steps.append(game)

        assert game.result
        points = [0] * len(seating)
        for turn in game.history:
            if isinstance(turn, Moved) and isinstance(turn.move, TakeOver):
                points = [0, turn.outcome.score]
            elif isinstance(turn, Moved):
                points[turn.seat] += turn.outcome.score
        return Scoresheet(
            number,
            game.result.ending,
            # A game is abandoned, and has no places, only if someone resigns before it begins.
            list(game.result.places or (1 + (n not in game.active) for n in range(len(seating)))),
            list(game.result.scores),
            points,
            [tally.turns for tally in game.flow.tallies],
            [round(spent, 4) for spent in seconds],
            transcript(steps, [player.name for player in seating]),
        )

    def _deal(self, rng: Random) -> Game:
        match = self._match
        for _ in range(MAX_REDEALS):
            people = [False] * len(match.players)
            game = rules.start(match.rules, match.options, people, now_ms=0, rng=rng)
            if self._computer.engine(match.rules).is_fair_deal(position_in(game)):
                return game
        raise ArenaError(
            "The word list is too small to give a board on which every tile has a use."
        )

    def _ask(self, player: Contestant, game: Game, rng: Random) -> Action:
        ms = self._match.ms
        if not player.command:
            return self._computer.choose(position_in(game), player.level, Budget(ms / 1000), rng)
        if player not in self._engines:
            self._engines[player] = OutsideEngine(player.command)
        question = {"ask": "move", "level": player.level, "ms": ms, "seed": rng.getrandbits(32)}
        line = line_of(rules.view(game, game.to_move, 0), self._computer.rule_sets) | question
        return self._engines[player].ask(line, PATIENCE_SECONDS + PATIENCE_IN_TURNS * ms / 1000)
