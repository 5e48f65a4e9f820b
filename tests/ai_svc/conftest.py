import pytest

from ai_svc.computer import Computer
from ai_svc.word_list import WordList
from lexicon_svc.lists import standard_list
from lexicon_svc.usage import ranks


@pytest.fixture(scope="session")
def everyday_words():
    """The ranked words: a real list that is quick to build from."""
    return WordList.of(ranks(), ranks())


@pytest.fixture(scope="session")
def everyday_computer(everyday_words):
    return Computer(everyday_words)


@pytest.fixture(scope="session")
def standard_words():
    return WordList(standard_list().hash, standard_list().as_bytes(), ranks())
