"""Letterpress: the CPU time of a move on each board, and the outside cases of wins and traps."""

import time
from random import Random
from statistics import fmean

from ai_svc.engine.budget import Budget
from ai_svc.letterpress import LetterpressEngine, Position
from ai_svc.letterpress.lines import position_of
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from letterhall.levels import Level
from letterhall.rules.letterpress import SHAPES
from lexicon_svc.lists import standard_list
from lexicon_svc.usage import ranks
from tests.ai_svc.letterpress import oracle
from tests.support.cases import ABSENT, CASES, case_lines

BOTH = (0, 1)
THINK_SECONDS = 0.2
GAMES = 10
QUICK_LEVELS = (Level.RELAXED, Level.NORMAL, Level.EXPERT)


def timed(function, *arguments):
    started = time.thread_time()
    return function(*arguments), 1000 * (time.thread_time() - started)


def time_moves(words):
    engine, rng = LetterpressEngine(words), Random(1)
    engine.warm()
    for shape in SHAPES:
        options = rules.parse_options(rules.LETTERPRESS, {"board": shape})
        spent = {name: [] for name in ("a new board", *QUICK_LEVELS)}
        for _ in range(GAMES):
            game = rules.start(rules.LETTERPRESS, options, [False] * 2, now_ms=0, rng=rng)
            spent["a new board"].append(timed(engine.deal, game.position.board)[1])
            while not game.result:
                for level in QUICK_LEVELS:
                    budget = Budget(THINK_SECONDS)
                    move, ms = timed(engine.choose, Position.of(game), level, budget, rng)
                    spent[level].append(ms)
                game = rules.apply(game, game.to_move, move, now_ms=0, words=words, rng=rng)
        print(f"{shape}:", ", ".join(f"{name} {fmean(ms):.1f} ms" for name, ms in spent.items()))


def answer_cases(words):
    engine, cases = LetterpressEngine(EngineWords.of(words)), case_lines("letterpress.jsonl")

    def after(case, level):
        position = position_of(case)
        move = engine.choose(position, level, Budget(THINK_SECONDS), Random(0))
        return oracle.after(oracle.referee_of(position), case["seat"], move, BOTH)

    for level in (Level.EXPERT, Level.MASTER):
        taken = [oracle.is_won(after(c, level), c["seat"], BOTH) for c in cases if c["wins_now"]]
        avoided = [
            not oracle.is_lost(after(c, level), 1 - c["seat"], BOTH, words)
            for c in cases
            if c["trap"]
        ]
        print(
            f"{level}: took {sum(taken)} of {len(taken)} wins, "
            f"avoided {sum(avoided)} of {len(avoided)} traps"
        )


def main():
    time_moves(EngineWords(standard_list().hash, standard_list().as_bytes(), ranks()))
    if CASES.exists():
        answer_cases((CASES / "words.txt").read_text().upper().split())
    else:
        print(f"No wins or traps were tried: {ABSENT}.")


if __name__ == "__main__":
    main()
