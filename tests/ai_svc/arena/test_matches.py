import sys
from contextlib import closing
from dataclasses import replace

import pytest

from ai_svc.arena import report, runner
from ai_svc.arena.journal import Journal
from ai_svc.arena.match import ArenaError, Contestant, Match, Scoresheet
from ai_svc.arena.outside import OutsideEngine
from letterhall import rules
from letterhall.levels import Level


def match_of(*players, game="letterpress", seed=1, **options):
    rule_set = rules.rule_set(game)
    seated = tuple(p if isinstance(p, Contestant) else Contestant.parse(p) for p in players)
    return Match(seated, rule_set, rules.parse_options(rule_set, options), ms=3, seed=seed)


def play(computer, match, numbers):
    return list(runner.play(match, computer, numbers, jobs=1))


def record(number, scores, ending="board_full"):
    places = [1 + sum(other > score for other in scores) for score in scores]
    return Scoresheet(number, ending, places, scores, scores, [2, 2], [0.01, 0.01], "")


def test_players_are_levels_or_commands():
    assert Contestant.parse("Expert").level is Level.EXPERT
    assert Contestant.parse("cmd:./bot 'a b'") == Contestant(
        "cmd:./bot 'a b'", "master", ("./bot", "a b")
    )
    assert Contestant.parse("greedy:cmd:bot").level is Level.GREEDY
    for text in ["god", "", "cmd:", "god:cmd:bot", "cmd:'bot"]:
        with pytest.raises(ArenaError, match="is no player"):
            Contestant.parse(text)


def test_a_set_has_each_different_seating_once():
    assert len(match_of("expert", "expert").rotations) == 1
    assert len(match_of("expert", "greedy", "expert", "greedy").rotations) == 2
    assert match_of("expert", "greedy", "greedy").whole_sets(10) == 12


@pytest.mark.parametrize("game", list(rules.RULE_SETS))
def test_a_set_shares_its_deal_and_a_game_depends_only_on_its_seed(everyday_computer, game):
    def deal(played):
        first_line = played.text.splitlines()[0]
        return first_line if game == "letterpress" else first_line.split()[3]

    match = match_of("expert", "relaxed", game=game)
    first, second, third = play(everyday_computer, match, range(3))
    assert deal(first) == deal(second) != deal(third)
    assert (first.places, second.places) == ([1, 2], [2, 1])
    assert play(everyday_computer, match, [2])[0].text == third.text
    assert deal(play(everyday_computer, replace(match, seed=2), [0])[0]) != deal(first)


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("normal", "relaxed"), ("expert", "normal"), ("expert", "greedy")]
)
def test_the_letterpress_ladder_holds(everyday_computer, stronger, weaker):
    match = match_of(stronger, weaker)
    summary = report.summarise(match, play(everyday_computer, match, range(24)))
    assert summary["players"][0]["wins"]["value"] >= 0.75


def test_the_report_follows_players_from_seat_to_seat_and_leaves_out_half_a_set():
    games = [[20, 5], [10, 15], [12, 12], [16, 9], [25, 0]]
    records = [
        record(n, scores, "stalemate" if n == 2 else "board_full") for n, scores in enumerate(games)
    ]
    match = match_of("expert", "greedy")
    summary = report.summarise(match, records)
    expert, greedy = summary["players"]
    assert summary["games"] == 4
    assert (expert["wins"]["value"], greedy["wins"]["value"]) == (2.5 / 4, 1.5 / 4)
    assert expert["spread"]["value"] == (15 + 5 + 0 - 7) / 4
    assert expert["points_per_turn"]["value"] == (20 + 15 + 12 + 9) / 8
    assert summary["first_player_wins"]["value"] == 2.5 / 4
    assert (summary["turns"]["value"], summary["stalemates"]["value"]) == (4, 1 / 4)
    assert "62.5% (" in report.as_text(match, summary)


def test_a_level_that_plays_only_itself_has_no_win_rate():
    match = match_of("expert", "expert")
    summary = report.summarise(match, [record(0, [20, 5]), record(1, [15, 10])])
    assert (summary["players"][0]["wins"], summary["first_player_wins"]["value"]) == (None, 1)
    assert report.as_text(match, summary).splitlines()[3].split()[:3] == ["expert", "-", "-"]


SETTINGS = {"players": ["a", "b"], "seed": 1}


def resumed(path, settings=SETTINGS, add=()):
    with closing(Journal(path, settings)) as journal:
        found = list(journal.resume())
        for game in add:
            journal.add(game)
    return found


def test_a_journal_survives_being_cut_off_mid_line(tmp_path):
    path, games = tmp_path / "match.jsonl", [record(n, [n, 1]) for n in range(3)]
    resumed(path, add=games[:2])
    path.write_bytes(path.read_bytes()[:-9])
    assert resumed(path, add=games[1:]) == games[:1]
    assert resumed(path) == games


def test_a_journal_never_touches_what_is_not_its_own(tmp_path):
    path = tmp_path / "match.jsonl"
    resumed(path)
    header = path.read_text()
    for content, settings, cause in [
        (header, SETTINGS | {"seed": 2}, "its `seed` is 1"),
        ("my notes", SETTINGS, "not a match's file"),
        (header + '{"number": 0}\n', SETTINGS, "line 2 is damaged"),
    ]:
        path.write_text(content)
        with pytest.raises(ArenaError, match=cause):
            resumed(path, settings)
        assert path.read_text() == content


def test_two_arenas_cannot_share_a_journal(tmp_path):
    with closing(Journal(tmp_path / "match.jsonl", SETTINGS)) as first:
        list(first.resume())
        with pytest.raises(ArenaError, match="Another arena"):
            resumed(tmp_path / "match.jsonl")


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("pass", "stopped without answering"),
        ("input(); print('hello')", "no action: 'hello'"),
        ("""input(); print('{"error": {"message": "no"}}')""", "no action.*message"),
        ("""input(); print('{"action": {"type": "word", "cells": ["A1"]}}')""", "broke a rule"),
    ],
)
def test_a_faulty_engine_stops_the_match_with_the_reason(everyday_computer, program, cause):
    engine = Contestant("bot", Level.MASTER, (sys.executable, "-S", "-c", program))
    with pytest.raises(ArenaError, match=cause):
        play(everyday_computer, match_of(engine, "greedy"), [0])


def test_an_engine_that_is_missing_or_hangs_is_reported():
    with pytest.raises(ArenaError, match="Cannot start"):
        OutsideEngine(["./no-such-engine"])
    with (
        closing(OutsideEngine(["sleep", "1"])) as engine,
        pytest.raises(ArenaError, match="no answer"),
    ):
        engine.ask({"too much for a pipe": "x" * 2**20}, patience_seconds=0.05)
