"""Holds each viewer's story to random games, at every step."""

import json
import re
from collections import Counter

from letterhall import rules, story
from letterhall.story import Kind, Standing, Viewer
from tests.rules.random_games import RandomGame

# The last is the first to end in a stalemate.
SEEDS = (*range(150), 276)
NAMES = story.seat_names(*((name, None) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")))
USES_A_TURN = {"play", "word", "swap", "pass", "turn_lost", "last_try_lost", "turn_skipped"}
ENTRY_KINDS = {
    *("play", "word", "withdrawn", "swap", "pass", "take_over", "resign", "timeout", "absent"),
    *("challenge_upheld", "challenge_failed"),
}


def numbers_in(line):
    return [int(n.replace("\N{MINUS SIGN}", "-")) for n in re.findall(r"\u2212?\d+", line.text)]


class ToldGame(RandomGame):
    def __init__(self, seed):
        super().__init__(seed)
        seats = range(len(self.game.people))
        self.viewers = [Viewer(NAMES, own) for own in ((), (0, 1), *((seat,) for seat in seats))]
        self.told = {viewer: [] for viewer in self.viewers}

    def _step(self, game):
        if game is self.game:
            return
        since, self.game = story.first_changed_turn(self.game, game), game
        for viewer, lines in self.told.items():
            lines[:] = [line for line in lines if line.turn < since]
            lines += story.tell(game, viewer, since)
        self._check_turns_used()
        self._check_news()

    def _check_stored_game(self):
        for viewer, lines in self.told.items():
            assert lines == story.tell(self.game, viewer)
            self._check_entries(lines, viewer)
            self._check_ending(lines, viewer)
            self.seen.update(f"told {line.kind}" for line in lines)
        options = self.game.options
        self.seen[self.game.rules.name, options.challenge] += 1
        self.seen[f"{len(self.game.people)} seats"] += 1

    def _check_turns_used(self):
        """The rules count each seat's turns, lost ones included. The story must agree."""
        game, lines = self.game, self.told[self.viewers[0]]
        used = Counter(line.seat for line in lines if line.kind in USES_A_TURN)
        if any(line.kind == "take_over" for line in lines):
            used.update({0: -1, 1: 1})
        for seat in game.active:
            assert used[seat] == game.flow.tallies[seat].turns
            if game.flow.tallies[seat].owed:
                assert any(line.kind == "penalty" and line.seat == seat for line in lines)

    def _check_news(self):
        game = self.game
        stored = json.dumps(Standing.stored(game))
        standing = Standing.from_stored(json.loads(stored))
        for seat in (seat for seat in game.active if game.people[seat]):
            viewer = Viewer(NAMES, (seat,))
            last = max((t for t, e in enumerate(game.history) if e.seat == seat), default=-1)
            news = story.news(standing, viewer)
            later = [x.text for x in self.told[viewer] if x.turn > last and x.kind != "result"]
            assert news[len(news) - len(later) :] == later
            assert story.headline(standing, viewer) == story.headline(Standing.of(game), viewer)
            assert (story.headline(standing, viewer) == "Your turn") == (game.to_move == seat)

    def _check_entries(self, lines, viewer):
        """Each entry of the history is told once, first in its turn, and rightly."""
        game = self.game
        told = [line for line in lines if line.kind in ENTRY_KINDS]
        assert [line.turn for line in told] == list(range(game.turn))
        assert all(next(x for x in lines if x.turn == line.turn) is line for line in told)
        shown = rules.view(game, None, self.now_ms)["history"]
        withdrawn = None
        for line, entry, fact in zip(told, shown, game.history, strict=True):
            assert line.seat == entry["seat"]
            is_own = viewer.seats == (line.seat,)
            assert ("you" if is_own else NAMES[line.seat].lower()) in line.text.lower()
            assert all(word in line.text for word in entry.get("invalid", entry["words"]))
            if entry.get("withdrawn"):
                assert line.kind == "withdrawn"
                withdrawn = entry
            elif entry["type"] == "challenge":
                assert line.kind == ("challenge_upheld" if entry["upheld"] else "challenge_failed")
                self._check_costs(line, [x for x in lines if x.turn == line.turn], withdrawn)
            elif entry["type"] == "swap" and is_own:
                assert line.text == f"You swapped {' '.join(fact.move.letters)}."
            elif entry["type"] == "swap":
                assert re.fullmatch(rf"\w+ swapped {entry['count']} tiles?\.", line.text)
            else:
                assert line.kind == entry["type"]
                assert numbers_in(line) == ([entry["score"]] if entry["words"] else [])

    def _check_costs(self, verdict, lines, withdrawn):
        """Points are taken from the mover, and no old penalty passes for this challenge's."""
        assert numbers_in(verdict) == []
        for line in lines:
            if line.kind in ("turn_lost", "turn_kept", "last_try_lost"):
                assert (line.seat, numbers_in(line)) == (withdrawn["seat"], [withdrawn["score"]])
            elif line.kind == "turn_skipped":
                is_for_this = verdict.kind == "challenge_failed" and line is lines[1]
                assert ("earlier" in line.text) != is_for_this

    def _check_ending(self, lines, viewer):
        game, result = self.game, self.game.result
        kinds = [line.kind for line in lines if line.turn == game.turn]
        late = [(seat, [points]) for seat, points in enumerate(result.penalties) if points]
        assert kinds == ["ending", *["overtime"] * len(late), *["result"] * bool(result.places)]
        assert [(line.seat, numbers_in(line)) for line in lines if line.kind == "overtime"] == late
        if not result.places:
            return
        ranked = sorted(range(len(game.people)), key=result.places.__getitem__)
        numbers = numbers_in(lines[-1])
        assert numbers[-len(ranked) :] == [game.scores[seat] for seat in ranked]
        margin = game.scores[ranked[0]] - game.scores[ranked[1]]
        assert numbers[: -len(ranked)] == ([margin] if margin and len(game.active) > 1 else [])
        is_alone = result.places.count(1) == 1
        assert lines[-1].text.startswith("You won") == (is_alone and viewer.seats == (ranked[0],))


def test_every_viewers_story_is_true_to_the_game():
    seen = Counter()
    for seed in SEEDS:
        try:
            seen += ToldGame(seed).play()
        except AssertionError as failure:
            failure.add_note(f"in the random game with seed {seed}")
            raise
    # A third withdrawal in one turn is too rare to wait for, and has a test of its own.
    assert not {f"told {kind}" for kind in Kind if kind != Kind.LAST_TRY_LOST} - set(seen)
    assert not {f"{count} seats" for count in range(2, 7)} - set(seen)
    modes = ("off", "strict", "friendly", "single")
    assert not {(name, mode) for name in rules.RULE_SETS for mode in modes} - set(seen)
    endings = "went_out passes wordless board_full stalemate rounds resign timeout absent abandoned"
    assert not set(endings.split()) - set(seen)
    assert seen["scoreless"]
