"""A fair start: the second player may take over the first word.

Taking it over swaps the two players' places. So the second player does so if the best reply leaves
it behind, and the best first word is the one after which the game is most nearly even.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from ai_svc.engine import Appraisal
from ai_svc.kernel._letterpress import Play as Candidate
from ai_svc.kernel._letterpress import Turn
from ai_svc.letterpress.position import Position, by_seat
from letterhall.rules import Pass, Square, TakeOver, Word

# First words are sampled from the richest to the poorest, and the even ones found by halving.
SAMPLED = 500
PROBES = 32


def even_openings(
    turn: Turn, position: Position, replys_value: Callable[[Position], float]
) -> list[Candidate]:
    """First words, the most even first. It asks for the value of up to `PROBES` best replies."""
    choices = turn.choices()
    turn.restrict_to(choices[:: 1 + len(choices) // SAMPLED])
    plays = [
        play
        for play in turn.candidates(shortlisted=SAMPLED, kept=SAMPLED)
        if 0 < len(play.cells) < len(position.neutral_letters)
    ]
    values: dict[int, float] = {}

    def probe(index: int) -> float:
        word = Word(tuple(map(Square._make, plays[index].cells)))
        values[index] = replys_value(after_opening(position, word))
        return values[index]

    crossing = bisect_left(range(len(plays)), 0.0, key=probe)
    nearby = sorted(set(range(len(plays))) - values.keys(), key=lambda index: abs(index - crossing))
    for index in nearby[: PROBES - len(values)]:
        probe(index)
    return [plays[index] for index in sorted(values, key=lambda index: abs(values[index]))]


def after_opening(position: Position, move: Word | Pass) -> Position:
    """What the second player sees, leaving aside that it may take the word over."""
    turns_left = position.turns_left and position.turns_left - 1
    next_turn = replace(
        position, order=position.order[::-1], turns_left=turns_left, fair_start=False
    )
    if isinstance(move, Pass):
        return replace(next_turn, passes=1, idle_turns=1)
    opener = position.order[0]
    tiles = position.tiles.after(opener, move, position.tiles.judge(opener, move, position.order))
    taken = tiles.captures if turns_left else by_seat(())
    return replace(next_turn, owners=tiles.owners, played=tiles.played, taken=taken)


def as_opening(
    move: Word | Pass, score: int, words: tuple[str, ...], reply: Appraisal
) -> Appraisal:
    """The opener is left with whichever side the second player does not want."""
    is_taken_over = reply.value < 0 and isinstance(move, Word)
    outlook = reply if is_taken_over else _from_the_other_side(reply)
    return replace(outlook, action=move, score=score, words=words)


def as_take_over(position: Position, reply: Appraisal) -> Appraisal:
    """The opener would then have the best `reply`."""
    score = len(position.tiles.first_word_tiles)
    return replace(_from_the_other_side(reply), action=TakeOver(), score=score, words=())


def _from_the_other_side(move: Appraisal) -> Appraisal:
    return replace(
        move,
        value=-move.value,
        win_chance=1 - move.win_chance,
        final_margin=move.final_margin and -move.final_margin,
        decided_bonus=-move.decided_bonus,
    )
