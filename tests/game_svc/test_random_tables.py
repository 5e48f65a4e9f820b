import os
from collections import Counter

import pytest

from tests.game_svc.random_tables import RandomTable

GAMES = int(os.environ.get("LETTERHALL_RANDOM_TABLES", "6"))


@pytest.mark.timeout(300 + 10 * GAMES)
def test_random_games_replay_from_storage_and_show_no_secret(club):
    other, accounts, seen = club.add_replica(), [club.account() for _ in range(6)], Counter()
    for seed in range(GAMES):
        try:
            seen += RandomTable(club, other, accounts, seed).play()
        except Exception as failure:
            failure.add_note(f"at the random table with seed {seed}")
            raise
    print(dict(seen.most_common()))
    assert seen.keys() >= {"ChooseMove", "JudgeMove", "withdrawn", "stale_turn", "timeout"}
