"""Trains the network of Letterpress's `master` by self-play: `python -m tools.train_letterpress`.

Each generation plays duels with a short search, and then fits the network to what the later
searches and the result said of each position. It is saved after every generation.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import inf, tanh
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from ai_svc.kernel._letterpress import WIN, Deal, Network
from ai_svc.letterpress import LetterpressEngine, Position, network, weights
from ai_svc.letterpress.engine import action_of
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from lexicon_svc.lists import standard_list

Array = NDArray[np.float32]
Layers = dict[str, Array]

BOARDS: dict[str | tuple[str, ...], int] = {
    "square": 88,
    ("....",) * 4: 4,
    "plus": 4,
    "large": 3,
    "huge": 1,
}
LETTERS = {"wooden": 6, "pairs": 1, "tricky": 1}
GAMES_PER_DEAL = 2
LONGEST_GAME = 70
EXPLORATION = 0.08
LAMBDA = 0.7
# A little is lost with each turn, so that the leader presses on and the other holds out.
DISCOUNT = 0.99
EPOCHS = 5
UNIT = np.float32(network.UNIT)
BATCH = 256
RATE = 0.004
DECAY = 0.01


class Lesson(NamedTuple):
    tiles: bytes
    game: list[float]
    outlook: float
    """The mover's, from -1 for a sure loss to 1."""


class Lessons(NamedTuple):
    """Those of one size of board."""

    tiles: NDArray[np.uint8]
    game: Array
    outlook: Array


def play_out(
    game: rules.Game, words: EngineWords, deal: Deal, net: Network, visits: int, rng: Random
) -> Iterator[Lesson]:
    """With no `visits` it is played by `expert`'s evaluation, which gives a new network a start."""
    turns, ahead = list[tuple[bytes, list[float], float, bool]](), None
    while game.to_move is not None and game.turn < LONGEST_GAME:
        turn = Position.of(game).turn(deal, weights.tuned("duel"))
        if turn.win():
            ahead = 1.0
            break
        if visits:
            plays = turn.search_duel(net, visits=visits, kept=8, cpu_seconds=inf, wall_seconds=inf)
        else:
            plays = turn.candidates(shortlisted=40, kept=4)
        play = plays[0]
        if game.turn == 0 and rng.random() < 0.5:
            # Whoever begins usually wins, so a poor first word makes for a closer game.
            turn.restrict_to(rng.sample(turn.choices(), min(20, turn.word_count())))
            play = turn.candidates(shortlisted=20, kept=1)[0]
        else:
            if rng.random() < (0.5 if game.turn < 2 else EXPLORATION):
                play = rng.choice([other for other in plays if other.value > -WIN / 2] or plays)
            turns.append((*turn.inputs(net), tanh(plays[0].value / 2), play is plays[0]))
        game = rules.apply(game, game.to_move, action_of(play), now_ms=0, words=words, rng=rng)
    for tiles, whole, searched, was_best in reversed(turns):
        if was_best and ahead is not None:
            searched += LAMBDA * (-DISCOUNT * ahead - searched)
        ahead = searched
        yield Lesson(tiles, whole, searched)


def self_play(
    games: int, words: EngineWords, layers: Layers, visits: int, rng: Random
) -> list[Lessons]:
    engine, by_size = LetterpressEngine(words), defaultdict[int, list[Lesson]](list)
    flat = network.flattened(listed(layers))
    while games > 0:
        board = rng.choices(list(BOARDS), list(BOARDS.values()))[0]
        given = {
            "board": board if isinstance(board, str) else list(board),
            "letters": rng.choices(list(LETTERS), list(LETTERS.values()))[0],
            "repeats": rng.choice(["subsequence", "prefix"]),
        }
        options = rules.parse_options(rules.LETTERPRESS, given)
        game = rules.start(rules.LETTERPRESS, options, [False] * 2, now_ms=0, rng=rng)
        if (deal := engine.deal(Position.of(game).board)).spells_every_letter():
            net, games = Network(deal, flat), games - GAMES_PER_DEAL
            for _ in range(GAMES_PER_DEAL):
                for lesson in play_out(game, words, deal, net, visits, rng):
                    by_size[len(lesson.tiles)].append(lesson)
    return [stacked(lessons) for lessons in by_size.values()]


def stacked(lessons: list[Lesson]) -> Lessons:
    tiles, game, outlook = zip(*lessons, strict=True)
    shape = len(lessons), -1, network.SHAPES["tile"][0]
    return Lessons(
        np.frombuffer(b"".join(tiles), np.uint8).reshape(shape),
        np.array(game, np.float32),
        np.array(outlook, np.float32),
    )


