"""Faults that other game sites have met, each named for the public report of it.

Those that lie in a browser alone are tested there.
"""

from concurrent.futures import ThreadPoolExecutor

from game_svc.model.job import LEASE_MS
from game_svc.storage import schema
from letterhall.rules import Swap
from letterhall.v1.ai_pb2 import ChooseMoveRequest
from tests.game_svc.client import column, is_over, outcome, refused, seconds_left
from tests.rules.table import across, down

CAT, DOG = "CATSERN", "DOGSERN"


def test_xanado_2_going_out_with_a_non_word_waits_and_can_be_challenged_off(club):
    game, ada, bob = club.crossword("TCA", DOG, bag="", challenge="strict")
    waiting = ada.act(game, across("H8", "TCA"))
    assert (waiting["status"], waiting["to_move"], waiting["rack"]) == ("playing", None, "")
    assert waiting["open_challenge"]["final"]

    bob.act(game, "challenge")
    view = ada.view(game)
    assert (view["status"], view["to_move"], view["rack"]) == ("playing", 1, "TCA")
    assert bob.act(game, across("H8", "DOG"))["history"][-1]["words"] == ["DOG"]


def test_xanado_24_a_failed_challenge_of_going_out_moves_the_racks_once(club):
    game, ada, bob, cy, _ = club.crossword("CAT", "Q", "Z", "V", bag="", challenge="strict")
    ada.act(game, across("H8", "CAT"))
    view = bob.act(game, "challenge")
    assert (view["status"], view["ending"]) == ("finished", "went_out")
    assert column(view["seats"], "score") == [5 + 10 + 9 + 5, -10, -9, -5]
    with refused("game_over"):
        cy.act(game, "challenge")
    assert cy.view(game)["seats"] == view["seats"]


def test_xanado_120_a_turn_owed_does_not_block_the_ending(club):
    game, ada, bob, cy = club.crossword("CATQ", "S", "Z", bag="", challenge="strict")
    ada.act(game, across("H8", "CAT"))
    assert column(cy.act(game, "challenge")["seats"], "turns_owed") == [0, 0, 1]
    bob.act(game, across("K8", "S"))
    ada.act(game, "accept")
    view = cy.act(game, "accept")
    assert (view["status"], view["ending"]) == ("finished", "went_out")


def test_xanado_66_challenging_a_good_word_with_an_empty_bag_costs_a_turn_only(club):
    game, ada, bob = club.crossword("CATS", "DOG", bag="", challenge="strict")
    ada.act(game, across("H8", "CAT"))
    view = bob.act(game, "challenge")
    assert (view["status"], view["to_move"]) == ("playing", 0)
    assert view["history"][-1]["upheld"] is False


def test_liwords_1670_a_play_challenged_off_restores_board_rack_score_and_bag(club):
    game, ada, bob = club.crossword(CAT, DOG, bag="QZXJKVWYBF", challenge="strict")
    before = club.stored(game).game.position
    assert set(ada.act(game, across("H8", "TCA"))["rack"]) - set(CAT)
    bob.act(game, "challenge")
    assert club.stored(game).game.position == before
    view = ada.view(game)
    assert (view["rack"], view["bag"], view["seats"][0]["score"]) == (CAT, 10, 0)
    assert set("".join(view["board"])) == {"."}


def test_netskrafl_9_after_a_pass_the_second_player_makes_the_opening(club):
    game, ada, bob = club.crossword(CAT, DOG)
    ada.act(game, "pass")
    with refused("bad_placement", "centre"):
        bob.act(game, across("A1", "DOG"))
    assert bob.act(game, across("H8", "DOG"))["seats"][1]["score"] == 6


def test_macondo_123_the_server_finds_whole_words_and_never_scores_a_lone_letter(club):
    game, ada, bob = club.crossword("CATSSSS", "SSSSSSS")
    with refused("bad_placement"):
        ada.act(game, across("H8", "A"))
    ada.act(game, across("H8", "CAT"))
    before = bob.act(game, across("G8", "S"))["history"][-1]
    after = ada.act(game, down("K8", "S"))["history"][-1]
    assert (before["words"], before["score"]) == (["SCAT"], 7)
    assert (after["words"], after["score"]) == (["SCATS"], 9)


def test_saito_lite_rust_1927_a_swap_with_an_empty_bag_is_refused_with_the_reason(club):
    game, ada, _ = club.crossword("QV", DOG, bag="", rules="literati")
    before = ada.view(game)
    with refused("swap_not_allowed", "The bag is empty"):
        ada.act(game, Swap("QV"))
    assert ada.view(game) == before


