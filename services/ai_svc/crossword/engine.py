"""The crossword player for one word list: its levels, and the questions that it answers."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Self

from ai_svc.crossword import lines, master, rule_sets, study
from ai_svc.crossword.amateur import AMATEURS, Amateur, amateurs_for
from ai_svc.crossword.analysis import Analyst, with_words
from ai_svc.crossword.position import Position, to_action
from ai_svc.crossword.strategy import strategy_for
from ai_svc.engine import Appraisal, BadPosition, Study
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from ai_svc.kernel import alphabet_forms
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.positions import crossword_line
from letterhall.rules import BLANK, LETTERIO, LITERATI, Game, Json, Move, Pass, Play, Swap, Word
from letterhall.rules.crossword import CrosswordRules

STATIC_LEVELS = frozenset({Level.GREEDY, Level.EXPERT, Level.LEVEL_9})
MASTER_LEVELS = frozenset({Level.MASTER, Level.LEVEL_10})
_LEVELS = frozenset({*AMATEURS, *STATIC_LEVELS, *MASTER_LEVELS})
# The best plays are often one word in several places, which is one hint.
PLAYS_PER_HINT = 8
REFINING_SECONDS = 0.35
ENDGAME_REFINING_SECONDS = 1.5


class CrosswordEngine:
    review_seconds = 1.0  # Only an endgame spends it.
    blunder_cost = 30.0
    margins_count = True

    def __init__(self, words: EngineWords) -> None:
        self._words = words
        self._forms = alphabet_forms(words.alphabet.letters)
        self._amateurs = amateurs_for(words)
        self._lexicons: dict[str, kernel.Lexicon] = {}
        self._building = threading.Lock()

    @staticmethod
    def read(line: Json, rules: CrosswordRules) -> Position:
        return lines.position_of(line, rules)

    @staticmethod
    def line_of(view: Json) -> Json:
        return crossword_line(view)

    @staticmethod
    def position_in(game: Game) -> Position:
        return Position.of(game)

    def warm(self) -> None:
        self._all_words()
        for level in Level:
            self._words_of(level)
        for amateur in self._amateurs.values():
            self._known_to(amateur.rather_than_pass())
        for rules in (LETTERIO, LITERATI):
            strategy_for(rules.with_tiles(self._words.tiles))

    def avoiding(self, words: EngineWords) -> Self:
        engine = type(self)(words)
        engine._lexicons["all"] = self._all_words()
        return engine

    def is_fair_deal(self, position: Position) -> bool:
        return True

    def choose(self, position: Position, level: Level, budget: Budget, rng: Random) -> Move:
        if level not in _LEVELS:
            raise NotImplementedError(f"The crossword engine has no level {level}.")
        _check_bag_is_known(position)
        if amateur := self._amateurs.get(level):
            # Blanks beyond those that a person can juggle stay on the rack.
            spare = max(0, position.rack.count(BLANK) - amateur.blanks_at_once)
            rack = position.rack.replace(BLANK, "", spare)
            position = replace(position, rack=rack, bag=position.tiles_in_bag)
        view = self._view(position, level)
        if level is Level.GREEDY:
            return to_action(view.best(1, by_score=True)[0])
        if amateur:
            move = amateur.choose(position, view, self._words.ranks, rng)
            if isinstance(move, Pass):
                view = position.to_kernel(
                    self._all_words(), self._known_to(amateur.rather_than_pass())
                )
                move = amateur.choose(position, view, self._words.ranks, rng)
        elif position.pass_ends_game and position.wins_if_game_ends:
            return Pass()
        elif level in MASTER_LEVELS:
            move = to_action(master.choose(position, view, self._all_words(), budget, rng))
            if position.is_open_endgame:
                return move
        else:
            move = to_action(view.best(1)[0])
        if not isinstance(move, Play) and _must_keep_game_alive(position):
            return to_action(view.best(1, by_score=True)[0])
        return move

    def greediest(self, position: Position, count: int, length: int) -> list[Play]:
        view = position.to_kernel(self._all_words(), self._all_words())
        moves = map(to_action, view.best(count, by_score=True))
        return [move for move in moves if isinstance(move, Play)]

    def count(self, position: Position) -> dict[str, int]:
        moves, score_sum, best_score = position.to_kernel(
            self._all_words(), self._all_words()
        ).count()
        return {"moves": moves, "score_sum": score_sum, "best_score": best_score}

    def endgame(
        self, position: Position, opponent_rack: str | None, budget: Budget
    ) -> tuple[Move, int, bool]:
        if opponent_rack is None:
            raise BadPosition("`opponent_rack` is missing.")
        view = self._view(replace(position, opponent_rack=opponent_rack), Level.MASTER)
        if not position.rack:
            raise BadPosition("the game is over: the mover has no tiles")
        budget = budget.share(master.SEARCH_SHARE)
        move, spread, exact = view.solve_endgame(budget.cpu_left, budget.wall_left)
        return to_action(move), spread, exact

    def top(self, position: Position, count: int, budget: Budget) -> list[Appraisal]:
        """The best moves, best first. None forms an offensive word. Only endgames use time."""
        return self._analyst().top(position, count, budget)

    def hints(self, position: Position, count: int, budget: Budget) -> list[Appraisal]:
        wanted = count if position.is_open_endgame else count * PLAYS_PER_HINT
        distinct: dict[object, Appraisal] = {}
        for move in self.top(position, wanted, budget):
            move = with_words(position, move)
            distinct.setdefault(move.words[:1] or type(move.action), move)
        return list(distinct.values())[:count]

    def appraise(self, position: Position, action: Move, budget: Budget) -> Appraisal:
        """Any well-placed move, valued as `top` would. Its words are not checked."""
        return self._analyst().appraise(position, action, budget)

    def rate(
        self, position: Position, played: Move, count: int, budget: Budget
    ) -> tuple[list[Appraisal], Appraisal]:
        _check_held(played, position.rack)
        played = _in_order(played)
        best = self.top(position, count, budget.share(0.8))
        listed = next((appraisal for appraisal in best if appraisal.action == played), None)
        chosen = listed or self.appraise(position, played, budget)
        return [with_words(position, each) for each in best], with_words(position, chosen)

    def study(self, position: Position, count: int, budget: Budget, played: Move | None) -> Study:
        _check_bag_is_known(position)
        if played:
            _check_held(played, position.rack)
            if isinstance(played, Swap) and len(played.letters) > position.tiles_in_bag:
                raise BadPosition("The bag holds too few tiles for that swap.")
        return study.study(self._analyst(), position, count, budget, played and _in_order(played))

    def seconds_to_refine(self, position: Position) -> float:
        return ENDGAME_REFINING_SECONDS if position.is_open_endgame else REFINING_SECONDS

    def luck(self, position: Position, kept: str) -> float | None:
        return study.luck(self._analyst(), position, kept)

    @staticmethod
    def with_rival_rack(position: Position, rack: str) -> Position:
        if len(position.scores) != 2:
            raise BadPosition("`opponent_rack` is for a game of two players.")
        return replace(position, opponent_rack=rack)

    def win_chance(self, position: Position, budget: Budget) -> float:
        """The mover's chance of beating the strongest rival, a tie counting half."""
        return self._analyst().win_chance(position, budget)

    def play_out(
        self, rules: CrosswordRules, layout: str | None, levels: Sequence[Level], seed: int
    ) -> tuple[list[int], int]:
        """A whole game among `STATIC_LEVELS`, inside the kernel: final scores, and turns taken."""
        if not STATIC_LEVELS.issuperset(levels):
            raise ValueError("only greedy and expert can play inside the kernel")
        return kernel.play_game(
            self._words_of(Level.EXPERT),
            rule_sets.kernel_rules(rules, rules.scoring(layout)),
            [None if level is Level.GREEDY else strategy_for(rules) for level in levels],
            rule_sets.stall(rules, len(levels)),
            seed,
        )

    def _view(self, position: Position, level: Level) -> kernel.Position:
        return position.to_kernel(self._all_words(), self._words_of(level))

    def _analyst(self) -> Analyst:
        return Analyst(self._all_words(), self._words_of(Level.EXPERT))

    def _all_words(self) -> kernel.Lexicon:
        return self._lexicon(
            "all", lambda: kernel.build_lexicon(self._words.text.decode(), self._forms)
        )

    def _words_of(self, level: Level) -> kernel.Lexicon:
        words = self._words
        if amateur := self._amateurs.get(level):
            return self._known_to(amateur)
        whole = self._all_words()
        if not words.offensive:
            return whole
        return self._lexicon(
            "polite", lambda: whole.image_without("\n".join(words.offensive), self._forms)
        )

    def _known_to(self, amateur: Amateur) -> kernel.Lexicon:
        return self._lexicon(
            f"top-{amateur.knowledge}",
            lambda: kernel.build_lexicon("\n".join(amateur.known_words(self._words)), self._forms),
        )

    def _lexicon(self, name: str, build: Callable[[], bytes]) -> kernel.Lexicon:
        if name not in self._lexicons:
            with self._building:
                if name not in self._lexicons:
                    image = self._words.cached(f"crossword-{kernel.IMAGE_FORMAT:x}-{name}", build)
                    self._lexicons[name] = kernel.Lexicon(image)
        return self._lexicons[name]


def _must_keep_game_alive(position: Position) -> bool:
    """Whether this may be the mover's last chance to play a word in a game not yet won."""
    return position.wordless_turns_left <= len(position.scores) and not position.wins_if_game_ends


def _check_bag_is_known(position: Position) -> None:
    if position.rules.random_tiles and position.bag is None and position.opponent_rack is None:
        raise BadPosition(f"a move in {position.rules.title} needs `bag`, the bag's size")


def _check_held(move: Move, rack: str) -> None:
    match move:
        case Word():
            raise BadPosition("In a crossword game a word is laid with the action `play`.")
        case Play(tiles) if Counter(tile.on_rack for tile in tiles) - Counter(rack):
            raise BadPosition("The play uses tiles that are not on the rack.")
        case Swap(letters) if not letters or Counter(letters) - Counter(rack):
            raise BadPosition("A swap must name tiles that are on the rack.")


def _in_order(move: Move) -> Move:
    """As the engine spells it, so that a move is valued once whatever order it was laid in."""
    if isinstance(move, Play):
        return Play(tuple(sorted(move.tiles)))
    return Swap("".join(sorted(move.letters))) if isinstance(move, Swap) else move
