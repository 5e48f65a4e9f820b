"""A rematch is for those who played."""

from tests.game_svc.client import column, refused

RACKS = "CATSERN", "DOGSERN"


def finished(club, **options):
    game, ada, bob = club.crossword(*RACKS, **options)
    ada.act(game, "pass")
    bob.act(game, "resign")
    return game, ada, bob


def test_the_asker_is_told_of_a_refusal_and_no_stranger_takes_the_seat(club):
    game, ada, bob = finished(club, listed=True, rated=True)
    rematch = ada.Rematch(game_id=game)["id"]
    assert bob.view(game)["rematch"] == {"state": "offered", "seat": 0}
    assert ada.view(rematch)["is_rematch"]
    assert [p.view(rematch)["rematch_of"] for p in (ada, club.guest())] == [game, None]
    with refused("forbidden", "same players"):
        ada.SetSeat(game_id=rematch, seat=0, opponent="open")

    declined = {"state": "declined", "seat": 1}
    with ada.watching(game) as old_page, ada.watching(rematch) as new_page:
        old_page.next()
        assert bob.DeclineRematch(game_id=game)["rematch"] == declined
        assert old_page.next()["rematch"] == declined
        closed = new_page.until(lambda view: view["status"] == "abandoned")
    assert closed["notices"] == [f"{bob.name} declined the rematch."]
    assert rematch not in column(club.anyone.GetLobby()["tables"], "id")
    with refused("game_over"):
        club.account().JoinGame(game_id=rematch)

    assert bob.Rematch(game_id=game)["id"] != rematch
    assert ada.view(game)["rematch"] == {"state": "offered", "seat": 1}


def test_leaving_a_rematch_declines_it_or_takes_the_offer_back(club):
    game, ada, bob = finished(club)
    bob.LeaveGame(game_id=ada.Rematch(game_id=game)["id"])
    assert ada.view(game)["rematch"] == {"state": "declined", "seat": 1}
    (notice,) = ada.LeaveGame(game_id=ada.Rematch(game_id=game)["id"])["notices"]
    assert (bob.view(game)["rematch"], "took back" in notice) == (None, True)
    with refused("forbidden"):
        club.guest().DeclineRematch(game_id=game)


def test_a_watcher_is_led_to_a_rematch_only_if_it_is_listed_and_has_begun(club):
    for listed in (False, True):
        game, ada, bob = finished(club, listed=True)
        rematch = ada.Rematch(game_id=game)["id"]
        assert club.anyone.view(game)["rematch_id"] is None
        ada.SetOptions(game_id=rematch, options={"listed": listed})
        ada.Rematch(game_id=game)
        assert bob.Rematch(game_id=game)["status"] == "playing"
        assert bob.DeclineRematch(game_id=game)["rematch"]["state"] == "begun"
        seen = club.guest().view(game)
        assert (seen["rematch_id"], seen["rematch"]) == (rematch if listed else None, None)


def test_names_on_a_shared_device_stay_with_their_people(club):
    ada, table = club.guest("Ada"), {"rules": "letterpress", "opponents": ["local"] * 3}
    with refused("bad_request", "`names`"):
        ada.CreateGame(**table, names=["A", "B", "C", "D"])
    game = ada.CreateGame(**table, names=["", "Cy"])["id"]
    named = ada.SetSeat(game_id=game, seat=3, opponent="local", name=" Dee ")
    assert column(named["seats"], "name") == ["Ada", "Player 2", "Cy", "Dee"]

    view = ada.StartGame(game_id=game)
    order = column(view["seats"], "name")
    assert sorted(order) == ["Ada", "Cy", "Dee", "Player 2"]
    for _ in range(2):
        for _ in range(3):
            ada.act(view["id"], "resign")
        view, order = ada.Rematch(game_id=view["id"]), [*order[1:], order[0]]
        assert column(view["seats"], "name") == order