def test_saito_lite_rust_1432_tiles_sent_with_a_pass_never_reach_the_board(club):
    game, ada, bob = club.crossword(CAT, DOG)
    ada.act(game, {"type": "pass", "tiles": [{"at": "H8", "letter": "C"}]})
    board = bob.act(game, across("H8", "DOG"))["board"]
    assert ada.view(game)["board"] == board
    assert "".join(board).replace(".", "") == "DOG"


def test_macondo_288_the_master_challenges_a_non_word_that_goes_out(club):
    game, ada = club.crossword("TCA", "DOG", bag="", players=[None, "master"], challenge="strict")
    ada.act(game, across("H8", "TCA"))
    view = ada.wait_for(game, lambda view: view["turn"] == 3)
    assert column(view["history"], "type") == ["play", "challenge", "play"]
    assert view["history"][1]["invalid"] == ["TCA"]
    # Going out wins Ada's rack as well, which a search by the real end rule knows.
    assert (view["seats"][1]["tiles_held"], view["open_challenge"]["final"]) == (0, True)


def test_liwords_1543_a_computer_turn_whose_worker_died_is_played_once(club):
    game, ada = club.crossword(CAT, DOG, players=[None, "normal"], clock={"turn_seconds": 86_400})
    with club.ai.holding("ChooseMove") as arrival:
        ada.act(game, across("H8", "CAT"))
        arrival()
        club.replica.stop()
    # A worker that is killed hands nothing back.
    dead_lease = schema.jobs.update().filter_by(key=game)
    club.execute(dead_lease.values(leased_until_ms=club.now_ms + LEASE_MS))
    club.replica = club.add_replica()
    club.wait(LEASE_MS / 1000)

    view = ada.wait_for(game, lambda view: view["to_move"] == 0)
    assert column(view["history"], "seat") == [0, 1]
    asked = [r for r in club.ai.requests("ChooseMove", ChooseMoveRequest) if r.view.id == game]
    assert len(asked) == 2


def test_liwords_78_a_clock_runs_out_unwatched_as_of_the_deadline(club):
    game, ada, _ = club.crossword(CAT, DOG, clock={"turn_seconds": 60})
    deadline = ada.act(game, across("H8", "CAT"))["deadline_at_ms"]
    club.wait(3600)
    club.wait_for_stored(game, lambda table: table.is_over)

    assert club.stored(game).game.events[-1].at_ms == deadline
    view = ada.view(game)
    assert (view["ending"], column(view["seats"], "place")) == ("timeout", [1, 2])


def test_liwords_1683_after_a_failed_challenge_the_clock_shows_the_true_remainder(club):
    game, ada, bob = club.crossword(CAT, DOG, challenge="strict", clock={"bank_seconds": 10})
    ada.act(game, across("H8", "CAT"))
    club.wait(8.5)
    assert seconds_left(bob.act(game, "challenge")) == [10, 1.5]
    club.wait(2)
    assert seconds_left(bob.view(game)) == [8, 1.5]


def test_lila_5921_a_move_at_the_deadline_stands_or_loses_but_never_both(club):
    def move_with(seconds_to_spare):
        game, ada, bob = club.crossword(CAT, DOG, clock={"turn_seconds": 5})
        ada.act(game, "pass")
        club.wait(5 - seconds_to_spare)
        return game, bob

    game, bob = move_with(0.001)
    assert bob.act(game, across("H8", "DOG"))["status"] == "playing"

    game, bob = move_with(0)
    with refused("game_over"):
        bob.act(game, across("H8", "DOG"), turn=1)
    assert column(bob.view(game)["history"], "type") == ["pass", "timeout"]

    # The move is in time, but the deadline is acted on while its words are being checked.
    game, bob = move_with(0.001)
    with ThreadPoolExecutor() as pool, club.lexicon.holding("CheckWords") as arrival:
        moving = pool.submit(outcome, bob.act, game, across("H8", "DOG"))
        arrival()
        club.wait(0.001)
        bob.wait_for(game, is_over)
    assert moving.result() == "game_over"
    assert column(bob.view(game)["history"], "type") == ["pass", "timeout"]


def test_liwords_84_xanado_44_rematch_twice_makes_one_game_without_penalties(club):
    options = {"challenge": "strict", "clock": {"bank_seconds": 60}}
    game, ada, bob, cy = club.crossword(CAT, DOG, DOG, **options)
    ada.act(game, across("H8", "CAT"))
    club.wait(3)
    assert cy.act(game, "challenge")["seats"][2]["turns_owed"] == 1
    ada.act(game, "resign")
    ended = cy.act(game, "resign")

    games_before = len(club.rows(schema.games))
    with ThreadPoolExecutor(6) as pool:
        offers = list(pool.map(lambda player: player.Rematch(game_id=game), [ada, bob, cy] * 2))
    (rematch,) = set(column(offers, "id"))
    assert len(club.rows(schema.games)) == games_before + 1
    view = ada.view(rematch)
    assert (view["status"], view["options"]) == ("playing", ended["options"])
    assert column(view["seats"], "player_id") == [bob.id, cy.id, ada.id]
    assert column(view["seats"], "turns_owed") == [0, 0, 0]
    assert seconds_left(view) == [60, 60, 60]