def listed(layers: Layers) -> network.Layers:
    return {name: layer.tolist() for name, layer in layers.items()}


def untrained(rng: np.random.Generator) -> Layers:
    spreads = {"tile": 0.15, "pooled": 0.03, "game": 0.2, "out": 0.2}
    return {
        name: rng.normal(0, spreads[name], shape).astype(np.float32)
        for name, shape in network.SHAPES.items()
    }


def forward(layers: Layers, tiles: NDArray[np.uint8], game: Array) -> tuple[Array, ...]:
    """What each layer takes in, and last the log-odds."""
    inputs = tiles.reshape(-1, tiles.shape[2]).astype(np.float32)
    first: Array = (inputs @ (layers["tile"] / UNIT)).reshape(*tiles.shape[:2], -1)
    np.maximum(first, 0, out=first)
    pooled = np.ones(tiles.shape[1], np.float32) @ first
    second = np.maximum(pooled @ layers["pooled"] + game @ layers["game"], 0)
    return inputs, first, pooled, second, second @ layers["out"][0]


def gradients(layers: Layers, batch: Lessons) -> tuple[Layers, float]:
    """Of the cross-entropy. With them comes the mean square of the errors in outlook."""
    inputs, first, pooled, second, log_odds = forward(layers, batch.tiles, batch.game)
    errors = np.tanh(log_odds / 2) - batch.outlook
    at_second = errors[:, None] * layers["out"] * (second > 0)
    at_first = np.greater(first, 0, out=first, casting="unsafe")
    at_first *= (at_second @ layers["pooled"].T)[:, None]
    return {
        "tile": inputs.T @ at_first.reshape(len(inputs), -1) / UNIT,
        "pooled": pooled.T @ at_second,
        "game": batch.game.T @ at_second,
        "out": errors[None] @ second,
    }, float(np.mean(errors**2))


def fit(layers: Layers, lessons: list[Lessons], epochs: int, rng: np.random.Generator) -> float:
    """Adam, slowing to a stop. Returns the mean square error over the last tenth of it."""
    batches = [
        (group, rows)
        for _ in range(epochs)
        for group in lessons
        for rows in np.array_split(rng.permutation(len(group.game)), 1 + len(group.game) // BATCH)
    ]
    means = {name: np.zeros_like(layer) for name, layer in layers.items()}
    squares, errors = {name: np.zeros_like(layer) for name, layer in layers.items()}, []
    for step, at in enumerate(rng.permutation(len(batches)), 1):
        group, rows = batches[at]
        slopes, error = gradients(layers, Lessons(*(column[rows] for column in group)))
        errors.append(error)
        rate = RATE * min(step / 100, 1 - step / len(batches))
        for name, slope in slopes.items():
            means[name] += 0.1 * (slope - means[name])
            squares[name] += max(0.005, 1 / step) * (slope**2 - squares[name])
            # The pooled layer's inputs are sums over the board, so it takes smaller steps.
            pace = rate / 5 if name == "pooled" else rate
            change = means[name] / (np.sqrt(squares[name]) + 1e-6) + DECAY * layers[name]
            layers[name] -= pace * change
    return float(np.mean(errors[-1 - len(errors) // 10 :]))


@click.command(help=__doc__)
@click.option("--generations", type=click.IntRange(1), default=6, show_default=True)
@click.option(
    "--games",
    type=click.IntRange(1),
    default=800,
    show_default=True,
    help="In the first generation. The second has twice as many, and so on.",
)
@click.option("--visits", type=click.IntRange(1), default=40, show_default=True, help="A move.")
@click.option("--seed", default=1, show_default=True)
@click.option("--out", type=Path, default=network.PATH, help="The default is the shipped file.")
def main(generations: int, games: int, visits: int, seed: int, out: Path) -> None:
    standard = standard_list()
    words = EngineWords(standard.hash, standard.as_bytes())
    rng, shuffler = Random(seed), np.random.default_rng(seed)
    layers, past = untrained(shuffler), list[list[Lessons]]()
    for generation in range(1, generations + 1):
        past.append(self_play(games * generation, words, layers, visits if past else 0, rng))
        # The oldest games were played worst.
        lessons = [group for groups in past[generation // 3 :] for group in groups]
        error = fit(layers, lessons, EPOCHS, shuffler)
        draft = out.with_suffix(".draft")
        draft.write_text(network.as_text(listed(layers)))
        draft.replace(out)
        positions = sum(len(group.game) for group in lessons)
        click.echo(f"generation {generation}: {positions} positions, mean square error {error:.4f}")


if __name__ == "__main__":
    main()
