"""Finds a turn of computer play that has one clearly best answer, in an everyday word.

No choice here depends on time, so a seed gives the same puzzle on a fast machine or a busy one.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from random import Random

from ai_svc.computer import Computer, position_in
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.puzzles import mover_of, weigh
from letterhall.rules import BLANK, Game, Play, RuleSet, Word, apply, parse_options, start
from letterhall.rules.crossword import CrosswordRules

# It knows only common words and no coarse ones, so anyone can read its board.
PLAYER = Level.RELAXED
MAX_GAMES = 400
FEWEST_RANKED = 1000
EVERYDAY_RANK = 10_000
# Subtitles, which give the ranks, count many names and noises among words of two letters.
SHORT_EVERYDAY_RANK = 1100


@dataclass(frozen=True, slots=True)
class Standard:
    """What a kind of game asks of a puzzle."""

    turns: range
    lengths: range
    least_points: int
    margin: int
    """By which the answer beats every other play, or Letterpress word of its length."""


CROSSWORD = Standard(turns=range(4, 21), lengths=range(4, 10), least_points=24, margin=6)
# Its greediest word of all has ten letters or more, which nobody finds, so a length is set.
LETTERPRESS = Standard(turns=range(2, 17), lengths=range(6, 9), least_points=7, margin=1)


@dataclass(frozen=True, slots=True)
class Puzzle:
    game: Game
    answer: Play | Word


def standard_of(rules: RuleSet) -> Standard:
    return CROSSWORD if isinstance(rules, CrosswordRules) else LETTERPRESS


def make_puzzle(
    computer: Computer, rules: RuleSet, seed: str, avoided: Set[str], budget: Budget
) -> Puzzle | None:
    """None if this list yields none. A spent budget raises `TimeoutError`, and picks no other."""
    if len(computer.words.ranks) < FEWEST_RANKED:
        return None
    standard, words = standard_of(rules), computer.words
    unfit = words.offensive | words.coarse | avoided
    for number in range(MAX_GAMES):
        if budget.is_spent:
            raise TimeoutError
        rng = Random(f"{seed} {number}")
        for game in _turns(computer, rules, standard.turns, rng):
            if not unfit.isdisjoint(game.settled_words):
                break
            if answer := _answer(computer, game, standard, unfit, rng.choice(standard.lengths)):
                return Puzzle(game, answer)
    return None


def _turns(computer: Computer, rules: RuleSet, turns: range, rng: Random) -> Iterator[Game]:
    game = start(rules, parse_options(rules), [False, False], now_ms=0, rng=rng)
    if not computer.engine(rules).is_fair_deal(position_in(game)):
        return
    while game.turn < turns[-1]:
        move = computer.choose(position_in(game), PLAYER, Budget(0), rng)
        game = apply(game, mover_of(game), move, now_ms=0, words=computer.words, rng=rng)
        if game.to_move is None:
            return
        if game.turn in turns:
            yield game


def _answer(
    computer: Computer, game: Game, standard: Standard, unfit: Set[str], length: int
) -> Play | Word | None:
    seat, engine, position = mover_of(game), computer.engine(game.rules), position_in(game)
    # A blank multiplies the plays to think of by twenty.
    if BLANK in game.position.show_own(seat).get("rack", ""):
        return None
    # Most turns fail on their best play, which is far cheaper to find than the second.
    if not (plays := engine.greediest(position, 1, length)):
        return None
    outcome, points = weigh(game, best := plays[0])
    if points < standard.least_points or len(outcome.words[0]) not in standard.lengths:
        return None
    if not unfit.isdisjoint(outcome.words) or not _are_everyday(outcome.words, computer.words):
        return None
    for other in engine.greediest(position, 2, length)[1:]:
        if points - weigh(game, other)[1] < standard.margin:
            return None
    return best if _is_sound(computer, game, best) else None


def _is_sound(computer: Computer, game: Game, answer: Play | Word) -> bool:
    """A puzzle must not teach a play that spoils the rack, or a word that ends the game."""
    rng = Random(0)
    if isinstance(answer, Play):
        return answer == computer.choose(position_in(game), Level.EXPERT, Budget(0), rng)
    return not apply(game, mover_of(game), answer, now_ms=0, words=computer.words, rng=rng).result


def _are_everyday(formed: tuple[str, ...], words: EngineWords) -> bool:
    return all(
        0 < words.ranks.get(word, 0) <= (EVERYDAY_RANK if len(word) > 2 else SHORT_EVERYDAY_RANK)
        for word in formed
    )
