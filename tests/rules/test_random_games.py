from tests.rules.random_games import play_games

ENDINGS = {"went_out", "passes", "scoreless", "wordless", "board_full", "stalemate", "rounds"}
DEPARTURES = {"resign", "timeout", "absent", "abandoned"}
REFUSALS = {
    "not_your_turn", "stale_turn", "game_over", "too_soon", "not_a_word", "bad_placement",
    "tiles_not_held", "swap_not_allowed", "word_repeated", "nothing_to_challenge",
}  # fmt: skip


def test_invariants_hold_through_every_ending_and_refusal():
    assert set(play_games(400)) >= ENDINGS | DEPARTURES | REFUSALS | {"upheld", "not upheld"}
