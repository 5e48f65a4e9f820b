"""Looks ahead from one position: by simulation, or in an open endgame by search."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

from ai_svc.crossword import master
from ai_svc.crossword.analysis import Analyst, with_words
from ai_svc.crossword.course import course_for
from ai_svc.crossword.inference import likely_leaves
from ai_svc.crossword.position import Position, to_action
from ai_svc.crossword.rule_sets import tile_counts
from ai_svc.crossword.simulation import Estimate, Simulation
from ai_svc.engine import Appraisal, BadPosition, Study
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from letterhall.rules import BLANK, Move, Play, Swap

# Equity is a poor guide to an endgame, so more moves are searched than shown.
ENDGAME_MOVES_PER_SHOWN = 3
# Listing the plays of a rack with more takes seconds, and cannot be broken off.
MAX_ENDGAME_BLANKS = 3
DRAWS_FOR_LUCK = 96


def study(
    analyst: Analyst, position: Position, count: int, budget: Budget, played: Move | None
) -> Study:
    if not position.rack:
        raise BadPosition("the game is over: the mover has no tiles")
    look_ahead = _searched if position.is_open_endgame else _simulated
    found = look_ahead(analyst, position, count, budget.share(master.SEARCH_SHARE), played)
    return replace(
        found,
        moves=[with_words(position, move) for move in found.moves],
        played=found.played and with_words(position, found.played),
    )


def luck(analyst: Analyst, position: Position, kept: str) -> float | None:
    """The equity of the rack's best move, less that of other draws to the same kept tiles."""
    if Counter(kept) - Counter(position.rack):
        raise BadPosition("`kept` must name tiles that are on the rack.")
    drawn = "".join((Counter(position.rack) - Counter(kept)).elements())
    if not drawn:
        return None
    rng, odds = Random(position.fingerprint), list(tile_counts(position.rules).elements())
    position = replace(position, bag=position.tiles_in_bag, rack_sizes=position.rival_rack_sizes)

    def another_rack() -> str:
        if position.unseen:
            return kept + "".join(rng.sample(position.unseen + drawn, len(drawn)))
        return kept + "".join(rng.choices(odds, k=len(drawn)))

    def equity(rack: str) -> float:
        return analyst.view(replace(position, rack=rack)).best(1)[0].equity

    return equity(position.rack) - fmean(equity(another_rack()) for _ in range(DRAWS_FOR_LUCK))


def _simulated(
    analyst: Analyst, position: Position, count: int, budget: Budget, played: Move | None
) -> Study:
    view, rng = analyst.view(position), Random(position.fingerprint)
    moves = course_for(position).starters(view, at_least=count)
    judged = next((move for move in moves if to_action(move) == played), None)
    outsider = None
    if played and not judged:
        outsider = judged = _in_kernel(analyst, position, played)
    leaves = likely_leaves(position, analyst.words, budget.share(master.INFERENCE_SHARE), rng)
    simulation = Simulation(position, view, rng.getrandbits(64), leaves, count, judged)
    estimates, deals, settled = simulation.run([*moves, outsider] if outsider else moves, budget)
    return Study(
        # A move from outside may form a word that is unlisted, or never to be suggested.
        [_appraisal(each) for each in estimates if each.move is not outsider][:count],
        next((_appraisal(each) for each in estimates if each.move is judged), None),
        settled=settled,
        deals=deals,
    )


def _in_kernel(analyst: Analyst, position: Position, move: Move) -> kernel.Move:
    view = analyst.view(position)
    if not isinstance(move, Play):
        return view.any_move([], move.letters if isinstance(move, Swap) else "", 0)
    return view.any_move(
        [(*tile.at, tile.letter.lower() if tile.blank else tile.letter) for tile in move.tiles],
        "".join(tile.on_rack for tile in move.tiles),
        position.scoring.judge(tuple(position.board), move.tiles).score,
    )


def _appraisal(estimate: Estimate) -> Appraisal:
    move, chance, value = estimate
    return Appraisal(
        to_action(move), move.score, value, chance, leave=move.leave, equity=move.equity
    )


def _searched(
    analyst: Analyst, position: Position, count: int, budget: Budget, played: Move | None
) -> Study:
    if max(position.rack.count(BLANK), position.unseen.count(BLANK)) > MAX_ENDGAME_BLANKS:
        raise BadPosition(f"In an endgame a rack holds at most {MAX_ENDGAME_BLANKS} blanks.")
    moves = analyst.top(position, count * ENDGAME_MOVES_PER_SHOWN, budget.share(0.7))
    chosen = next((move for move in moves if move.action == played), None)
    if played and not chosen:
        chosen = analyst.appraise(position, played, budget.share(0.5))
    line, margin = _line(analyst, position, moves[0], budget)
    exact = margin == moves[0].final_margin
    settled = exact and all(move.final_margin is not None for move in moves)
    return Study(moves[:count], chosen, line, exact=exact, settled=settled)


def _line(
    analyst: Analyst, position: Position, first: Appraisal, budget: Budget
) -> tuple[list[Appraisal], int]:
    """Each side's best move in turn, and the first mover's lead at the end."""
    line = [with_words(position, first)]
    while following := position.after_in_endgame(line[-1].action, line[-1].score):
        position = following
        line.append(with_words(position, analyst.solved(position, budget.share(0.6))))
    margin = position.lead + line[-1].score + position.settlement(line[-1].leave or "")
    return line, margin if len(line) % 2 else -margin