def test_lichess_mobile_313_stale_actions_are_refused_and_repeats_apply_once(club):
    game, ada, bob = club.crossword(CAT, DOG)
    first = ada.act(game, across("H8", "CAT"), turn=0, request_id="one")
    assert ada.act(game, across("H8", "CAT"), turn=0, request_id="one") == first
    bob.act(game, "pass")
    with refused("stale_turn"):
        ada.act(game, "pass", turn=0)
    assert ada.act(game, across("H8", "CAT"), turn=0, request_id="one")["turn"] == 2


def test_saito_lite_rust_1586_a_move_whose_sender_hangs_up_happens_wholly_or_not_at_all(club):
    game, ada, _ = club.crossword(CAT, DOG)
    before = ada.view(game)
    with club.lexicon.holding("CheckWords") as arrival:
        call = ada.begin_action(game, across("H8", "CAT"), turn=0, request_id="reloaded")
        arrival()
        call.cancel()
        assert ada.view(game) == before

    # This time the database is busy, so the caller has gone by the time that the move is stored.
    with ada.watching(game) as live:
        live.next()
        with club.locking(game):
            call = ada.begin_action(game, across("H8", "CAT"), turn=0, request_id="reloaded")
            club.wait_for_commit(game)
            call.cancel()
        view = live.next()
    assert (view["turn"], view["rack"], view["seats"][0]["score"]) == (1, "SERNEEE", 5)
    assert ada.view(game) == view


def test_playhex_79_a_late_subscriber_gets_the_current_state_even_a_finished_one(club):
    game, ada, bob = club.crossword(CAT, DOG)
    ada.act(game, across("H8", "CAT"))
    with bob.watching(game) as live:
        assert live.next() == bob.view(game)
    ada.act(game, "resign")
    with bob.watching(game) as live:
        assert live.next()["status"] == "finished"


def test_liwords_1623_live_updates_hide_what_the_first_load_hides(club):
    game, ada, bob = club.crossword(CAT, DOG)
    with club.anyone.watching(game) as watcher, bob.watching(game) as opponent:
        watcher.next(), opponent.next()
        ada.act(game, Swap("CT"))
        seen = watcher.next()
        assert seen == club.anyone.view(game)
        assert opponent.next() == bob.view(game)
    assert seen["rack"] is None
    assert not any("rack" in seat for seat in seen["seats"])


def test_liwords_134_a_player_sees_the_letters_of_both_swaps_and_others_only_counts(club):
    game, ada, bob = club.crossword(CAT, DOG)
    ada.act(game, Swap("CT"))
    bob.act(game, Swap("D"))
    club.restart()
    ada.act(game, Swap("RNS"))

    def swaps(viewer):
        return [(entry["count"], entry.get("letters")) for entry in viewer.view(game)["history"]]

    assert swaps(ada) == [(2, "CT"), (1, None), (3, "RNS")]
    assert swaps(bob) == [(2, None), (1, "D"), (3, None)]
    assert swaps(club.anyone) == [(2, None), (1, None), (3, None)]


def test_lila_5152_two_rated_losses_at_once_both_count(club):
    loser = club.account()
    games = []
    for _ in range(2):
        game, _, winner = club.crossword(CAT, DOG, players=[loser, None], rated=True)
        loser.act(game, across("H8", "CAT"))
        winner.act(game, "pass")
        games.append(game)
    with ThreadPoolExecutor() as pool:
        endings = list(pool.map(lambda game: loser.act(game, "resign"), games))

    first, second = sorted((view["seats"][0] for view in endings), key=lambda seat: -seat["rating"])
    (rating,) = loser.GetProfile(player_id=loser.id)["ratings"]
    assert (first["rating"], first["rating_change"]) == (1500, -162)
    assert second["rating"] == 1338
    assert (rating["games"], rating["rating"]) == (2, 1338 + second["rating_change"])
    assert second["rating_change"] < 0


def test_netskrafl_104_an_unreachable_word_check_is_never_called_not_a_word(club):
    game, ada, _ = club.crossword(CAT, DOG)
    before = ada.view(game)
    with club.lexicon.down(), refused("unavailable", "The word check cannot be reached"):
        ada.act(game, across("H8", "CAT"))
    assert ada.view(game) == before
    assert ada.act(game, across("H8", "CAT"))["turn"] == 1
