"""The tests' own hold on the luck of a hall that runs in other processes."""

import pytest

from tests.support.api import Player, start_game
from tests.support.games import play_on


@pytest.mark.parametrize("rules", ["letterio", "literati", "letterpress"])
def test_a_seed_decides_the_lots_the_tiles_and_the_computers_moves(hall, deal, rules):
    def opening(seed):
        deal(seed)
        player = Player.guest(hall.url)
        view = play_on(player, start_game(player, rules=rules, computers=["relaxed"]), 2)
        return view["you"], view["board"], view.get("rack"), view.get("owners")

    first, other, again = map(opening, (1, 2, 1))
    assert first == again != other


def test_a_test_chooses_its_tiles(ada, bob, deal):
    deal(racks=["AEINRST"], lots=False)
    view = ada.view(start_game(ada, bob))
    assert (view["you"], sorted(view["rack"]), view["bag"]) == (0, list("AEINRST"), 105 - 14)

    deal(board=["ABCDE"] * 5)
    assert ada.view(start_game(ada, bob, rules="letterpress"))["board"] == ["ABCDE"] * 5
