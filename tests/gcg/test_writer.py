from collections import Counter
from random import Random

import pytest

from letterhall import rules
from letterhall.gcg import read_gcg, write_gcg
from lexicon_svc.lists import Traits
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
        ">Bo:  (DGOS) -8 -8",
    ]
    assert table.game.scores == (20, -8)


def classic(*racks, **options):
    return crossword(*racks, rule_set=rules.CLASSIC, **options)


def test_a_classic_game_is_written_as_tournaments_write_it():
    clock = {"bank_seconds": 60, "overtime_seconds": 120}
    table = classic("CAT", "DOGS", bag="", challenge="five_point", clock=clock)
    table.wait(61)
    table.act(0, across("H8", "CAT"))
    table.act(1, rules.Challenge())
    assert write_gcg(table.game, ["Ann", "Bo"]).splitlines()[5:] == [
        "#tile-distribution english",
        ">Ann: ACT 8H CAT +5 5",
        ">Ann:  (challenge) +5 10",
        "#note Challenged by Bo.",
        ">Ann:  (DGOS) +12 22",
        ">Ann:  (time) -10 12",
    ]


@pytest.mark.parametrize("rule_set", [rules.CLASSIC, rules.LETTERIO], ids=lambda each: each.name)
def test_racks_that_are_left_follow_six_passes_and_are_named_twice(rule_set):
    table = crossword("AEI", "?", rule_set=rule_set)
    while not table.game.result:
        table.take_turns(rules.Pass())
    text = write_gcg(table.game, ["Ann", "Bo"])
    assert text.count(" - +0 0") == 6
    assert text.splitlines()[-2:] == [">Ann: AEI (AEI) -3 -3", ">Bo: ? (?) -0 0"]
    assert len(read_gcg(text).turns) == table.game.turn


@pytest.mark.parametrize("language", ["nl", "de", "fr", "es"])
def test_a_classic_game_reads_back_in_the_tiles_of_its_language(language):
    rule_set = rules.CLASSIC.with_tiles(Traits.of_bundled(language).tiles)
    options = rules.parse_options(rule_set, {"words": language})
    game = rules.start(rule_set, options, [True, True], now_ms=0, rng=Random(1))
    text = write_gcg(rules.forfeit(game, 0, now_ms=0), ["Ann", "Bo"])
    record = read_gcg(text)
    assert (record.rules.tiles, record.rules.values) == (rule_set.tiles, rule_set.values)
    assert (record.word_list, "listed" in text) == (language, language == "es")


def test_a_game_in_play_keeps_its_racks_secret():
    with pytest.raises(ValueError, match="secret"):
        write_gcg(crossword("CATS", "DOGS").game, ["Ann", "Bo"])
