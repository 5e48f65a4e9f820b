"""The crossword game, of which Letterio, Literati and Classic are three values."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from letterhall.rules.actions import BLANK, Json, Play, Swap, Word, letters_named
from letterhall.rules.alphabets import ENGLISH, Alphabet
from letterhall.rules.crossword.board import EMPTY, EMPTY_BOARD, RACK_SIZE, SIZE, Scoring, lay
from letterhall.rules.options import Options, one_of
from letterhall.rules.refusals import BadRequest, SwapNotAllowed, TilesNotHeld
from letterhall.rules.ruleset import Outcome, Tally
from letterhall.rules.squares import Rows
from letterhall.rules.tile_sets import TileSet, kept_in_deal
from letterhall.sentences import any_of, say


class PublishedSet(NamedTuple):
    tiles: Mapping[str, int]
    values: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class CrosswordRules:
    """The defaults swap and end as Letterio does."""

    name: str
    title: str
    # By name, the default first.
    layouts: Mapping[str, Rows]
    values: Mapping[str, int]
    bingo: int
    # How many of each tile the bag holds, "?" included; with `random_tiles`, their weights.
    tiles: Mapping[str, int]
    seats: range = range(2, 5)
    # If set, a game has this many tiles: a blank for each first rack, and the rest drawn at random.
    random_tiles: int | None = None
    # The fewest tiles that the bag must hold for a swap, besides holding as many as are swapped.
    swap_reserve: int = RACK_SIZE
    # Passes in a row that end the game: in all, or with `passes_each` by every player.
    passes_to_end: int = 3
    passes_each: bool = False
    alphabet: Alphabet = ENGLISH
    tile_set: TileSet | None = None
    # If set, this many turns in a row in which no word stands end the game.
    scoreless_to_end: int | None = None
    # Of two players, whoever goes out gains twice the other's rack, and the other loses nothing.
    doubles_going_out: bool = False
    # By language: the game's own tiles, which it takes in place of a word list's.
    published_sets: Mapping[str, PublishedSet] = field(default_factory=dict, repr=False)

    def with_tiles(self, tiles: TileSet) -> "CrosswordRules":
        """Short of a published set, random tiles take Literati's values, and others Letterio's."""
        values = tiles.literati_values if self.random_tiles else tiles.letterio_values
        bag, values = self.published_set(tiles) or (tiles.bag, values)
        rules = replace(self, alphabet=tiles.alphabet, values=values, tiles=bag)
        return self if rules == self else replace(rules, tile_set=tiles)

    def published_set(self, tiles: TileSet) -> PublishedSet | None:
        return self.published_sets.get("en" if tiles.alphabet == ENGLISH else tiles.language)

    def scoring(self, layout: object = None) -> Scoring:
        """How plays score on the named layout, or on the default one."""
        rows = (
            self.layouts[layout] if isinstance(layout, str) else next(iter(self.layouts.values()))
        )
        return Scoring(rows, self.values, self.bingo)

    def own_options(self, given: Mapping[str, object]) -> Json:
        return {"board": one_of(given, "board", self.layouts)}

    def deal(self, options: Options, seats: int, rng: Random) -> Json:
        if self.random_tiles:
            weights = list(self.tiles.values())
            bag, given = rng.choices(list(self.tiles), weights, k=self.random_tiles - seats), BLANK
        else:
            bag, given = list(Counter(self.tiles).elements()), ""
            rng.shuffle(bag)
        racks = [
            given + "".join(bag.pop() for _ in range(RACK_SIZE - len(given))) for _ in range(seats)
        ]
        return _scoring_to_json(self.scoring(options.board)) | {
            "racks": racks,
            "bag": "".join(sorted(bag)),
            **kept_in_deal(self.tile_set),
        }

    def position(self, options: Options, deal: Json) -> "CrosswordPosition":
        scoring = Scoring(tuple(deal["layout"]), deal["values"], deal["bingo"])
        racks = tuple(deal["racks"])
        return CrosswordPosition(self, scoring, EMPTY_BOARD, racks, deal["bag"], (0,) * len(racks))

    def show_table(self, options: Options) -> Json:
        bag = self.random_tiles or sum(self.tiles.values())
        return _public_fields(self, self.scoring(options.board), EMPTY_BOARD, bag)


@dataclass(frozen=True, slots=True)
class CrosswordPosition:
    rules: CrosswordRules
    scoring: Scoring
    board: Rows
    racks: tuple[str, ...]
    # Sorted. The bag has no order to give away: each draw is made at random when it is due.
    bag: str
    scores: tuple[int, ...]

    @property
    def ground_covered(self) -> int:
        return SIZE * SIZE - "".join(self.board).count(EMPTY)

    @property
    def letters_to_spell(self) -> str:
        return ""

    @property
    def swap_limit(self) -> int:
        return min(RACK_SIZE, len(self.bag)) if len(self.bag) >= self.rules.swap_reserve else 0

    def judge(self, seat: int, move: Play | Word | Swap, active: Sequence[int]) -> Outcome:
        if isinstance(move, Word):
            raise BadRequest(
                say("In {title} a word is laid with the action `play`.", title=self.rules.title)
            )
        if foreign := letters_named(move).strip(self.rules.alphabet.letters):
            raise BadRequest(say("This game's alphabet has no {letter}.", letter=foreign[0]))
        if isinstance(move, Swap):
            self._check_swap(len(move.letters))
        if missing := Counter(_given_up(move)) - Counter(self.racks[seat]):
            raise TilesNotHeld(_not_held(self.racks[seat], list(missing)))
        return self.scoring.judge(self.board, move.tiles) if isinstance(move, Play) else Outcome()

    def draw(self, move: Play | Word | Swap, rng: Random) -> str:
        return "".join(rng.sample(self.bag, min(len(_given_up(move)), len(self.bag))))

    def after(self, seat: int, move: Play | Word | Swap, outcome: Outcome) -> "CrosswordPosition":
        racks, scores, board = list(self.racks), list(self.scores), self.board
        racks[seat] = _without(racks[seat], _given_up(move)) + outcome.drawn
        scores[seat] += outcome.score
        bag = _without(self.bag, outcome.drawn)
        if isinstance(move, Play):
            board = lay(board, move.tiles)
        else:
            bag = "".join(sorted(bag + _given_up(move)))
        return replace(self, board=board, racks=tuple(racks), bag=bag, scores=tuple(scores))

    def credited(self, seat: int, points: int) -> "CrosswordPosition":
        scores = list(self.scores)
        scores[seat] += points
        return replace(self, scores=tuple(scores))

    def ending(self, tallies: Sequence[Tally], active: Sequence[int]) -> str | None:
        if not all(self.racks):
            return "went_out"
        scoreless = self.rules.scoreless_to_end
        if scoreless and sum(tally.wordless for tally in tallies) >= scoreless:
            return "scoreless"
        if self.rules.passes_each:
            passes = min(tallies[seat].passes for seat in active)
        else:
            passes = sum(tally.passes for tally in tallies)
        return "passes" if passes >= self.rules.passes_to_end else None

    def adjustments(self, active: Sequence[int]) -> tuple[int, ...]:
        held = {seat: self.scoring.worth(self.racks[seat]) for seat in active}
        if self.rules.doubles_going_out and len(self.racks) == 2 and not all(self.racks):
            return tuple(0 if rack else 2 * sum(held.values()) for rack in self.racks)
        return tuple(
            0 if seat not in held else -held[seat] if rack else sum(held.values())
            for seat, rack in enumerate(self.racks)
        )

    def show(self, tallies: Sequence[Tally], active: Sequence[int]) -> Json:
        return _public_fields(self.rules, self.scoring, self.board, len(self.bag)) | {
            "rack": None,
            "swap_limit": self.swap_limit,
        }

    def show_own(self, seat: int) -> Json:
        return {"rack": self.racks[seat]}

    def show_seat(self, seat: int, *, over: bool) -> Json:
        rack = self.racks[seat]
        return {"tiles_held": len(rack), "rack": rack} if over else {"tiles_held": len(rack)}

    def _check_swap(self, count: int) -> None:
        if not 0 < count <= RACK_SIZE:
            raise SwapNotAllowed(say("Choose 1 to {rack_size} tiles to swap.", rack_size=RACK_SIZE))
        if not self.bag:
            raise SwapNotAllowed(say("The bag is empty, so you cannot swap."))
        if count > self.swap_limit:
            needed = max(count, self.rules.swap_reserve)
            raise SwapNotAllowed(
                say(
                    "That swap needs {needed} tiles in the bag, and it holds {held}.",
                    needed=needed,
                    held=len(self.bag),
                )
            )


def _scoring_to_json(scoring: Scoring) -> Json:
    return {"layout": list(scoring.layout), "values": dict(scoring.values), "bingo": scoring.bingo}


def _public_fields(rules: CrosswordRules, scoring: Scoring, board: Rows, bag: int) -> Json:
    return _scoring_to_json(scoring) | {
        "board": list(board),
        "bag": bag,
        "tile_counts": {} if rules.random_tiles else dict(rules.tiles),
    }


def _given_up(move: Play | Word | Swap) -> str:
    if isinstance(move, Play):
        return "".join(tile.on_rack for tile in move.tiles)
    return move.letters if isinstance(move, Swap) else ""


def _without(tiles: str, removed: str) -> str:
    for tile in removed:
        tiles = tiles.replace(tile, "", 1)
    return tiles


def _not_held(rack: str, missing: Sequence[str]) -> str:
    def name(tile: str) -> str:
        if tile == BLANK:
            return say("further blank") if tile in rack else say("blank")
        return say("further {letter}", letter=tile) if tile in rack else tile

    return say("Your rack has no {tiles}.", tiles=any_of([name(tile) for tile in missing]))
