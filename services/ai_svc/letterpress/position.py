"""A Letterpress game as the player on turn sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ai_svc.engine import BadPosition
from ai_svc.kernel._letterpress import Deal, Turn
from letterhall.rules import LETTERPRESS, Game, Rows, RuleSet
from letterhall.rules.letterpress import LetterpressPosition
from letterhall.rules.letterpress.rules import NEUTRAL, STALEMATE_ROUNDS

MAX_SEATS = LETTERPRESS.seats[-1]


@dataclass(frozen=True, slots=True)
class Position:
    board: Rows
    owners: Rows
    played: tuple[str, ...]
    order: tuple[int, ...]
    """The seats still playing, from the mover on."""
    repeats: str = "subsequence"
    passes: int = 0
    idle_turns: int = 0
    """Since a neutral tile was last taken."""
    turns_left: int | None = None
    """In a game of fixed rounds."""
    taken: tuple[int, ...] = (0,) * MAX_SEATS
    """The scores of such a game, by seat."""
    fair_start: bool = False
    """The first word, yet to be played or just played, may be taken over."""

    @classmethod
    def of(cls, game: Game) -> Self:
        """The position of the player on turn in a Letterpress game in play."""
        tiles, mover = game.position, game.to_move
        if not isinstance(tiles, LetterpressPosition) or mover is None:
            raise BadPosition("Nobody is to move in a Letterpress game.")
        order = tuple(sorted(game.active, key=lambda seat: seat < mover))
        tallies, rounds = [game.flow.tallies[seat] for seat in order], tiles.rounds
        is_first_turn = not any(tally.turns for tally in tallies)
        return cls(
            tiles.board,
            tiles.owners,
            tiles.played,
            order,
            tiles.repeats,
            passes=sum(tally.passes > 0 for tally in tallies),
            idle_turns=0 if rounds else sum(tally.idle for tally in tallies),
            turns_left=sum(rounds - tally.turns for tally in tallies) if rounds else None,
            taken=by_seat(tiles.captures if rounds else ()),
            fair_start=game.may_take_over or (game.options.fair_start and is_first_turn),
        )

    @property
    def rules(self) -> RuleSet:
        return LETTERPRESS

    @property
    def fingerprint(self) -> str:
        return f"{self.board} {self.owners}"

    @property
    def has_known_odds(self) -> bool:
        return False

    @property
    def tiles(self) -> LetterpressPosition:
        """As the rules hold them."""
        return LetterpressPosition(self.board, self.owners, self.played, self.taken, self.repeats)

    @property
    def is_fair_opening(self) -> bool:
        return self.fair_start and not self.played

    @property
    def may_take_over(self) -> bool:
        return self.fair_start and bool(self.played)

    @property
    def pass_ends_game(self) -> bool:
        """Whether everyone else has just passed."""
        return self.passes == len(self.order) - 1

    @property
    def idle_limit(self) -> int:
        return STALEMATE_ROUNDS * len(self.order)

    @property
    def turns_to_limit(self) -> int:
        """Until the last round ends, or until a stalemate would."""
        return self.turns_left or self.idle_limit - self.idle_turns

    @property
    def neutral_letters(self) -> str:
        tiles = zip("".join(self.board), "".join(self.owners), strict=True)
        return "".join(letter for letter, owner in tiles if owner == NEUTRAL)

    def neutral_among(self, cells: Sequence[tuple[int, int]]) -> int:
        return sum(self.owners[row][column] == NEUTRAL for row, column in cells)

    def turn(self, deal: Deal, weights: Sequence[float]) -> Turn:
        """This position in the kernel."""
        return Turn(
            deal,
            weights,
            owners=self.owners,
            order=self.order,
            taken=[self.taken[seat] for seat in self.order],
            played=self.played,
            prefix_rule=self.repeats == "prefix",
            passes=self.passes,
            idle_turns=self.idle_turns,
            idle_limit=self.idle_limit,
            turns_left=self.turns_left,
        )


def by_seat(scores: tuple[int, ...]) -> tuple[int, ...]:
    return scores + (0,) * (MAX_SEATS - len(scores))
