import pytest

from game_svc.model.glicko import Rating, after_game, after_period
from game_svc.people import profiles
from game_svc.storage import schema
from tests.game_svc.client import column, is_over, refused
from tests.rules.table import across

DAY = 86_400
RACKS = "CATSERN", "DOGSERN"


def test_the_worked_example_in_glickmans_paper():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = after_period(Rating(1500, 200, 0.06), results)
    # The paper rounds at each step, which moves its last digit.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_game_of_several_is_rated_pair_by_pair():
    ratings = [Rating(1500, 200), Rating(1400, 30), Rating(1550, 100), Rating(1700, 300)]
    assert after_game(ratings, [3, 4, 1, 1])[0].rating == pytest.approx(1464.06, abs=0.01)
    assert [new.rating for new in after_game([Rating(), Rating()], [1, 1])] == [1500, 1500]


def test_an_upset_raises_volatility():
    assert after_period(Rating(1000, 50), [(Rating(2400, 50), 1)]).volatility > 0.06


def beats(club, winner, loser, rules="letterio", **options):
    club.wait(1)
    game, *_ = club.crossword(*RACKS, rules=rules, players=[loser, winner], **options)
    loser.act(game, across("H8", "CAT"))
    winner.act(game, "pass")
    return loser.act(game, "resign")


def test_each_game_has_its_own_rating_chart_and_leaderboard(own_club):
    club = own_club
    ada, bob, cy, dee = (club.account(name) for name in ("Ada", "Bob", "Cy", "Dee"))
    assert column(beats(club, ada, bob, rated=True)["seats"], "rating_change") == [-162, 162]
    beats(club, cy, dee, rated=True)
    beats(club, bob, ada, "literati", rated=True)
    beats(club, dee, ada)

    leaders = club.anyone.GetLeaderboard(rules="letterio")["leaders"]
    assert [(leader["rank"], leader["rating"]) for leader in leaders] == [
        *[(1, 1662)] * 2,
        *[(3, 1338)] * 2,
    ]
    assert club.anyone.GetLeaderboard(rules="literati")["leaders"][0]["player"] == bob.player
    assert club.anyone.GetLeaderboard(rules="letterpress")["leaders"] == []
    with refused("bad_request"):
        club.anyone.GetLeaderboard(rules="chess")

    second = beats(club, ada, cy, rated=True)["seats"][1]
    letterio, literati = club.anyone.GetProfile(player_id=ada.id)["ratings"]
    assert column(letterio["history"], "rating") == [1662, 1662 + second["rating_change"]]
    assert (letterio["games"], letterio["provisional"], literati["rating"]) == (2, True, 1338)


def test_an_abandoned_game_changes_no_rating(club):
    game, ada, _ = club.crossword(*RACKS, rated=True)
    view = ada.act(game, "resign")
    assert (view["status"], column(view["seats"], "rating_change")) == ("abandoned", [None, None])
    assert ada.GetProfile(player_id=ada.id)["ratings"] == []


def test_a_rated_game_of_three_is_rated_once_when_it_ends(club):
    game, ada, bob, cy = club.crossword(*RACKS, RACKS[0], rated=True)
    ada.act(game, across("H8", "CAT"))
    for player in (bob, cy):
        player.act(game, "pass")
    ada.act(game, "resign")
    assert ada.GetProfile(player_id=ada.id)["ratings"] == []
    changes = column(bob.act(game, "resign")["seats"], "rating_change")
    assert changes[0] == -changes[2] < changes[1] == 0

    cy.SendChat(game_id=game, text="Good game")
    cy.Rematch(game_id=game)
    assert column(cy.view(game)["seats"], "rating_change") == changes
    assert column(cy.GetProfile(player_id=cy.id)["ratings"], "games") == [1]


def test_a_profile_pages_through_results_and_keeps_games_by_link_private(club, monkeypatch):
    monkeypatch.setattr(profiles, "PAGE_SIZE", 2)
    ada, bob = club.guest(), club.guest()
    games = [beats(club, ada, bob, listed=listed)["id"] for listed in (True, False, True, True)]

    def seen_by(viewer):
        first = viewer.GetProfile(player_id=ada.id)
        second = viewer.GetProfile(player_id=ada.id, page=first["next_page"])
        assert second["next_page"] is None
        return column(first["games"] + second["games"], "id")

    assert seen_by(ada) == games[::-1]
    assert seen_by(club.anyone) == [games[3], games[2], games[0]]
    with refused("bad_request", "`page`"):
        ada.GetProfile(player_id=ada.id, page="9" * 30)


def test_a_game_is_rated_only_if_everyone_has_had_a_turn(club):
    game, ada, bob = club.crossword(*RACKS, rated=True, clock={"turn_seconds": 60})
    ada.act(game, "pass")
    club.wait(61)
    view = ada.wait_for(game, is_over)
    assert (view["status"], column(view["seats"], "rating_change")) == ("finished", [None, None])
    assert [p.GetProfile(player_id=p.id)["ratings"] for p in (ada, bob)] == [[], []]


def test_provisional_ratings_rank_last_and_idleness_makes_a_rating_provisional(own_club):
    club = own_club
    ada, bob, cy = (club.account(name) for name in ("Ada", "Bob", "Cy"))
    beats(club, ada, bob, rated=True)
    settled = {"rating": 1400, "deviation": 60, "volatility": 0.06, "games": 80}
    own = {"player_id": cy.id, "rules": "letterio", "rated_at_ms": club.now_ms}
    club.execute(schema.ratings.insert().values(own | settled))

    def board():
        leaders = club.anyone.GetLeaderboard(rules="letterio")["leaders"]
        (rating,) = cy.GetProfile(player_id=cy.id)["ratings"]
        ranked = [(each["rank"], each["player"]["name"], each["provisional"]) for each in leaders]
        return ranked, rating["deviation"], rating["provisional"]

    cy_first = [(1, "Cy", False), (2, "Ada", True), (3, "Bob", True)]
    assert board() == (cy_first, 60, False)
    club.wait(365 * DAY)
    assert board() == (cy_first, 110, False)
    club.wait(30 * DAY)
    assert board() == ([(1, "Ada", True), (2, "Cy", True), (3, "Bob", True)], 113, True)
    beats(club, cy, bob, rated=True)
    assert 100 < board()[1] < 113
