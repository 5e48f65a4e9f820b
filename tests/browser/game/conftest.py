import pytest

from tests.browser.game.moves import own_turn
from tests.support.api import Player, in_turn_order, start_game
from tests.support.game_page import GamePage

SEEN_TIPS = """for (const game of ["crossword", "letterpress"])
    localStorage.setItem(`letterhall.tips.${game}`, "true")"""


@pytest.fixture
def visit(new_page):
    """`visit(player, game, **options)`: a browser for that game, not yet opened.

    Motion is off unless asked for, since drawing it without a GPU is most of a test's cost.
    """

    def visit(player, game, *, tips=False, reduced_motion="reduce", **options):
        page = new_page(player, reduced_motion=reduced_motion, **options)
        if not tips:
            page.add_init_script(f"if (location.host) {{ {SEEN_TIPS} }}")
        return GamePage(page, player, game)

    return visit


@pytest.fixture
def duel(hall):
    """`duel(**options)`: a new game's id, and its two players in playing order."""

    def duel(names=("Ada", "Ben"), url=hall.url, **options):
        players = [Player.guest(url, name) for name in names]
        game = start_game(*players, **options)
        return game, *in_turn_order(game, *players)

    return duel


@pytest.fixture
def solo(hall):
    """`solo(**options)`: a new game against the computer, on the player's turn."""

    def solo(url=hall.url, **options):
        player = Player.guest(url, "Ada")
        game = start_game(player, computers=["relaxed"], **options)
        own_turn(player, game)
        return game, player

    return solo
