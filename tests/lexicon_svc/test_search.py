"""FindWords, against a plain scan and at its limits."""

import threading
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from fnmatch import fnmatchcase
from itertools import islice
from random import Random

import pytest

from letterhall.runtime.errors import ServiceError
from letterhall.v1 import lexicon_pb2 as pb
from lexicon_svc import servicer
from lexicon_svc.lists import WordList, bundled_list
from lexicon_svc.search import Search
from lexicon_svc.spelling import SpellingIndex


def scan(words, kind, signs):
    if kind == "pattern":
        return [word for word in words if fnmatchcase(word, signs)]
    held = Counter(signs)
    return [
        word
        for word in words
        if (len(word) == len(signs) or (kind == "from_letters" and len(word) < len(signs)))
        and (Counter(word) - held).total() <= held["?"]
    ]


def random_search(rng, words, letters):
    kind, signs = rng.choice(["anagram", "from_letters", "pattern"]), list(rng.choice(words))
    for _ in range(rng.randint(0, 5)):
        at = rng.randrange(len(signs))
        signs[at] = rng.choice(["?", "?", rng.choice(letters)])
        if kind == "pattern":
            signs[at : at + rng.randint(0, 6)] = "*"
        elif kind == "from_letters":
            signs += rng.choices(letters, k=2)
    if kind != "pattern":
        rng.shuffle(signs)
    return kind, "".join(signs)


@pytest.mark.parametrize("name", ["standard", "de", "es"])
def test_searches_agree_with_a_plain_scan(name):
    whole, rng = bundled_list(name), Random(name)
    words = list(islice(whole, 0, None, whole.word_count // 500))
    index, found_some = WordList(words, traits=whole.traits).spelling, 0
    for _ in range(200):
        kind, signs = random_search(rng, words, whole.alphabet.letters)
        expected, after = scan(words, kind, signs), rng.choice(words)
        found = Search.parse(kind, signs.lower(), whole.alphabet).run(index)
        assert (list(found.words()), found.count()) == (expected, len(expected)), (kind, signs)
        assert list(found.words(after)) == [word for word in expected if word > after]
        found_some += bool(expected)
    assert found_some > 100


def find(lexicon, **fields):
    return lexicon.FindWords(pb.FindWordsRequest(**fields))


def test_the_three_searches(lexicon):
    assert find(lexicon, anagram="tac").words == ["ACT", "CAT"]
    assert find(lexicon, from_letters="TAC").words == ["ACT", "AT", "CAT", "TA"]
    assert find(lexicon, pattern="qu?z*ing").words == ["QUIZZING"]
    assert "SCHÖN" in find(lexicon, list={"name": "de"}, anagram="nöh?s").words


def test_pages_join_up(lexicon):
    whole, pages = find(lexicon, pattern="*ZZ?", page_size=10_000), []
    assert (whole.total, whole.next_page_token) == (len(whole.words), "")
    while not pages or pages[-1].next_page_token:
        token = pages[-1].next_page_token if pages else ""
        pages.append(find(lexicon, pattern="*ZZ?", page_size=3, page_token=token))
    assert [word for page in pages for word in page.words] == whole.words
    assert {page.total for page in pages} == {whole.total}
    assert len(pages) > 2
    assert len(find(lexicon, pattern="*").words) == 1000


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({}, "bad_request", "Give one of"),
        ({"anagram": ""}, "bad_request", "at least one"),
        ({"anagram": "CA*"}, "bad_request", "Only a pattern"),
        ({"pattern": "C[AO]T"}, "bad_request", r"'\[' is not one of"),
        ({"from_letters": "ÉTÉ"}, "bad_request", "'É' is not one of"),
        ({"pattern": "*A" * 33}, "too_large", "at most 64"),
        ({"pattern": "é" * 500_000}, "too_large", "at most 64"),
        ({"pattern": "*", "page_size": 2**32 - 1}, "too_large", "10,000"),
        ({"pattern": "*", "page_token": "2"}, "bad_request", "page_token"),
    ],
)
def test_a_search_past_its_limits_is_refused(lexicon, fields, code, cause):
    with pytest.raises(ServiceError, match=cause) as raised:
        find(lexicon, **fields)
    assert raised.value.code == code


def test_searches_that_pile_up_are_turned_away_and_hold_up_no_check(start_lexicon, monkeypatch):
    lexicon, may_end, matching = (
        start_lexicon(standard="cat\n"),
        threading.Event(),
        SpellingIndex.matching,
    )

    def slow(index, pattern):
        may_end.wait()
        return matching(index, pattern)

    monkeypatch.setattr(SpellingIndex, "matching", slow)
    monkeypatch.setattr(servicer, "MAX_SEARCHES_WAITING", 2)
    with ThreadPoolExecutor(3) as callers:
        calls = [callers.submit(find, lexicon, pattern="*") for _ in range(3)]
        try:
            (refused,), waiting = wait(calls, return_when=FIRST_COMPLETED)
            assert refused.exception().code == "unavailable"
            assert lexicon.CheckWords(pb.CheckWordsRequest(words=["cat"])).valid == [True]
            assert find(lexicon, anagram="T?C").words == ["CAT"]
        finally:
            may_end.set()
    assert [call.result().words for call in waiting] == [["CAT"], ["CAT"]]
