"""What moves are worth and who is winning, for reviews and hints."""

from dataclasses import dataclass, replace

from ai_svc.crossword.position import Position, to_action
from ai_svc.crossword.strategy import strategy_for
from ai_svc.engine import Appraisal
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from letterhall.rules import Move, Play, Swap
from letterhall.rules.crossword import lay

_DEALS_FOR_HIDDEN_ENDGAME = 32


@dataclass(frozen=True, slots=True)
class Analyst:
    """A value is equity in points or, in an open endgame, the spread with best play."""

    words: kernel.Lexicon
    own_words: kernel.Lexicon

    def top(self, position: Position, count: int, budget: Budget) -> list[Appraisal]:
        view = self._view(position)
        moves = view.best(count)
        if not position.is_open_endgame:
            return [_appraisal(position, to_action(m), m.score, m.leave, m.equity) for m in moves]
        half = budget.share(0.5)
        best, spread, _ = view.solve_endgame(half.cpu_left, half.wall_left)
        others = [to_action(move) for move in moves if move.tiles != best.tiles]
        found = [_appraisal(position, to_action(best), best.score, best.leave, spread)]
        for done, action in enumerate(others):
            found.append(self.appraise(position, action, budget.share(1 / (len(others) - done))))
        return sorted(found, key=lambda appraisal: -appraisal.value)[:count]

    def appraise(self, position: Position, action: Move, budget: Budget) -> Appraisal:
        used, score = action.letters if isinstance(action, Swap) else "", 0
        view = self._view(position)
        if isinstance(action, Play):
            used = "".join(tile.on_rack for tile in action.tiles)
            score = position.scoring.judge(tuple(position.board), action.tiles).score
        worth = view.worth_of_using(used)
        leave = "".join(sorted(position.rack))
        for tile in used:
            leave = leave.replace(tile, "", 1)
        if position.is_open_endgame:
            worth = -self._rival_spread(position, action, leave, budget)
        return _appraisal(position, action, score, leave, score + worth)

    def win_chance(self, position: Position, budget: Budget) -> float:
        view = self._view(position)
        if position.is_open_endgame:
            return _result(position.lead + view.solve_endgame(budget.cpu_left, budget.wall_left)[1])
        if position.tiles_in_bag == 0:
            limits = budget.cpu_left, budget.wall_left
            [trials] = view.simulate(
                view.best(1), 0, 0, _DEALS_FOR_HIDDEN_ENDGAME, 0, 2, 0, *limits
            )
            if trials:
                return sum(trials) / len(trials)
        return strategy_for(position.rules).win_chance(position.lead, position.tiles_in_bag)

    def _rival_spread(self, position: Position, action: Move, leave: str, budget: Budget) -> int:
        rival_rack, worth = position.unseen, position.scoring.worth
        if not leave:
            return -2 * worth(rival_rack)
        if isinstance(action, Play):
            board = lay(tuple(position.board), action.tiles)
            after = replace(position, board=board, passes=0, wordless=0)
        elif position.pass_ends_game:
            return worth(leave) - worth(rival_rack)
        else:
            after = replace(position, passes=position.passes + 1, wordless=position.wordless + 1)
        view = replace(after, rack=rival_rack, opponent_rack=leave).to_kernel(
            self.words, self.words
        )
        return view.solve_endgame(budget.cpu_left, budget.wall_left)[1]

    def _view(self, position: Position) -> kernel.Position:
        return position.to_kernel(self.words, self.own_words)


def chance_after(position: Position, tiles_laid: int, equity: float) -> float:
    """The mover's winning chance after a move, judged by its equity alone."""
    bag = max(0, position.tiles_in_bag - tiles_laid)
    return 1 - strategy_for(position.rules).win_chance(-position.lead - equity, bag)


def _appraisal(position: Position, action: Move, score: int, leave: str, value: float) -> Appraisal:
    if position.is_open_endgame or (position.tiles_in_bag == 0 and not leave):
        chance = _result(position.lead + value)
    else:
        chance = chance_after(position, len(action.tiles) if isinstance(action, Play) else 0, value)
    return Appraisal(action, score, value, chance, leave=leave)


def _result(final_lead: float) -> float:
    return 0.5 if final_lead == 0 else float(final_lead > 0)
