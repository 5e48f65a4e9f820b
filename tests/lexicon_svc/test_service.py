import hashlib

import grpc
import pytest

from letterhall.runtime.errors import ServiceError, StartupError
from letterhall.v1 import lexicon_pb2 as pb
from lexicon_svc.main import Settings, build_server
from tests.support.processes import fetch


def check(lexicon, *words, **reference):
    return lexicon.CheckWords(pb.CheckWordsRequest(list=pb.WordListRef(**reference), words=words))


def refusal(call, request):
    with pytest.raises(ServiceError) as raised:
        call(request)
    return raised.value.code, raised.value.message


def test_words_are_checked_in_order_and_in_any_case(lexicon):
    reply = check(lexicon, "colour", "QI", "CeNtRe", "", "maße", "cat\n", "colour")
    assert reply.valid == [True, False, True, False, False, False, True]
    assert reply.list.name == "standard"


def test_a_stream_answers_each_check_as_a_call_would(lexicon):
    checks = [
        pb.CheckWordsRequest(words=["cat", "qzx"]),
        pb.CheckWordsRequest(list={"name": "club"}),
        pb.CheckWordsRequest(words=["a"] * 10_001),
        pb.CheckWordsRequest(list={"name": "standard", "hash": "0" * 64}, words=["dog"]),
    ]
    requests = [pb.CheckWordsStreamRequest(checks=some) for some in (checks, [], checks[:1])]
    first, empty, last = lexicon.CheckWordsStream(iter(requests), timeout=60)
    for index in (0, 3):
        assert first.results[index].answer == lexicon.CheckWords(checks[index])
    for index in (1, 2):
        failure = first.results[index].failure
        assert (failure.code, failure.message) == refusal(lexicon.CheckWords, checks[index])
    assert (empty.results, last.results) == ([], first.results[:1])

    too_many = pb.CheckWordsStreamRequest(checks=checks[:1] * 1001)
    with pytest.raises(grpc.RpcError, match="at most 1,000 checks"):
        next(lexicon.CheckWordsStream(iter([too_many]), timeout=60))


def test_ranks(lexicon):
    request = pb.RankWordsRequest(words=["you", "THE", "zyzzyva"])
    assert lexicon.RankWords(request).ranks == [1, 2, 0]


def test_the_export_is_the_whole_list_with_ranks_and_marks(lexicon):
    replies = list(lexicon.ExportWords(pb.ExportWordsRequest()))
    ranks = {w: rank for r in replies for w, rank in zip(r.words, r.ranks, strict=True)}
    text = "".join(f"{word}\n" for word in ranks)
    assert hashlib.sha256(text.encode()).hexdigest() == replies[0].list.hash
    assert len(ranks) == replies[-1].list.word_count
    assert ranks["YOU"] == 1
    assert "WOPS" in {word for reply in replies for word in reply.offensive_words}


@pytest.mark.parametrize(
    ("letters", "unusable"), [("quiet", ""), ("QIET", "Q"), ("BCDFG", "BCDFG"), ("", "")]
)
def test_unusable_letters(lexicon, letters, unusable):
    request = pb.FindUnusableLettersRequest(letters=letters)
    assert lexicon.FindUnusableLetters(request).letters == unusable


@pytest.mark.parametrize(
    ("method", "fields", "code", "cause"),
    [
        ("CheckWords", {"words": ["a"] * 10_001}, "too_large", "10,000"),
        ("RankWords", {"words": ["a"] * 10_001}, "too_large", "10,000"),
        ("DefineWords", {"words": ["a"] * 101}, "too_large", "100"),
        ("FindUnusableLetters", {"letters": "A" * 82}, "too_large", "81"),
        ("FindUnusableLetters", {"letters": "AÉ"}, "bad_request", "A to Z"),
        ("CheckWords", {"list": {"name": "club"}}, "not_found", "Choose from: standard"),
        ("CheckWords", {"list": {"hash": "0" * 64}}, "not_found", "hash"),
        ("CheckWords", {"list": {"hash": "../words"}}, "not_found", "hash"),
    ],
)
def test_refusals_name_their_cause(lexicon, method, fields, code, cause):
    found = refusal(getattr(lexicon, method), getattr(pb, f"{method}Request")(**fields))
    assert found[0] == code
    assert cause in found[1]


