"""Tunes the Letterpress evaluation by self-play: `python -m tools.tune_letterpress duel`.

Each generation plays games with the current weights and then fits new ones by TD(lambda): a
position's chances should match those of the positions that follow it, and in the end the result.
The weights are saved after every generation, so a run can be stopped and started again.
"""

from collections import defaultdict, deque
from dataclasses import dataclass
from math import inf
from pathlib import Path
from random import Random

import click
import numpy as np
from numpy.typing import NDArray

from ai_svc.kernel._letterpress import WIN, Breadth, Play, Turn
from ai_svc.letterpress import LetterpressEngine, Position, weights
from ai_svc.letterpress.engine import action_of
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from lexicon_svc.lists import standard_list

Array = NDArray[np.float64]
Features = NDArray[np.float32]
Lesson = tuple[Features, Array]
"""Positions, and the chances that each seat should be given in them."""

UNTUNED = {
    "duel": {"owned.tile": 0.1, "owned.hardness": 0.1, "blocked.tile": 0.25},
    "crowd": {"owned.tile": 0.1, "owned.hardness": 0.1, "blocked.tile": 0.25},
    "rounds": {"taken": 0.2, "blocked.tile": 0.1},
}
BOARDS = {"square": 14, "plus": 3, "large": 2, "huge": 1}
LETTERS = {"wooden": 3, "pairs": 1, "tricky": 1}
BREADTH = Breadth(scanned=2000, shortlisted=24, kept=1)
GAMES_PER_DEAL = 3
LONGEST_GAME = 80
EXPLORATION = 0.12
LAMBDA = 0.4
RIDGE = 0.0003
REDRAWS = 6
NEWTON_STEPS = 2
GENERATIONS_REMEMBERED = 3


@dataclass
class Sample:
    """One game. Its arrays run over turns and then seats."""

    features: Features
    explored: list[bool]
    result: Array | None


def draw_table(kind: str, rng: Random) -> tuple[rules.Options, int]:
    seats = {"duel": [2], "crowd": [3, 3, 3, 4, 4, 5, 6], "rounds": [2, 2, 2, 3, 4]}[kind]
    options = {
        "board": rng.choices(list(BOARDS), list(BOARDS.values()))[0],
        "letters": rng.choices(list(LETTERS), list(LETTERS.values()))[0],
        "repeats": rng.choice(["subsequence", "prefix"]),
        "rounds": rng.randint(3, 12) if kind == "rounds" else None,
    }
    return rules.parse_options(rules.LETTERPRESS, options), rng.choice(seats)


def pick(turn: Turn, seats: int, explore: bool, rng: Random) -> Play:
    plays = turn.candidates(shortlisted=100, kept=8)
    if explore:
        sound = [play for play in [*plays, turn.greedy()] if play and play.value > -WIN / 2]
        return rng.choice(sound or plays)
    depth = 2 if seats == 2 else 1
    return turn.search(
        plays, depth=depth, own=BREADTH, replies=BREADTH, exact=1, cpu_seconds=inf, wall_seconds=inf
    )[0]


def play_out(
    game: rules.Game,
    words: EngineWords,
    engine: LetterpressEngine,
    now: weights.Weights,
    rng: Random,
) -> Sample:
    features, explored = [], []
    while game.to_move is not None and game.turn < LONGEST_GAME:
        position = Position.of(game)
        turn = position.turn(engine.deal(position.board), now)
        # The search never asks the evaluation about a position with a win on the board.
        if not (play := turn.win()):
            features.append(np.roll(np.array(turn.features(), np.float32), game.to_move, axis=0))
            explored.append(game.turn < 2 or rng.random() < EXPLORATION)
            play = pick(turn, len(position.order), explored[-1], rng)
        game = rules.apply(game, game.to_move, action_of(play), now_ms=0, words=words, rng=rng)
    winners = np.array(game.result.places) == 1 if game.result else None
    return Sample(
        np.array(features), explored, None if winners is None else winners / winners.sum()
    )


