"""Drives whole games with random legal and illegal actions, checking invariants at each step.

A longer run than the test's: `python -m tests.rules.random_games 10000`.
"""

import json
import sys
import zlib
from collections import Counter
from dataclasses import replace
from random import Random
from string import ascii_uppercase

from letterhall import rules, wire
from letterhall.rules import PlacedTile, Play, Square, Swap, Word
from letterhall.rules.crossword import CrosswordPosition
from letterhall.rules.letterpress import LETTER_SETS, REPEAT_RULES, SHAPES
from letterhall.rules.options import CHALLENGE_MODES

RANDOM_STEPS = 150
CLOCKS = [None, {"bank_seconds": 90, "increment_seconds": 2}, {"turn_seconds": 20}]
OVERTIME = {"bank_seconds": 10, "increment_seconds": 1, "overtime_seconds": 90}
BONUSES = {"five_point": 5, "ten_point": 10}


class MostWords:
    """A word list that holds five strings in six, so that random plays often stand."""

    def __contains__(self, word):
        return zlib.crc32(word.encode()) % 6 != 0


def random_options(rule_set, rng):
    if rule_set is not rules.LETTERPRESS:
        return {
            "challenge": rng.choice(CHALLENGE_MODES),
            "clock": rng.choice([*CLOCKS, OVERTIME]),
            "board": rng.choice(list(rule_set.layouts)),
        }
    return {
        "challenge": rng.choice(["off", "strict", "friendly", "single"]),
        "clock": rng.choice(CLOCKS),
        "board": rng.choice([*SHAPES, ["....", ".##.", "...."]]),
        "letters": rng.choice(list(LETTER_SETS)),
        "repeats": rng.choice(list(REPEAT_RULES)),
        "rounds": rng.choice([None, None, 1, 4, 50]),
    }


