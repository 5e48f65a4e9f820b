"""The analysis board: its positions, its files, and what it must not answer."""

from base64 import b64encode

import pytest

from game_svc.analysis.fair_play import Likeness
from game_svc.support import limits
from letterhall.rules import RULE_SETS, action_to_json
from letterhall.rules.crossword import EMPTY_BOARD, lay
from tests.game_svc.client import outcome, refused
from tests.rules.table import across, cells
from tests.support.records import SLIPPED_RECORD, endgame_board
from tests.support.waiting import wait_until

GRID = ["CATSE", "DOGRN", "PINME", "LUTAB", "FHWYK"]
PASS = {"type": "pass"}


@pytest.fixture(scope="module")
def member(club):
    return club.account()


def board_with(*plays):
    board = EMPTY_BOARD
    for at, word in plays:
        board = lay(board, across(at, word).tiles)
    return list(board)


def set_up(rules="classic", moves=(), **setup):
    return {"setup": {"rules": rules, **setup}, "moves": moves}


def analysed(player, variation, **more):
    return player.AnalysePosition(variation=variation, **more)["analysis"]


def read(player, content, **more):
    return player.ReadRecord(file=b64encode(content).decode(), **more)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_setup_is_analysed_and_its_best_move_is_gone_on_from(member, rules):
    given = {"board": GRID} if rules == "letterpress" else {"racks": ["", "QUIZEST"]}
    given |= {"seat": 1, "scores": [0, 0, 0]}
    moves = analysed(member, set_up(rules, **given))["moves"]
    assert len(moves) == 8
    tried = set_up(rules, [moves[0]["action"]], **given)
    after = member.ShowPosition(variation=tried)
    assert [seat["score"] for seat in after["view"]["seats"]] == [0, moves[0]["score"], 0]
    assert (after["view"]["to_move"], after["drawn"]) == (2, rules != "letterpress")
    assert member.ShowPosition(variation=tried) == after
    again = member.ShowPosition(variation={"setup": after["setup"]})
    assert again["setup"] == after["setup"]
    assert analysed(member, tried)["moves"]


def test_an_endgame_comes_with_a_line_that_can_be_played_to_its_margin(member):
    given = {"board": endgame_board(), "racks": ["SO"], "scores": [300, 310]}
    analysis = analysed(member, set_up(**given), ms=2000)
    assert analysis["exact"]
    line = [step["action"] for step in analysis["line"]]
    end = member.ShowPosition(variation=set_up(moves=line, **given))["view"]
    own, rival = (seat["score"] for seat in end["seats"])
    assert (end["status"], own - rival) == ("finished", analysis["moves"][0]["final_margin"])


def test_anyone_may_study_a_finished_game_and_nobody_a_live_one(club):
    clock = {"bank_seconds": 600, "increment_seconds": 0}
    game, ada, bob = club.crossword("RETAINS", "DOGSERN", challenge="strict", clock=clock)
    ada.act(game, across("H8", "AT"))
    bob.act(game, "pass")
    second = {"game_id": game, "turn": 1}
    for call in (ada.ShowPosition, ada.AnalysePosition):
        with refused("forbidden", "once the game is over"):
            call(variation=second)
    ada.act(game, "resign")

    with refused("bad_request", "in which a player moved"):
        ada.ShowPosition(variation=second | {"turn": 2})
    shown = club.anyone.ShowPosition(variation=second)
    assert (shown["turns"], shown["played"], shown["view"]["rack"]) == ([0, 1], PASS, "DOGSERN")
    assert [seat["name"] for seat in shown["view"]["seats"]] == [ada.name, bob.name]
    assert analysed(club.anyone, second, played=PASS)["turn"]["cost"] > 0
    phony = action_to_json(across("J8", "GD"))
    assert analysed(club.anyone, second, played=phony)["unlisted_words"] == ["ATGD"]
    assert analysed(club.anyone, second | {"moves": [PASS]})["moves"]


def test_a_setup_needs_an_account(club):
    with refused("unauthenticated"):
        analysed(club.anyone, set_up())
    with refused("forbidden", "needs an account"):
        analysed(club.guest(), set_up())


def test_a_board_between_people_is_refused_on_every_replica_until_the_game_ends(club, member):
    game, ada, _ = club.crossword("JUKEBOX", "DOGSERN")
    assert analysed(member, set_up(racks=["JUKEBOX"]))["moves"]
    elsewhere = member.on(club.add_replica())
    asked = set_up(board=board_with(("H8", "JUKEBOX")), racks=["AEIOUST"])
    assert analysed(elsewhere, asked)["moves"]
    ada.act(game, across("H8", "JUKEBOX"))
    reached = set_up(moves=[action_to_json(across("H8", "JUKEBOX"))], racks=["JUKEBOX"])
    for variation in (asked, reached):
        with refused("forbidden", "People are playing"):
            analysed(elsewhere, variation)
    ada.act(game, "resign")
    assert analysed(elsewhere, asked)["moves"]


def test_a_finished_game_is_no_way_round_the_guard(club):
    grid = "ZATSE DOGRN PINME LUTAB FHWYK"
    finished, ada, _ = club.letterpress(grid)
    ada.act(finished, cells("A2 B2 C2"))
    ada.act(finished, "resign")
    live, bob, _ = club.letterpress(grid)
    assert analysed(bob, {"game_id": finished})["moves"]
    with refused("forbidden", "People are playing"):
        analysed(bob, {"game_id": finished, "moves": [PASS]})
    bob.act(live, "resign")


