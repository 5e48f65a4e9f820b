"""The bundled data says what players and the docs expect of it."""

from collections import Counter
from importlib.resources import files
from random import Random

import pytest

from letterhall.v1 import lexicon_pb2 as pb
from lexicon_svc.bundled import bundled_words
from lexicon_svc.definitions import senses_of
from lexicon_svc.lists import WordList, standard_list
from lexicon_svc.usage import offensive_words, ranks
from tests.support.cases import case_path
from tests.support.tools import ROOT


def test_the_docs_give_the_true_counts_and_hash():
    words, page = standard_list(), (ROOT / "docs" / "words.md").read_text()
    counts = len(words.words), sum(len(word) <= 15 for word in words.words), len(ranks())
    assert all(f"{count:,}" in page for count in counts)
    assert words.hash in page


def test_it_holds_all_of_enable():
    assert all(standard_list().check(case_path("words.txt").read_text().split()))


def test_it_holds_british_spellings_and_the_words_that_its_source_lacks():
    words = """colour centre realise analyse manoeuvrable judgemental pyjama kilometre ploughman
        defenceless haemoglobin analysing moustached knickknack razzmatazzes"""
    assert all(standard_list().check(words.split()))


def test_it_holds_no_newer_words_names_or_slips():
    assert not any(standard_list().check(["qi", "za", "london", "greenuk", "verey", "a"]))


def test_common_words_rank_first():
    assert ranks()["YOU"] == 1
    assert ranks()["HOUSE"] < ranks()["COTTAGE"] < ranks()["BUNGALOW"]
    assert "ZYZZYVA" not in ranks()


def test_a_word_that_is_common_only_as_a_name_is_listed_but_not_ranked():
    names = ["JOHN", "JANE", "NANCY", "TEXAS"]
    assert all(standard_list().check(names))
    assert not ranks().keys() & names
    assert ranks().keys() >= {"BILL", "ROSE", "MARK"}


def test_offensive_words_come_with_their_plurals():
    listed = set(standard_list().words)
    assert {"ABO", "DAGOES", "GYPSIES", "HONKIES", "SQUAW", "WOPS"} <= offensive_words()
    plurals = {f"{word}S" for word in offensive_words() if not word.endswith("S")}
    assert plurals & listed <= offensive_words()


def test_the_computer_also_avoids_upsetting_words():
    assert {"NAZI", "OLDSQUAWS", "RAPED", "SUICIDE"} <= offensive_words()


def test_innocent_words_are_not_offensive():
    innocent = "CHUNKY GABLES SPICES JAPES KUMQUAT NIGGLE JIG SPADE WELFARE BLACK GAY HOE TINKER"
    assert offensive_words().isdisjoint(innocent.split())


def test_every_word_of_two_or_three_letters_has_a_definition():
    words = bundled_words("modern/words")
    assert [word for word in words if len(word) <= 3 and not senses_of(word)] == []


@pytest.mark.parametrize(
    ("word", "headword", "meaning"),
    [
        ("AT", "AT", "in the place"),
        ("WAS", "BE", "to exist"),
        ("DOES", "DO", "to perform"),
        ("MICE", "MOUSE", "rodents"),
        ("HOPING", "HOPE", "wish"),
        ("HOPPING", "HOP", "jump"),
        ("SEED", "SEED", "fruit"),
        ("BUILDING", "BUILDING", "a roof and walls"),
        ("TABLES", "TABLE", "furniture"),
        ("BANANA", "BANANA", "fruit"),
        ("TIGER", "TIGER", "feline"),
        ("COLOUR", "COLOUR", "visual attribute"),
        ("LIED", "LIED", "told an untruth"),
        ("SINGED", "SINGED", "burned slightly"),
        ("PUTTED", "PUTTED", "golf"),
        ("OTHERS", "OTHERS", "remaining"),
        ("HOLM", "HOLM", "island"),
        ("WETBACKS", "WETBACKS", "offensive"),
    ],
)
def test_the_everyday_sense_comes_first(word, headword, meaning):
    first = senses_of(word)[0]
    assert first.headword == headword
    assert meaning in first.text


def test_each_sense_says_who_wrote_it():
    assert senses_of("XU")[0].source == pb.SENSE_SOURCE_MODEL_WRITTEN
    assert senses_of("OX")[0].source == pb.SENSE_SOURCE_WORDNET


def test_the_notices_ship_with_the_data():
    folder = files("lexicon_svc") / "data" / "licenses"
    notices = "".join(file.read_text(encoding="utf-8") for file in folder.iterdir())
    for holder in ("Kevin Atkinson", "Benjamin Titze", "Princeton", "ODC-BY", "Titus Wormer"):
        assert holder in notices


def test_the_spelling_index_agrees_with_trying_every_word():
    rng = Random(1)
    words = WordList(rng.sample(standard_list().words, 600))
    needs = [Counter(word) for word in words.words]
    for _ in range(60):
        tiles = "".join(rng.choices("AEIOUSTRNLDCMPGBZQ", k=rng.randint(9, 64)))
        held = Counter(tiles)
        usable = {letter for need in needs if need <= held for letter in need}
        assert words.spelling.unusable_letters(tiles) == "".join(sorted(held.keys() - usable))
