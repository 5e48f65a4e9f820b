"""The CPU time of a whole game's review, and the verdicts that each level earns."""

import time
from collections import Counter
from random import Random
from statistics import fmean, median

from ai_svc.analysis.review import analyse_turn, seconds_for
from ai_svc.computer import Computer, position_in
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from letterhall.levels import Level
from lexicon_svc.lists import standard_list
from lexicon_svc.usage import offensive_words, ranks

GAMES = 3
LEVELS = (Level.NORMAL, Level.EXPERT)


def play(computer, rule_set, rng):
    game = rules.start(rule_set, rules.parse_options(rule_set), [False] * 2, now_ms=0, rng=rng)
    while not game.result:
        move = computer.choose(position_in(game), LEVELS[game.to_move], Budget(0.05), rng)
        game = rules.apply(game, game.to_move, move, now_ms=0, words=computer.words, rng=rng)
    return game


def review(computer, game):
    for before, entry in zip(rules.before_each_turn(game), game.history, strict=True):
        position = position_in(before)
        budget = Budget(seconds_for(computer, position))
        yield entry.seat, analyse_turn(computer, position, entry.move, budget, withdrawn=False)


def main():
    computer = Computer(EngineWords.of(standard_list().words, ranks(), offensive_words()))
    computer.warm()
    for rule_set in rules.RULE_SETS.values():
        seconds, analyses = [], []
        for seed in range(GAMES):
            game = play(computer, rule_set, Random(seed))
            started = time.process_time()
            analyses += review(computer, game)
            seconds.append(time.process_time() - started)
        print(
            f"{rule_set.title}: median {median(seconds):.1f} s, longest {max(seconds):.1f} s "
            f"(target: 15 s), {len(analyses) / GAMES:.0f} turns a game"
        )
        for seat, level in enumerate(LEVELS):
            own = [analysis for mover, analysis in analyses if mover == seat]
            accuracy = fmean(analysis.accuracy for analysis in own)
            verdicts = Counter(analysis.verdict for analysis in own).most_common()
            print(f"  {level}: accuracy {accuracy:.0f}%,", *(f"{n} {v}" for v, n in verdicts))


if __name__ == "__main__":
    main()
