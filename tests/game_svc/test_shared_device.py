"""Crosswords whose players share a device."""

import pytest

from tests.game_svc.client import column, refused
from tests.rules.table import across

RACKS = "CATSERN", "DOGSERN", "PINSERN"


@pytest.mark.parametrize("rules", ["letterio", "literati"])
def test_a_crossword_seats_every_kind_of_player_at_once(club, rules):
    ada, bob = club.guest("Ada"), club.guest("Bob")
    game = ada.create(rules, ["open", "open", "relaxed"])
    ada.SetSeat(game_id=game, seat=1, opponent="local", name="Gran")
    bob.JoinGame(game_id=game)
    bob.StartGame(game_id=game)
    view = ada.StartGame(game_id=game)
    assert view["status"] == "playing"
    assert {view["seats"][seat]["name"] for seat in view["your_seats"]} == {"Ada", "Gran"}
    assert len(bob.view(game)["your_seats"]) == 1


def test_a_view_holds_only_the_rack_of_the_seat_in_front(club):
    game, ada, bob = club.crossword(*RACKS, players=[None, "local", None])

    def in_front(view):
        assert not any(seat.get("rack") for seat in view["seats"])
        return view["you"], "".join(sorted(view["rack"]))

    assert in_front(ada.view(game)) == (0, "ACENRST")
    assert in_front(ada.act(game, across("H8", "CAT"))) == (1, "DEGNORS")
    assert in_front(bob.view(game)) == (2, "EINNPRS")
    with refused("forbidden", "Hints"):
        ada.GetHint(game_id=game)

    view = ada.act(game, {"type": "swap", "letters": "DG"})
    assert in_front(view) == (0, "EEEENRS")
    assert view["story"][-1]["text"] == "Player 2 swapped 2 tiles."
    assert "letters" not in view["history"][-1]


def test_a_game_on_one_device_is_challenged_resigned_and_played_again(club):
    game, ada = club.crossword(*RACKS[:2], players=[None, "local"], challenge="strict")
    ada.act(game, across("H8", "TCA"))
    view = ada.act(game, "challenge")
    assert (view["history"][-1]["seat"], view["history"][-1]["upheld"]) == (1, True)
    assert (view["you"], sorted(view["rack"])) == (1, sorted(RACKS[1]))
    ada.act(game, across("H8", "DOG"))
    view = ada.act(game, "resign")
    assert column(view["seats"], "place") == [2, 1]

    again = ada.Rematch(game_id=game)
    assert (again["status"], again["your_seats"]) == ("playing", [0, 1])
    assert column(again["seats"], "name") == column(view["seats"], "name")[::-1]
