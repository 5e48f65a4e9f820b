"""Each field of a view, and who may see it."""

from tests.support.amateur import PASS, square
from tests.support.api import in_turn_order, start_game
from tests.system.scenes import ACCEPT, CHALLENGE, RESIGN, non_word, opening


def test_a_new_crossword_shows_its_rules_and_only_the_viewers_rack(ada, bob, watcher):
    for rules, bingo, tiles, q in (("letterio", 40, 105, 10), ("literati", 35, 108, 5)):
        game = start_game(ada, bob, rules=rules)
        view, watched = ada.view(game), watcher.view(game)
        assert (view["id"], view["rules"], view["status"]) == (game, rules, "playing")
        assert (view["turn"], view["to_move"], view["history"]) == (0, 0, [])
        assert (view["bingo"], view["bag"], view["values"]["Q"]) == (bingo, tiles - 14, q)
        assert view["board"] == ["." * 15] * 15
        assert [len(row) for row in view["layout"]] == [15] * 15
        assert set("".join(view["layout"])) == set(".dtDT")
        assert len(view["rack"]) == 7
        assert (watched["rack"], watched["you"]) == (None, None)
        assert not any("rack" in seat for seat in view["seats"] + watched["seats"])
    assert "?" in view["rack"]
    assert view["tile_counts"] == {}


def test_a_play_in_lower_case_lands_scores_and_is_recorded(ada, bob, watcher):
    view, move, (first, _) = opening(ada, bob, rules="literati")
    tiles = move["tiles"]
    tiles[0]["blank"] = not any(tile.get("blank") for tile in tiles) or tiles[0].get("blank")
    lower = [t | {"at": t["at"].lower(), "letter": t["letter"].lower()} for t in tiles]
    after = first.act(view, {"type": "play", "tiles": lower})

    points, multiple = 0, 1
    for tile in tiles:
        row, column = int(tile["at"][1:]) - 1, ord(tile["at"][0]) - ord("A")
        letter, bonus = tile["letter"], view["layout"][row][column]
        assert after["board"][row][column] == (letter.lower() if tile.get("blank") else letter)
        points += (
            0 if tile.get("blank") else view["values"][letter] * {"d": 2, "t": 3}.get(bonus, 1)
        )
        multiple *= {"D": 2, "T": 3}.get(bonus, 1)
    (entry,) = after["history"]
    assert entry == {
        "type": "play",
        "tiles": [{key: value for key, value in tile.items() if value} for tile in tiles],
        "seat": 0,
        "words": ["".join(tile["letter"] for tile in tiles)],
        "score": points * multiple,
    }
    assert [seat["score"] for seat in after["seats"]] == [entry["score"], 0]
    assert (after["turn"], after["to_move"], after["bag"]) == (1, 1, view["bag"] - len(tiles))
    assert len(after["rack"]) == 7
    assert watcher.view(view["id"])["history"] == [entry]


def test_a_swap_shows_others_only_its_count(ada, bob, watcher):
    view, _, (first, second) = opening(ada, bob)
    after = first.act(view, {"type": "swap", "letters": view["rack"][:3].lower()})
    assert sorted(after["history"][0]["letters"]) == sorted(view["rack"][:3])
    assert (after["bag"], len(after["rack"])) == (view["bag"], 7)
    for other in (second, watcher):
        seen = {"type": "swap", "count": 3, "seat": 0, "words": [], "score": 0}
        assert other.view(view["id"])["history"] == [seen]


def test_a_letterpress_word_takes_its_tiles(ada, bob):
    view, move, (first, _) = opening(ada, bob, rules="letterpress")
    assert (view["owners"], view["played"]) == (["....."] * 5, [])
    after = first.act(view, move)
    marks = {square(r, c): (view["board"][r][c], after["owners"][r][c]) for r, c in _places(5)}
    word = "".join(marks[cell][0] for cell in move["cells"])
    assert {cell for cell, (_, owner) in marks.items() if owner == "0"} == set(move["cells"])
    assert (after["played"], after["board"]) == ([word], view["board"])
    assert after["seats"][0]["score"] == len(word)
    recorded = move | {"seat": 0, "words": [word], "score": len(word)}
    assert after["history"][0].items() >= recorded.items()


def _places(size):
    return [(row, column) for row in range(size) for column in range(size)]


def test_chat_and_accept_raise_the_version_but_not_the_turn(ada, bob):
    view, move, (first, second) = opening(ada, bob, challenge="strict")
    views = [first.act(view, move)]
    views.append(second.post(f"/games/{view['id']}/chat", text="Nice"))
    views.append(second.act(views[-1], ACCEPT))
    assert [(each["turn"], len(each["history"])) for each in views] == [(1, 1)] * 3
    assert views[0]["version"] < views[1]["version"] < views[2]["version"]


def test_a_move_that_is_challenged_off_stays_in_the_history_as_withdrawn(ada, bob):
    view, _, (first, second) = opening(ada, bob, challenge="strict")
    bluff, word = non_word(view)
    after = second.act(first.act(view, bluff), CHALLENGE)
    played, challenge = after["history"]
    assert (played["words"], played["withdrawn"]) == ([word], True)
    assert (challenge["type"], challenge["seat"]) == ("challenge", 1)
    assert (after["turn"], after["to_move"], after["board"]) == (2, 1, view["board"])
    assert after["seats"][0]["score"] == 0
    assert sorted(first.view(view["id"])["rack"]) == sorted(view["rack"])


def test_a_tie_shares_a_place_above_whoever_resigned(ada, bob, cy):
    game = start_game(ada, bob, cy, rules="letterpress")
    first, second, third = in_turn_order(game, ada, bob, cy)
    view = third.act(first.act(first.view(game), PASS), RESIGN, turn=0)
    assert (view["status"], view["turn"]) == ("playing", 2)
    assert view["history"][1].items() >= {"type": "resign", "seat": 2}.items()
    assert [seat["place"] for seat in view["seats"]] == [None] * 3
    view = second.act(view, PASS)
    assert (view["status"], view["to_move"]) == ("finished", None)
    assert [seat["place"] for seat in view["seats"]] == [1, 1, 3]


def test_once_a_game_is_over_each_seat_has_its_rack(ada, bob, watcher):
    view, _, (first, second) = opening(ada, bob)
    racks = [player.view(view["id"])["rack"] for player in (first, second)]
    for player in (first, second, first):
        view = player.act(view, PASS)
    seats = watcher.view(view["id"])["seats"]
    assert [seat["rack"] for seat in seats] == racks
    worth = [sum(view["values"].get(tile, 0) for tile in rack) for rack in racks]
    assert [seat["score"] for seat in seats] == [-points for points in worth]


def test_resigning_before_the_first_move_abandons_the_game(ada, bob):
    view = bob.act(bob.view(start_game(ada, bob)), RESIGN)
    assert (view["status"], view["to_move"]) == ("abandoned", None)
    assert [seat["place"] for seat in view["seats"]] == [None, None]
