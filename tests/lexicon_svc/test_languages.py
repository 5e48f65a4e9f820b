"""The service with bundled lists, operators' alphabets and amendments."""

import hashlib

import pytest

from letterhall.rules import ENGLISH_TILES
from letterhall.runtime.errors import StartupError
from letterhall.v1 import lexicon_pb2 as pb
from letterhall.wire import tiles_from
from lexicon_svc.lists import bundled_list
from lexicon_svc.own_lists import make_list, own_lists

GREEK_WORDS = "\n".join(["άλφα", "γάλα"])
GREEK = "αβγδεζηθικλμνξοπρστυφχψω"


def check(lexicon, *words, **reference):
    return lexicon.CheckWords(pb.CheckWordsRequest(list=reference, words=words))


def tiles(lexicon, **reference):
    request = pb.FindUnusableLettersRequest(list=reference)
    return tiles_from(lexicon.FindUnusableLetters(request).tiles)


def test_each_list_folds_words_in_its_own_way(lexicon):
    german = check(lexicon, "schön", "Straße", "schoen", "SCHÖN\0", name="de")
    assert (german.valid, german.list.language) == ([True, True, False, False], "de")
    request = pb.RankWordsRequest(list={"name": "fr"}, words=["été", "ETE", "the?"])
    summer, plain, none = lexicon.RankWords(request).ranks
    assert summer == plain > none == 0


def test_english_definitions_stay_with_english(lexicon):
    request = pb.DefineWordsRequest(list={"name": "de"}, words=["gift"])
    assert not lexicon.DefineWords(request).definitions[0].senses


def test_the_details_of_every_list(lexicon):
    reply = lexicon.ListWordLists(pb.ListWordListsRequest(details=True))
    details = {each.name: detail for each, detail in zip(reply.lists, reply.details, strict=True)}
    assert tiles_from(details["standard"].tiles) is ENGLISH_TILES
    assert "Ñ" in details["es"].tiles.bag
    assert "ÖL" in details["de"].two_letter_words
    assert all(detail.credits for detail in details.values())


def test_a_packed_export_is_the_text_that_is_hashed(lexicon):
    first, *rest = lexicon.ExportWords(pb.ExportWordsRequest(list={"name": "es"}, packed=True))
    text = b"".join(reply.text for reply in (first, *rest))
    assert hashlib.sha256(text).hexdigest() == first.list.hash
    assert first.common_words == bundled_list("es").usage.common()
    assert first.offensive_words
    assert first.coarse_words
    assert "Ñ" in first.tiles.letters


def test_a_bundled_list_is_stored_only_once_it_is_used(start_lexicon, tmp_path):
    lexicon, stored = start_lexicon(standard="cat\n"), tmp_path / "word-lists"
    lexicon.ListWordLists(pb.ListWordListsRequest(details=True))
    assert len(list(stored.iterdir())) == 1
    assert tiles(lexicon, name="nl") == bundled_list("nl").tiles
    assert (stored / f"{bundled_list('nl').hash}.txt.gz").exists()


def test_a_stream_does_not_wait_for_a_list_to_be_read(start_lexicon):
    old = check(start_lexicon(standard="cat\n")).list.hash
    lexicon = start_lexicon(standard="dog\n")
    asked = pb.CheckWordsRequest(list={"hash": old}, words=["cat"])

    def streamed():
        requests = iter([pb.CheckWordsStreamRequest(checks=[asked])])
        (reply,) = lexicon.CheckWordsStream(requests, timeout=60)
        return reply.results[0]

    assert streamed().failure.code == "not_loaded"
    assert lexicon.CheckWords(asked).valid == streamed().answer.valid == [True]


def test_an_operators_list_takes_after_the_language_that_it_names(start_lexicon):
    lexicon = start_lexicon(standard="cat\n", club="schön\nich\n", alphabet=("club=de",))
    assert check(lexicon, "SCHÖN", name="club").valid == [True]
    assert tiles(lexicon, name="club") == bundled_list("de").tiles
    (reply,) = lexicon.ExportWords(pb.ExportWordsRequest(list={"name": "club"}, packed=True))
    assert set(reply.common_words) == {"ICH", "SCHÖN", ""}
    assert not reply.offensive_words