def self_play(
    kind: str, games: int, words: EngineWords, now: weights.Weights, rng: Random
) -> list[Sample]:
    engine, samples = LetterpressEngine(words), list[Sample]()
    while len(samples) < games:
        options, seats = draw_table(kind, rng)
        game = rules.start(rules.LETTERPRESS, options, [False] * seats, now_ms=0, rng=rng)
        if engine.deal(Position.of(game).board).spells_every_letter():
            played = (play_out(game, words, engine, now, rng) for _ in range(GAMES_PER_DEAL))
            samples += [sample for sample in played if sample.explored]
    return samples


def chances_of(features: Features, by: Array) -> Array:
    strengths = (features @ by.astype(np.float32)).astype(np.float64)
    odds: Array = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def returns(sample: Sample, by: Array) -> Array:
    """What each position's chances should have been. An exploring move says nothing of them."""
    chances = chances_of(sample.features, by)
    targets = chances.copy()
    ahead = chances[-1] if sample.result is None else sample.result
    for turn in reversed(range(len(chances))):
        if not sample.explored[turn]:
            targets[turn] = ahead
        ahead = LAMBDA * targets[turn] + (1 - LAMBDA) * chances[turn]
    return targets


def lessons_from(samples: list[Sample], by: Array) -> list[Lesson]:
    """One for each number of seats."""
    by_seats = defaultdict[int, list[Lesson]](list)
    for sample in samples:
        telling = np.logical_not(sample.explored)
        lesson = sample.features[telling], returns(sample, by)[telling]
        by_seats[sample.features.shape[1]].append(lesson)
    return [
        (np.concatenate([f for f, _ in games]), np.concatenate([t for _, t in games]))
        for games in by_seats.values()
    ]


def regress(lessons: list[Lesson], start: Array) -> Array:
    """Newton's method on a softmax over seats. A step that overshoots is halved."""
    ridge = RIDGE * sum(len(targets) for _, targets in lessons)

    def loss(by: Array) -> float:
        surprise = -sum((t * np.log(chances_of(f, by) + 1e-12)).sum() for f, t in lessons)
        return float(surprise + ridge * by @ by / 2)

    fitted = start
    for _ in range(NEWTON_STEPS):
        gradient, hessian = -ridge * fitted, ridge * np.eye(len(fitted))
        for features, targets in lessons:
            chances = chances_of(features, fitted).astype(np.float32)
            centred = features - np.einsum("ts,tsf->tf", chances, features)[:, None]
            flat = centred.reshape(-1, len(fitted))
            gradient += (targets - chances).astype(np.float32).ravel() @ flat
            hessian += flat.T @ (flat * chances.reshape(-1, 1))
        step, before = np.linalg.solve(hessian, gradient), loss(fitted)
        while loss(fitted + step) > before:
            step /= 2
        fitted = fitted + step
    return fitted


def fit(samples: list[Sample], start: weights.Weights) -> weights.Weights:
    """The targets depend on the weights, so they are redrawn a few times."""
    fitted = np.array(start)
    for _ in range(REDRAWS):
        fitted = regress(lessons_from(samples, fitted), fitted)
    return tuple(map(float, fitted))


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(list(UNTUNED)))
@click.option("--generations", type=click.IntRange(1), default=4, show_default=True)
@click.option("--games", type=click.IntRange(1), default=900, show_default=True, help="In each.")
@click.option("--seed", default=1, show_default=True)
@click.option("--fresh", is_flag=True, help="Start from plain tile counts, not the saved weights.")
@click.option("--out", type=Path, default=weights.PATH, help="The default is the shipped file.")
def main(kind: str, generations: int, games: int, seed: int, fresh: bool, out: Path) -> None:
    saved = weights.read(out if out.exists() else weights.PATH)
    now = weights.plain(UNTUNED[kind]) if fresh else saved[kind]
    standard = standard_list()
    words, rng = EngineWords(standard.hash, standard.as_bytes()), Random(seed)
    recent = deque[list[Sample]](maxlen=GENERATIONS_REMEMBERED)
    for generation in range(1, generations + 1):
        recent.append(self_play(kind, games, words, now, rng))
        now = fit([sample for samples in recent for sample in samples], now)
        draft = out.with_suffix(".draft")
        draft.write_text(weights.as_text(saved | {kind: now}))
        draft.replace(out)
        turns = np.mean([len(sample.explored) for sample in recent[-1]])
        click.echo(f"generation {generation}: {len(recent[-1])} games of {turns:.1f} turns")


if __name__ == "__main__":
    main()