def test_metrics(lexicon, lexicon_service):
    def checked():
        lines = fetch(lexicon_service.metrics_url).splitlines()
        name = "letterhall_lexicon_words_checked_total "
        return next(float(line.removeprefix(name)) for line in lines if line.startswith(name))

    before, words = checked(), check(lexicon, "cat", "dog").list
    assert checked() == before + 2
    series = f'letterhall_lexicon_list_words{{hash="{words.hash}",list="standard"}}'
    assert f"{series} {words.word_count}" in fetch(lexicon_service.metrics_url)


def test_an_operators_list_stands_beside_the_standard_one(start_lexicon):
    lexicon = start_lexicon(club="qi life force\ncat\nzzz\n")
    lists = lexicon.ListWordLists(pb.ListWordListsRequest()).lists
    assert [each.name for each in lists] == ["standard", "club", "de", "es", "fr", "modern", "nl"]
    assert lists[1].word_count == 3
    assert check(lexicon, "qi", "dog", name="club").valid == [True, False]

    request = pb.DefineWordsRequest(list={"name": "club"}, words=["qi", "cat", "zzz", "dog"])
    own, bundled, undefined, unlisted = lexicon.DefineWords(request).definitions
    assert [(s.text, s.source) for s in own.senses] == [("life force", pb.SENSE_SOURCE_OPERATOR)]
    assert "feline" in bundled.senses[0].text
    assert not undefined.senses
    assert not unlisted.senses


def test_a_version_survives_an_edit_and_a_restart(start_lexicon):
    began_with = check(start_lexicon(standard="cat\n"), name="standard").list.hash
    restarted = start_lexicon(standard="dog\n")
    reply = check(restarted, "cat", "dog", name="standard", hash=began_with)
    assert reply.valid == [True, False]
    assert (reply.list.hash, reply.list.substituted) == (began_with, False)
    assert check(restarted, "cat", "dog", name="standard").valid == [False, True]


def test_a_version_survives_the_removal_of_its_name(start_lexicon):
    began_with = check(start_lexicon(standard="dog\n", club="cat\n"), name="club").list.hash
    restarted = start_lexicon(standard="dog\n")
    assert check(restarted, "cat", name="club", hash=began_with).valid == [True]


def test_an_old_replica_finds_a_version_that_a_new_one_stored(start_lexicon):
    old, edited = start_lexicon(standard="cat\n"), hashlib.sha256(b"DOG\n").hexdigest()
    assert check(old, name="standard", hash=edited).list.substituted
    start_lexicon(standard="dog\n")
    assert check(old, "dog", name="standard", hash=edited).valid == [True]


@pytest.mark.parametrize("loss", ["deleted", "damaged"])
def test_a_lost_version_gives_way_to_the_current_one_and_says_so(start_lexicon, tmp_path, loss):
    began_with = check(start_lexicon(standard="cat\n")).list.hash
    stored = tmp_path / "word-lists" / f"{began_with}.txt.gz"
    if loss == "deleted":
        stored.unlink()
    else:
        stored.write_bytes(stored.read_bytes()[:-6])
    restarted = start_lexicon(standard="dog\n")
    reply = check(restarted, "cat", "dog", name="standard", hash=began_with)
    assert reply.valid == [False, True]
    assert reply.list.substituted
    assert reply.list.hash != began_with

    start_lexicon(standard="cat\n")  # Loading the old file again mends the store.
    assert check(restarted, "cat", hash=began_with).valid == [True]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["club.txt"], "NAME=FILE"),
        (["my club=club.txt"], "A name is"),
        (["club=absent.txt"], "absent.txt: No such file"),
        (["club=club.txt", "club=club.txt"], "twice"),
    ],
)
def test_a_bad_words_option_stops_the_start(tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.txt").write_text("cat\n")
    with pytest.raises(StartupError, match=cause):
        build_server(Settings(port=0, data_dir=tmp_path, words=tuple(words)))
