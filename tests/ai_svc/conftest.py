import pytest

from ai_svc.computer import Computer
from ai_svc.words.word_list import EngineWords
from lexicon_svc.lists import standard_list
from lexicon_svc.usage import ranks


@pytest.fixture(scope="session")
def everyday_words():
    """The ranked words: a real list that is quick to build from."""
    return EngineWords.of(ranks(), ranks())


@pytest.fixture(scope="session")
def everyday_computer(everyday_words):
    return Computer(everyday_words)


@pytest.fixture(scope="session")
def standard_words():
    return EngineWords(standard_list().hash, standard_list().as_bytes(), ranks())