def test_a_rack_is_refused_only_to_its_holder(club, member):
    holder = club.account()
    game, _ = club.crossword("WHISKEY", "DOGSERN", players=[holder, "relaxed"])
    asked = set_up("literati", racks=["", "YEKSIHW"], seat=1)
    with refused("forbidden", "You hold this rack"):
        analysed(holder, asked)
    assert analysed(member, asked)["moves"]
    # A refusal here would tell them what their opponent holds.
    assert analysed(holder, set_up(racks=["DOGSERN"]))["moves"]
    holder.act(game, "resign")
    assert analysed(holder, asked)["moves"]


def test_todays_puzzle_is_refused_and_yesterdays_is_not(club, member):
    def once_made():
        reply = outcome(member.on(club.replica).GetPuzzle, rules="letterpress")
        return isinstance(reply, dict) and reply["puzzle"]

    asked = set_up("letterpress", board=wait_until(once_made, "the puzzle")["board"])
    with refused("forbidden", "today's puzzle"):
        analysed(member, asked)
    club.wait(24 * 3600)
    assert analysed(member, asked)["moves"]


def test_near_copies_of_a_board_match_it():
    live = board_with(("H8", "JUKEBOX"))
    turned = ["".join(column) for column in zip(*live, strict=True)]
    copies = [turned, [row.lower() for row in live], board_with(("H8", "JUKEBOX"), ("A1", "AT"))]
    assert all(Likeness(copy).matches(live) for copy in copies)
    others = [EMPTY_BOARD, board_with(("H8", "JUKE")), board_with(("H9", "JUKEBOX")), GRID]
    assert not any(Likeness(other).matches(live) for other in others)
    assert not Likeness(EMPTY_BOARD).matches(EMPTY_BOARD)
    assert Likeness([row[::-1] for row in reversed(GRID)]).matches(GRID)


def test_a_record_gives_each_turn_and_warns_of_its_slips(member):
    record = read(member, SLIPPED_RECORD.encode("utf-16"))
    assert (record["players"], len(record["turns"])) == (["Ann Lee", "Bo <b>Ek</b>"], 3)
    assert record["warnings"][0].startswith("line 4")
    second = record["turns"][1]
    assert (second["setup"]["seat"], second["setup"]["scores"]) == (1, [120, 0])
    turn = analysed(member, {"setup": second["setup"]}, played=second["played"])["turn"]
    assert turn["played"]["words"] == ["JUKEBOXES"]


def test_a_rack_that_a_record_gets_wrong_is_the_tiles_played(member):
    record = read(member, SLIPPED_RECORD.replace("DEGNORS", "DDEEGGNNOORRSS").encode())
    assert record["turns"][1]["setup"]["racks"][1] == "ES"


def test_bad_input_is_refused_with_its_cause(member):
    files = {
        b"": "not a GCG file",
        b"Dear Ann,\nsee you on Monday.\n": "not a GCG file",
        bytes(range(256)) * 4: "GCG file",
        b">Ann: ACT 8H CAT +10 10\n>Bo: DGO 8Z DOG +5 5\n": "line 2",
    }
    for content, cause in files.items():
        with refused("bad_request", cause):
            read(member, content)
    with refused("too_large", "45 KiB"):
        read(member, b"#note\n" * 8000)
    with refused("bad_request", "base 64"):
        member.ReadRecord(file="é!")
    press = {"rules": "letterpress", "board": GRID}
    variations = [
        ({}, "either `game_id` or `setup`"),
        (set_up("chess"), "`rules` must be"),
        (set_up(words="klingon"), "`words` must be"),
        (set_up(layout="round"), "`board` must be"),
        (set_up(board=["CAT"]), "15 rows"),
        (set_up(board=["Ñ" * 15] * 15), "has no Ñ"),
        (set_up(board=["E" * 15] * 15), "over in this position"),
        (set_up(racks=["ABCDEFGH"]), "at most 7"),
        (set_up(seat=2), "must fit the players"),
        (set_up(scores=[0] * 9), "players"),
        (set_up(scores=[0, 10**6]), "at most 9"),
        (set_up(moves=[{"type": "resign"}]), "Only a word"),
        (set_up(moves=[PASS] * 101), "Up to 100"),
        (set_up("letterpress"), "9 to 64 tiles"),
        (set_up(**press, owners=["7...."] * 5), "`owners` must"),
        (set_up(**press, owners=["00000"] * 5), "over in this position"),
        (set_up(**press, played=["A"]), "2 to 64 letters"),
    ]
    for variation, cause in variations:
        with refused("bad_request", cause):
            member.ShowPosition(variation=variation)
    with refused("bad_request", "`ms` must be"):
        analysed(member, set_up(), ms=2001)


def test_a_hall_can_keep_to_its_own_games(open_club, tmp_path):
    with open_club(f"sqlite:///{tmp_path / 'club.db'}", no_analysis=True) as club:
        member = club.account()
        assert member.GetHall()["no_analysis"]
        for call in (member.ShowPosition, member.AnalysePosition):
            with refused("forbidden", "only its own finished games"):
                call(variation=set_up())
        with refused("forbidden", "only its own finished games"):
            read(member, SLIPPED_RECORD.encode())
        game, ada, _ = club.crossword("RETAINS", "DOGSERN")
        ada.act(game, "pass")
        ada.act(game, "resign")
        assert analysed(ada, {"game_id": game})["moves"]


def test_long_analyses_run_out_before_quick_ones(club, monkeypatch):
    monkeypatch.setattr(club.replica.hall.limiter, "enabled", True)
    asker = club.account()
    for _ in range(limits.DEEP_ANALYSES.burst):
        with refused("bad_request"):
            analysed(asker, set_up(seat=5), ms=2000)
    with refused("rate_limited"):
        analysed(asker, set_up(), ms=2000)
    assert analysed(asker, set_up())["moves"]
