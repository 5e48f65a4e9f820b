"""Plays tried moves on from a position, with no clock and no challenges."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from game_svc.model.errors import bad_request
from letterhall.rules import Action, Game, GameOver, Move, Moved, apply, before_each_turn, preview
from letterhall.sentences import say

MAX_MOVES = 100


def moved_turns(game: Game) -> list[int]:
    return [turn for turn, entry in enumerate(game.history) if isinstance(entry, Moved)]


def before_turn(game: Game, turn: int) -> Game:
    if turn not in moved_turns(game):
        raise bad_request(say("`turn` must be a turn of this game in which a player moved."))
    before = next(islice(before_each_turn(game), turn, None))
    flow = replace(before.flow, to_move=game.history[turn].seat, clocks_ms=(), open_challenge=None)
    return replace(
        before,
        options=replace(before.options, challenge="off", clock=None, rated=False),
        events=(*before.events[:-1], replace(before.events[-1], flow=flow)),
    )


def after_moves(game: Game, moves: Sequence[Action]) -> Game:
    """Every word stands, so nothing is learnt here of the word list."""
    if len(moves) > MAX_MOVES:
        raise bad_request(say("Up to {most} moves can be tried in a row.", most=MAX_MOVES))
    for action in moves:
        seat, move = mover_of(game), as_move(action)
        words = preview(game, seat, move).words
        now = game.events[-1].at_ms
        game = apply(game, seat, move, now_ms=now, words=words, rng=Random(game.turn))
    return game


def mover_of(game: Game) -> int:
    if game.to_move is None:
        raise GameOver(say("This game is over."))
    return game.to_move


def as_move(action: Action) -> Move:
    if not isinstance(action, Move):
        raise bad_request(say("Only a word, a swap or a pass can be tried."))
    return action
