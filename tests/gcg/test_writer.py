from collections import Counter

import pytest

from letterhall import rules
from letterhall.gcg import read_gcg, write_gcg
from tests.rules.random_games import RandomGame
from tests.rules.table import across, crossword

NAMES = ["Ada", "ada", "Zoë 🎲\n>Ada: A - +0 9", "🎲", "עדה: #1"]


def plain(move):
    """A move without the order of its tiles, which a record does not keep."""
    if isinstance(move, rules.Play):
        return sorted(move.tiles)
    return sorted(move.letters) if isinstance(move, rules.Swap) else move


def test_random_games_read_back_the_same():
    seen = Counter()
    for seed in range(60):
        player = RandomGame(seed)
        if not player.crossword:
            continue
        seen += player.play()
        game = player.game
        seen[len(game.people)] += 1
        record = read_gcg(write_gcg(game, NAMES[: len(game.people)]))
        assert (record.rules, record.layout) == (game.rules, game.options.board)
        assert (record.board, record.final_scores) == (game.position.board, game.scores)
        assert record.departures == tuple((each.seat, each.reason) for each in game.departures)
        assert record.warnings == ()
        assert [
            (turn.seat, plain(turn.move), sorted(turn.rack), turn.scores, turn.withdrawn)
            for turn in record.turns
        ] == [
            (
                entry.seat,
                plain(entry.move),
                sorted(before.position.racks[entry.seat]),
                before.scores,
                before.turn in game.withdrawn,
            )
            for before, entry in zip(rules.before_each_turn(game), game.history, strict=True)
            if isinstance(entry, rules.Moved)
        ]
    wanted = [2, 3, 4, 5, "upheld", "not upheld", "went_out", "passes", "resign", "timeout"]
    assert all(seen[each] for each in wanted), seen


def test_the_text_of_a_game():
    table = crossword("CATS", "DOGS", bag="", challenge="strict")
    table.act(0, across("H8", "CAT"))
    table.act(1, rules.Challenge())
    table.act(0, across("K8", "S"))
    table.act(1, rules.Accept())
    assert write_gcg(table.game, ["Ann Example", "Bo"]).splitlines() == [
        "#character-encoding UTF-8",
        "#player1 Ann_Example Ann Example",
        "#player2 Bo Bo",
        "#title Letterio at Letterhall",
        "#description Bingo 40, word list standard.",
        "#board-layout letterio-courtyard",
        "#tile-distribution english_letterio",
        ">Ann_Example: ACST 8H CAT +5 5",
        ">Ann_Example: S (challenge) +0 5",
        "#note Challenged by Bo.",
        ">Bo: DGOS - +0 0",
        "#note Not a pass: a challenge left this player without a turn.",
        ">Ann_Example: S 8H ...S +7 12",
        ">Ann_Example:  (DGOS) +16 28",
        "#note Each player loses the value of their rack, and one who went out gains it, once.",
        ">Ann_Example:  (DGOS) -8 20",
        ">Bo: DGOS (DGOS) -8 -8",
    ]
    assert table.game.scores == (20, -8)


def test_a_game_in_play_keeps_its_racks_secret():
    with pytest.raises(ValueError, match="secret"):
        write_gcg(crossword("CATS", "DOGS").game, ["Ann", "Bo"])