def test_an_alphabet_of_its_own_gets_tiles_and_outlasts_its_flags(start_lexicon):
    lexicon = start_lexicon(standard="cat\n", club=GREEK_WORDS, alphabet=(f"club={GREEK}",))
    began_with, dealt = check(lexicon, name="club").list, tiles(lexicon, name="club")
    assert began_with.language == ""
    assert max(dealt.bag, key=dealt.bag.get) == GREEK[0].upper()
    board = pb.FindUnusableLettersRequest(list={"name": "club"}, letters="γαλαω")
    assert lexicon.FindUnusableLetters(board).letters == "Ω"

    restarted = start_lexicon(standard="cat\n")
    assert check(restarted, "γάλα", "γάτα", hash=began_with.hash).valid == [True, False]
    assert tiles(restarted, hash=began_with.hash) == dealt


def test_an_amended_list_is_a_new_version_and_games_keep_the_old(start_lexicon, tmp_path):
    (changes := tmp_path / "changes").write_text("# ours\n+qi life force\n-cat\n")
    lexicon = start_lexicon(amend=(f"standard={changes}",))
    assert check(lexicon, "qi", "cat", "dog").valid == [True, False, True]
    assert check(lexicon, "qi", "cat", hash=bundled_list("standard").hash).valid == [False, True]
    (defined,) = lexicon.DefineWords(pb.DefineWordsRequest(words=["qi"])).definitions
    assert defined.senses[0].text == "life force"


@pytest.fixture
def amend(tmp_path):
    def amend(text, encoding="utf-8"):
        (tmp_path / "club.txt").write_text("haus\nschön\n")
        (tmp_path / "changes.txt").write_text(text, encoding)
        return make_list("club", tmp_path / "club.txt", "de", [tmp_path / "changes.txt"])

    return amend


@pytest.mark.parametrize(
    "text",
    ["+Straße\r\n-haus\r\n", '"+straße"\n\u2013 haus # why\n', "-straße\n'+straße\n=-haus,,"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_amendments_as_people_write_them(amend, text, encoding):
    words = amend(text, encoding)
    assert (words.words, words.warning, words.language) == (("SCHÖN", "STRASSE"), None, "de")


def test_removing_a_word_that_is_not_there_may_be_a_slip(amend):
    assert "HUAS" in amend("-huas\n").warning


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("+ja\nnein\n", "line 2.*must begin with"),
        ("#NAME?\n", "must begin with"),
        ("+x-ray\n", "without a word"),
        ("+ja +nein\n", "one word"),
        ("-haus schön\n", "one word"),
        ("-haus\n-schön\n", "every word"),
    ],
)
def test_a_line_that_is_no_change_stops_the_start(amend, text, cause):
    with pytest.raises(StartupError, match=f"changes.txt.*{cause}"):
        amend(text)


@pytest.mark.parametrize(
    ("alphabets", "amendments", "cause"),
    [
        (["de"], [], "--alphabet takes NAME="),
        (["nl=de"], [], "for a list that --words gives"),
        (["club=de", "club=fr"], [], "twice"),
        (["club=ABCA"], [], "A more than once"),
        (["club=AB1"], [], "cannot be a tile"),
        ([f"club=abcdefgh{GREEK}"], [], "2 to 31 letters"),
        ([], ["clbu=club.txt"], "No word list is named 'clbu'"),
        ([], ["club=absent.txt"], "No such file"),
    ],
)
def test_a_bad_flag_stops_the_start(tmp_path, monkeypatch, alphabets, amendments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.txt").write_text("cab\n")
    with pytest.raises(StartupError, match=cause):
        own_lists(["club=club.txt"], alphabets, amendments)
