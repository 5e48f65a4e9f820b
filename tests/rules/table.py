"""A game with chosen tiles and a clock that the test winds."""

from dataclasses import replace
from random import Random

from letterhall import rules
from letterhall.rules import PlacedTile, Play, Square, Word

WORDS = frozenset(
    "AT AS TA GO TO CAT CATS SCAT DOG DOGS ACT TOGA RETAINS "  # noqa: SIM905
    "PIN NIP PINNING PINING SPINNING PINNED".split()
)


def across(start, letters):
    """Lower case is a blank, and "." steps over a tile on the board."""
    return _play(start, letters, 0, 1)


def down(start, letters):
    return _play(start, letters, 1, 0)


def cells(names):
    return Word(tuple(Square.parse(name) for name in names.split()))


def _play(start, letters, rows, columns):
    row, column = Square.parse(start)
    return Play(
        tuple(
            PlacedTile(Square(row + i * rows, column + i * columns), mark.upper(), mark.islower())
            for i, mark in enumerate(letters)
            if mark != "."
        )
    )


class Table:
    def __init__(self, rule_set, seats, options, people=None, **deal):
        self.now_ms, self.rng = 0, Random(1)
        options = rules.parse_options(rule_set, options)
        people = people or [True] * seats
        (first,) = rules.start(rule_set, options, people, now_ms=0, rng=self.rng).events
        began = replace(first.fact, deal=first.fact.deal | deal)
        self.game = rules.replay([replace(first, fact=began)])

    def act(self, seat, action, **arguments):
        self.game = rules.apply(
            self.game, seat, action, now_ms=self.now_ms, words=WORDS, rng=self.rng, **arguments
        )

    def take_turns(self, *moves):
        for move in moves:
            self.act(self.game.to_move, move)

    def wait(self, seconds):
        self.now_ms += round(seconds * 1000)
        self.game = rules.expire(self.game, self.now_ms)

    def spell(self, word):
        unused = {
            Square(row, column): letter
            for row, letters in enumerate(self.game.position.board)
            for column, letter in enumerate(letters)
        }
        chosen = []
        for letter in word:
            chosen.append(next(cell for cell in unused if unused[cell] == letter))
            del unused[chosen[-1]]
        return Word(tuple(chosen))

    def view(self, viewer=None):
        return rules.view(self.game, viewer, self.now_ms)

    @property
    def seconds_left(self):
        return [seat["clock_ms"] / 1000 for seat in self.view()["seats"]]


def crossword(*racks, bag="E" * 20, rule_set=rules.LETTERIO, people=None, bonuses=None, **options):
    """Letterio's values on a board that is plain but for `bonuses`."""
    layout = [["."] * 15 for _ in range(15)]
    for name, bonus in (bonuses or {}).items():
        row, column = Square.parse(name)
        layout[row][column] = bonus
    layout = ["".join(row) for row in layout]
    return Table(rule_set, len(racks), options, people, racks=racks, bag=bag, layout=layout)


def letterpress(rows, seats=2, **options):
    return Table(rules.LETTERPRESS, seats, options, board=rows.split())
