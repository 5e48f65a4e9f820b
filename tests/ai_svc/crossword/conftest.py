import pytest

from ai_svc.computer import Computer
from tests.ai_svc.crossword.tables import BOARDS, expert_turns, lexicon


@pytest.fixture(scope="session")
def everyday_lexicon(everyday_words):
    return lexicon(everyday_words.split())


@pytest.fixture(scope="session")
def standard_computer(standard_words):
    return Computer(standard_words)


@pytest.fixture(scope="session")
def recorded_turns(everyday_computer):
    """Every turn of one game on each of our boards."""
    return [
        game
        for seed, (rule_set, layout) in enumerate(BOARDS)
        for game in expert_turns(everyday_computer, rule_set, seed, layout)
    ]
