"""A crossword game as the player on turn sees it, and what that player can work out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ai_svc.crossword import rule_sets
from ai_svc.crossword.strategy import strategy_for
from ai_svc.engine import BadPosition
from ai_svc.kernel import _crossword as kernel
from letterhall.positions import leave_of
from letterhall.rules import BLANK, Game, Move, Moved, Pass, PlacedTile, Play, Square, Swap
from letterhall.rules.crossword import RACK_SIZE, CrosswordPosition, CrosswordRules, Scoring, lay


@dataclass(frozen=True)
class Position:
    """The kernel checks the fields when it is first asked about them, and names any fault."""

    rules: CrosswordRules
    board: Sequence[str]
    rack: str
    scores: Sequence[int] = (0, 0)
    """Of the players still in the game: the mover's first, then in playing order."""
    bag: int | None = None
    """By default, what the unseen tiles leave once the other racks are full."""
    rack_sizes: Sequence[int] | None = None
    """Of the others. By default they share the tiles that are not in the bag."""
    passes: int = 0
    """In a row, just now."""
    wordless: int = 0
    """Turns in a row in which no word stood."""
    board_scoring: Scoring | None = None
    """By default, the rule set's first board."""
    opponent_rack: str | None = None
    """Only for the endgame of two players, when it is given rather than counted."""
    last_play: Sequence[Square] = ()
    """Where the last of the others laid tiles, if that was the turn just before this one."""

    @classmethod
    def of(cls, game: Game) -> Self:
        """What the player on turn may see of a crossword game in play."""
        table, mover = game.position, game.to_move
        if not isinstance(table, CrosswordPosition) or mover is None:
            raise BadPosition("nobody is to move in a crossword game")
        seats = sorted(game.active, key=lambda seat: seat < mover)
        tallies = [game.flow.tallies[seat] for seat in seats]
        return cls(
            table.rules,
            table.board,
            table.racks[mover],
            [table.scores[seat] for seat in seats],
            len(table.bag),
            [len(table.racks[seat]) for seat in seats[1:]],
            sum(tally.passes for tally in tallies),
            sum(tally.wordless for tally in tallies),
            table.scoring,
            last_play=_last_play(game, seats[-1]),
        )

    @property
    def fingerprint(self) -> str:
        return f"{self.board} {self.rack}"

    @property
    def has_known_odds(self) -> bool:
        return len(self.scores) == 2

    @property
    def scoring(self) -> Scoring:
        return self.board_scoring or self.rules.scoring()

    @cached_property
    def unseen(self) -> str:
        """The tiles in the bag and on other racks. Empty where they cannot be counted."""
        if self.opponent_rack is not None:
            return self.opponent_rack
        if self.rules.random_tiles:
            return ""
        laid = "".join(self.board).replace(".", "")
        seen = laid + BLANK * sum(map(str.islower, laid)) + self.rack
        counts = rule_sets.tile_counts(self.rules).items()
        left = "".join([tile * (count - seen.count(tile)) for tile, count in counts])
        # A board laid with other tiles than the rule set's can leave too few.
        return left if len(left) >= self._hidden_tiles else ""

    @cached_property
    def tiles_in_bag(self) -> int:
        if self.opponent_rack is not None:
            return 0
        if self.bag is not None:
            return self.bag
        return max(0, self._tiles_elsewhere - RACK_SIZE * self._rivals)

    @cached_property
    def rival_rack_sizes(self) -> Sequence[int]:
        if self.opponent_rack is not None:
            return (len(self.opponent_rack),)
        if self.rack_sizes is not None:
            return self.rack_sizes
        if self.tiles_in_bag:
            return (RACK_SIZE,) * self._rivals
        shares = ((self._tiles_elsewhere + seat) // self._rivals for seat in range(self._rivals))
        return tuple(min(max(share, 1), RACK_SIZE) for share in shares)

    @property
    def is_open_endgame(self) -> bool:
        """Whether two players are left with nothing hidden from the mover."""
        counted = len(self.unseen) == self._hidden_tiles
        return self._rivals == 1 and self.tiles_in_bag == 0 and counted and bool(self.rack)

    @property
    def has_one_tile_to_draw(self) -> bool:
        """Whether the hidden tiles of two players can lie in only eight ways."""
        return self._rivals == 1 and self.tiles_in_bag == 1 and len(self.unseen) == RACK_SIZE + 1

    @property
    def lead(self) -> int:
        return self.scores[0] - max(self.scores[1:])

    @property
    def wordless_turns_left(self) -> int:
        return rule_sets.stall_limits(self.rules, len(self.scores))[1] - self.wordless

    @property
    def pass_ends_game(self) -> bool:
        passes_left = rule_sets.stall_limits(self.rules, len(self.scores))[0] - self.passes
        return min(passes_left, self.wordless_turns_left) <= 1

    @property
    def wins_if_game_ends(self) -> bool:
        """Whether the mover is ahead with the racks settled, whatever the others hold."""
        worth = self.scoring.worth
        cheapest_first = "".join(sorted(self.unseen, key=worth))
        return all(
            self.scores[0] - worth(self.rack) > score - worth(cheapest_first[:size])
            for score, size in zip(self.scores[1:], self.rival_rack_sizes, strict=True)
        )

    def after_in_endgame(self, move: Move, score: int) -> Self | None:
        """What the rival then sees of an open endgame. None if the move ends the game."""
        leave = leave_of(self.rack, move)
        if isinstance(move, Play) and leave:
            after = replace(self, board=lay(tuple(self.board), move.tiles), passes=0, wordless=0)
        elif isinstance(move, Play) or self.pass_ends_game:
            return None
        else:
            after = replace(self, passes=self.passes + 1, wordless=self.wordless + 1)
        scores = self.scores[1], self.scores[0] + score
        return replace(after, rack=self.unseen, opponent_rack=leave, scores=scores, last_play=())

    def settlement(self, leave: str) -> int:
        """What the racks add to the lead, if an open endgame ends with the mover holding these."""
        worth = self.scoring.worth
        return worth(self.unseen) - worth(leave) if leave else 2 * worth(self.unseen)

    def to_kernel(self, words: kernel.Lexicon, own_words: kernel.Lexicon) -> kernel.Position:
        try:
            return kernel.Position(
                words,
                own_words,
                rule_sets.kernel_rules(self.rules, self.scoring),
                strategy_for(self.rules),
                self.board,
                self.rack,
                self.scores,
                self.rival_rack_sizes,
                self.tiles_in_bag,
                self.unseen,
                rule_sets.stall(self.rules, max(2, len(self.scores)), self.passes, self.wordless),
            )
        except ValueError as error:
            raise BadPosition(str(error)) from None
        except TypeError:
            raise BadPosition("a field is of the wrong type, or far too large") from None

    @property
    def _rivals(self) -> int:
        return len(self.scores) - 1

    @property
    def _hidden_tiles(self) -> int:
        return self.tiles_in_bag + sum(self.rival_rack_sizes)

    @property
    def _tiles_elsewhere(self) -> int:
        on_board = sum(len(row) - row.count(".") for row in map(str, self.board))
        return rule_sets.game_tiles(self.rules) - on_board - len(self.rack)


def _last_play(game: Game, seat: int) -> tuple[Square, ...]:
    match game.history[-1:]:
        case [Moved(mover, Play(tiles))] if mover == seat:
            return tuple(tile.at for tile in tiles)
    return ()


def to_action(move: kernel.Move) -> Move:
    if tiles := move.tiles:
        return Play(
            tuple(
                PlacedTile(Square(row, column), letter.upper(), letter.islower())
                for row, column, letter in tiles
            )
        )
    return Swap(move.used) if move.used else Pass()
