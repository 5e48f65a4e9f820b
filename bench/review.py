"""The CPU time of a whole game's review, and the accuracy that each level earns in it.

    python -m bench.review [ROUNDS] [RULES...]

In a round of a game each level meets the one below it, and the best meets the worst. A review is
its quick figures and then its refined ones, as in the hall.
"""

import sys
import time
from collections import defaultdict
from random import Random
from statistics import median

from ai_svc.analysis.review import analyse_turn, seconds_for
from ai_svc.analysis.study import analyse, seconds_to_refine
from ai_svc.arena.estimates import mean
from ai_svc.computer import Computer, position_in
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from letterhall.levels import Level
from letterhall.positions import kept_tiles
from lexicon_svc.lists import standard_list
from lexicon_svc.usage import offensive_words, ranks

LEVELS = (Level.RELAXED, Level.NORMAL, Level.EXPERT, Level.MASTER)
MASTER_SECONDS = 0.5


def play(computer, rule_set, levels, rng):
    game = rules.start(rule_set, rules.parse_options(rule_set), [False] * 2, now_ms=0, rng=rng)
    while not game.result:
        move = computer.choose(position_in(game), levels[game.to_move], Budget(MASTER_SECONDS), rng)
        game = rules.apply(game, game.to_move, move, now_ms=0, words=computer.words, rng=rng)
    return game


def review(computer, game):
    for before, entry in zip(rules.before_each_turn(game), game.history, strict=True):
        position, kept = position_in(before), kept_tiles(before, entry.seat)
        budget = Budget(seconds_for(computer, position))
        analyse_turn(computer, position, entry.move, budget, withdrawn=False)
        budget = Budget(seconds_to_refine(computer, position))
        yield entry.seat, analyse(computer, position, budget, played=entry.move, kept=kept).turn


def wrongly_best(computer, game, turns):
    """For each known loss that is called best: whether `master`, given longer, escapes it."""
    for before, (_, turn) in zip(rules.before_each_turn(game), turns, strict=True):
        if turn.verdict == "best" and turn.played.final_margin < 0:
            position = position_in(before)
            move = computer.choose(position, Level.MASTER, Budget(1), Random(0))
            other = analyse(computer, position, Budget(1), played=move).turn.played
            yield other.value > turn.played.value and other.final_margin >= 0 < other.win_chance


def measure(computer, rule_set, rounds):
    seconds, accuracies, lucks, wrong = [], defaultdict(list), [], []
    for seed in range(rounds * len(LEVELS)):
        levels = [LEVELS[(seed + seat) % len(LEVELS)] for seat in range(2)]
        game = play(computer, rule_set, levels, Random(seed))
        started = time.process_time()
        turns = list(review(computer, game))
        seconds.append(time.process_time() - started)
        for seat, turn in turns:
            accuracies[levels[seat]].append((turn.accuracy, 1))
            lucks += [(turn.luck, 1)] * turn.HasField("luck")
        wrong += wrongly_best(computer, game, turns)
    print(
        f"{rule_set.title}, {len(seconds)} games: median {median(seconds):.1f} s, "
        f"longest {max(seconds):.1f} s (target: 20 s); "
        f"{sum(wrong)} of {len(wrong)} losing best moves could be escaped"
    )
    for level in LEVELS:
        print("  {}: accuracy {:.1f}% ({:.1f} to {:.1f})".format(level, *mean(accuracies[level])))
    if lucks:
        print("  luck a draw: {:+.1f} ({:+.1f} to {:+.1f})".format(*mean(lucks)))
    in_order = sorted(LEVELS, key=lambda level: mean(accuracies[level]).value) == list(LEVELS)
    print(f"  the levels are {'in' if in_order else 'OUT OF'} their true order", flush=True)


def main():
    computer = Computer(EngineWords.of(standard_list().words, ranks(), offensive_words()))
    computer.warm()
    for name in sys.argv[2:] or rules.RULE_SETS:
        measure(computer, rules.rule_set(name), int(sys.argv[1]) if sys.argv[1:] else 1)


if __name__ == "__main__":
    main()
