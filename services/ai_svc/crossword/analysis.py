"""What moves are worth and who is winning, for reviews and hints."""

from dataclasses import dataclass, replace

from ai_svc.crossword.position import Position, to_action
from ai_svc.crossword.strategy import strategy_for
from ai_svc.engine import Appraisal
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from letterhall.positions import leave_of
from letterhall.rules import Move, Play, Swap

_DEALS_FOR_HIDDEN_ENDGAME = 32


@dataclass(frozen=True, slots=True)
class Analyst:
    """A value is equity in points or, in an open endgame, the spread with best play."""

    words: kernel.Lexicon
    own_words: kernel.Lexicon

    def top(self, position: Position, count: int, budget: Budget) -> list[Appraisal]:
        view = self.view(position)
        moves = view.best(count)
        if not position.is_open_endgame:
            return [_appraisal(position, to_action(m), m.score, m.leave, m.equity) for m in moves]
        found = [self.solved(position, budget.share(0.5))]
        others = [action for action in map(to_action, moves) if action != found[0].action]
        for done, action in enumerate(others):
            found.append(self.appraise(position, action, budget.share(1 / (len(others) - done))))
        return sorted(found, key=lambda appraisal: -appraisal.value)[:count]

    def solved(self, position: Position, budget: Budget) -> Appraisal:
        """The best move of an open endgame."""
        best, spread, proven = self.view(position).solve_endgame(budget.cpu_left, budget.wall_left)
        return _appraisal(position, to_action(best), best.score, best.leave, spread, proven=proven)

    def appraise(self, position: Position, action: Move, budget: Budget) -> Appraisal:
        used, score = action.letters if isinstance(action, Swap) else "", 0
        view = self.view(position)
        if isinstance(action, Play):
            used = "".join(tile.on_rack for tile in action.tiles)
            score = position.scoring.judge(tuple(position.board), action.tiles).score
        leave = leave_of(position.rack, action)
        if not position.is_open_endgame:
            return _appraisal(position, action, score, leave, score + view.worth_of_using(used))
        worth, proven = position.settlement(leave), True
        if after := position.after_in_endgame(action, score):
            reply = after.to_kernel(self.words, self.words)
            _, spread, proven = reply.solve_endgame(budget.cpu_left, budget.wall_left)
            worth = -spread
        return _appraisal(position, action, score, leave, score + worth, proven=proven)

    def win_chance(self, position: Position, budget: Budget) -> float:
        view = self.view(position)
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

    def view(self, position: Position) -> kernel.Position:
        return position.to_kernel(self.words, self.own_words)


def chance_after(position: Position, tiles_laid: int, equity: float) -> float:
    """The mover's winning chance after a move, judged by its equity alone."""
    bag = max(0, position.tiles_in_bag - tiles_laid)
    return 1 - strategy_for(position.rules).win_chance(-position.lead - equity, bag)


def with_words(position: Position, move: Appraisal) -> Appraisal:
    if not isinstance(move.action, Play):
        return move
    outcome = position.scoring.judge(tuple(position.board), move.action.tiles)
    return replace(move, words=outcome.words)


def _appraisal(
    position: Position, action: Move, score: int, leave: str, value: float, *, proven: bool = False
) -> Appraisal:
    if position.is_open_endgame or (position.tiles_in_bag == 0 and not leave):
        chance = _result(position.lead + value)
    else:
        chance = chance_after(position, len(action.tiles) if isinstance(action, Play) else 0, value)
    margin = position.lead + round(value) if proven else None
    return Appraisal(action, score, value, chance, leave=leave, final_margin=margin)


def _result(final_lead: float) -> float:
    return 0.5 if final_lead == 0 else float(final_lead > 0)