class RandomGame:
    def __init__(self, seed):
        self.rng = rng = Random(seed)
        rule_set = rng.choice(list(rules.RULE_SETS.values()))
        options = rules.parse_options(rule_set, random_options(rule_set, rng))
        people = [rng.random() < 0.7 for _ in range(rng.choice(rule_set.seats))]
        if rule_set is rules.LETTERPRESS and len(people) == 2:
            options = replace(options, fair_start=seed % 3 > 0)
        self.now_ms = 0
        self.game = rules.start(rule_set, options, people, now_ms=0, rng=rng)
        self.crossword = isinstance(self.game.position, CrosswordPosition)
        if self.crossword and rng.random() < 0.5:
            self._shorten_bag()
        self.tiles = self._all_tiles()
        # Each game has its own temper: some are all words, some all passes, some avoid new tiles.
        self.weights = {
            self._word: rng.choice([1, 30, 30, 30]),
            self._swap: rng.choice([1, 1, 9]),
            rules.Pass: rng.choice([0, 1, 3]),
            rules.Challenge: rng.choice([1, 6]),
            rules.Accept: 3,
            rules.Resign: rng.choice([0, 0, 0.3]),
        }
        self.timid = rng.random() < 0.3
        self.seen = Counter()

    def play(self):
        for _ in range(RANDOM_STEPS):
            if self.game.result:
                break
            self._let_time_pass()
            self._act_at_random()
        self._finish()
        self._check_stored_game()
        self.seen[self.game.result.ending] += 1
        self.seen[self.game.status] += 1
        return self.seen

    def _let_time_pass(self):
        before, long_wait = self.now_ms, self.rng.random() < 0.02
        self.now_ms += self.rng.choice([25_000, 10**8] if long_wait else [0, 300, 2000, 5000])
        if long_wait and self.rng.random() < 0.5:
            shown = self._clocks(self.game, before)
            self._step(rules.give_back(self.game, before, self.now_ms))
            assert self._clocks(self.game, self.now_ms) == shown
        self._step(rules.expire(self.game, self.now_ms))
        if long_wait and not self.game.result and self.rng.random() < 0.1:
            self._step(rules.forfeit(self.game, self.game.active[0], now_ms=self.now_ms))

    def _act_at_random(self):
        game, rng = self.game, self.rng
        (make,) = rng.choices(list(self.weights), list(self.weights.values()))
        in_turn = game.to_move is not None and make not in (rules.Challenge, rules.Accept)
        seat = game.to_move if in_turn and rng.random() < 0.9 else rng.randrange(len(game.people))
        action = make() if isinstance(make, type) else make(seat)
        if game.may_take_over and rng.random() < 0.5:
            action = rules.TakeOver()
        assert rules.parse_action(rules.action_to_json(action)) == action
        self._act(seat, action, turn=game.turn - (rng.random() < 0.02))

    def _act(self, seat, action, turn=None):
        game, moment = self.game, {"now_ms": self.now_ms, "turn": turn}
        try:
            at_stake = rules.words_at_stake(game, seat, action, **moment)
            words = {word for word in at_stake if word in MostWords()}
            after = rules.apply(game, seat, action, words=words, rng=self.rng, **moment)
        except rules.Refusal as refusal:
            assert refusal.message.endswith(".")  # noqa: PT017
            self.seen[refusal.code] += 1
            return
        assert after.turn == game.turn + (action != rules.Accept())
        if isinstance(action, rules.Move):
            assert seat == game.to_move
        if action == rules.Challenge():
            upheld = any(word not in MostWords() for word in at_stake)
            expected = self.position_before_move if upheld else game.position
            if not upheld and (bonus := BONUSES.get(game.options.challenge)):
                expected = expected.credited(game.open_challenge.seat, bonus)
            assert after.position == expected
            self.seen["upheld" if upheld else "not upheld"] += 1
        elif isinstance(action, rules.Move):
            self.position_before_move = game.position
        self._step(after)

    def _finish(self):
        """Whatever has happened, waiting and passing bring the game to an end."""
        for _ in range(7 * len(self.game.people)):
            challenge = self.game.open_challenge
            if challenge:
                self.now_ms = max(self.now_ms, challenge.accepted_at_ms or 0)
                self.now_ms = max(self.now_ms, challenge.held_until_ms or 0)
                self._step(rules.expire(self.game, self.now_ms))
            if self.game.result:
                return
            self._act(self.game.to_move, rules.Pass())
        raise AssertionError("the game would not end")

    def _step(self, game):
        if game is self.game:
            return
        assert game.events[: len(self.game.events)] == self.game.events
        self.game = game
        assert self._all_tiles() == self.tiles
        self._check_turn()
        self._check_scores()
        self._check_privacy()

    def _check_turn(self):
        game = self.game
        if game.result:
            assert (game.to_move, game.open_challenge, game.due_at_ms) == (None, None, None)
        elif game.to_move is None:
            assert game.open_challenge.final
            assert set(game.open_challenge.undecided) <= set(game.active)
        else:
            assert game.to_move in game.active
            assert len(game.active) >= 2
            assert game.due_at_ms is None or game.due_at_ms > self.now_ms

    def _check_scores(self):
        game = self.game
        earned = [0] * len(game.people)
        for turn, entry in enumerate(game.history):
            if isinstance(entry, rules.Moved) and turn not in game.withdrawn:
                earned[mover := entry.seat] += entry.outcome.score
                earned[0] -= entry.outcome.score if entry.move == rules.TakeOver() else 0
            elif isinstance(entry, rules.Challenged) and not entry.invalid:
                earned[mover] += BONUSES.get(game.options.challenge, 0)
        if self.crossword or game.options.rounds:
            assert game.position.scores == tuple(earned)
        if game.status == "finished":
            # Outlasting counts first, then the score.
            left = [departure.seat for departure in game.departures]
            merit = [(left.index(s), 0) if s in left else (9, n) for s, n in enumerate(game.scores)]
            assert game.result.places == tuple(1 + sum(m > own for m in merit) for own in merit)

    def _check_privacy(self):
        """Changing everything that a viewer may not see must not change their view."""
        game = self.game
        if not self.crossword or game.result:
            return
        viewer = self.rng.choice([None, *range(len(game.people))])
        racks = tuple(
            rack if seat == viewer else "Q" * len(rack)
            for seat, rack in enumerate(game.position.racks)
        )
        position = replace(game.position, racks=racks, bag="Z" * len(game.position.bag))
        history = tuple(self._disguised(entry, viewer) for entry in game.history)
        disguised = replace(game, position=position, history=history)
        assert rules.view(disguised, viewer, self.now_ms) == rules.view(game, viewer, self.now_ms)

    @staticmethod
    def _disguised(entry, viewer):
        if not isinstance(entry, rules.Moved) or entry.seat == viewer:
            return entry
        move = Swap("J" * len(entry.move.letters)) if isinstance(entry.move, Swap) else entry.move
        return rules.Moved(entry.seat, move, replace(entry.outcome, drawn="X"))

    def _check_stored_game(self):
        game = self.game
        stored = json.loads(json.dumps([rules.event_to_json(event) for event in game.events]))
        assert rules.replay(map(rules.event_from_json, stored)) == game
        assert [earlier.turn for earlier in rules.before_each_turn(game)] == list(range(game.turn))
        view = rules.view(game, 0, self.now_ms)
        sent = wire.to_json(wire.view_message(view))
        for seat, sent_seat in zip(view.pop("seats"), sent["seats"], strict=True):
            assert seat.items() <= sent_seat.items()
        assert view.items() <= sent.items()

    def _all_tiles(self):
        position = self.game.position
        if not self.crossword:
            return position.board, [[owner == "#" for owner in row] for row in position.owners]
        laid = ["?" if mark.islower() else mark for mark in "".join(position.board) if mark != "."]
        assert not position.bag or {len(rack) for rack in position.racks} == {7}
        return Counter(laid) + Counter(position.bag + "".join(position.racks))

    def _word(self, seat):
        position, rng = self.game.position, self.rng
        marks = {
            Square(row, column): mark
            for row, line in enumerate(position.board if self.crossword else position.owners)
            for column, mark in enumerate(line)
        }
        used = [square for square, mark in marks.items() if mark not in ".#"]
        if not self.crossword:
            usable = [square for square, mark in marks.items() if mark != "#"]
            pool = used if self.timid and len(used) > 5 else usable
            cells = rng.sample(pool, min(len(pool), rng.randint(1, 9)))
            return Word(tuple(cells + cells[: rng.random() < 0.03]))
        rack = position.racks[seat] if rng.random() < 0.95 else "QZ?"
        row, column = rng.choice(used or [Square(7, 7)])
        down, tiles = rng.random() < 0.5, []
        for tile in rng.sample(rack, rng.randint(0, len(rack))):
            while marks.get((row, column), ".") != ".":
                row, column = row + down, column + (not down)
            letter = rng.choice(ascii_uppercase) if tile == "?" else tile
            tiles.append(PlacedTile(Square(row, column), letter, tile == "?"))
            row, column = row + down, column + (not down)
        return Play(tuple(tiles))

    def _swap(self, seat):
        rack = self.game.position.racks[seat] if self.crossword else "A"
        return Swap(rack[: self.rng.randint(0, 7)])

    def _shorten_bag(self):
        (first,) = self.game.events
        deal = first.fact.deal
        bag = "".join(sorted(self.rng.sample(deal["bag"], self.rng.randint(0, 15))))
        began = replace(first.fact, deal=deal | {"bag": bag})
        self.game = rules.replay([replace(first, fact=began)])

    @staticmethod
    def _clocks(game, now_ms):
        return [seat["clock_ms"] for seat in rules.view(game, None, now_ms)["seats"]]


def play_games(count):
    """Counts the endings, refusals and challenges met."""
    seen = Counter()
    for seed in range(count):
        try:
            seen += RandomGame(seed).play()
        except Exception as failure:
            failure.add_note(f"in the random game with seed {seed}")
            raise
    return seen


if __name__ == "__main__":
    print(dict(play_games(int(sys.argv[1])).most_common()))
