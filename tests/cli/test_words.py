import hashlib

import pytest

from lexicon_svc.lists import bundled_list
from tests.support.processes import Hall, free_port, letterhall


def test_each_word_gets_a_line():
    done = letterhall("words", "check", "colour", "QI", "two\nlines")
    assert done.stdout == "COLOUR valid\nQI invalid\ntwo\ufffdlines invalid\n"
    assert done.returncode == 0


def test_a_word_file_is_read_as_a_server_would_read_it(tmp_path):
    (tmp_path / "club.txt").write_text("qi\r\nx-ray\r\n", encoding="utf-16")
    done = letterhall("words", "check", "qi", "cat", "--words", tmp_path / "club.txt")
    assert done.stdout == "QI valid\nCAT invalid\n"
    assert "skipped 1 line" in done.stderr


def test_a_server_that_is_down_is_one_line_and_no_verdict():
    done = letterhall("words", "check", "cat", "--server", f"127.0.0.1:{free_port()}")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.count("\n") == 1
    assert "cannot be reached" in done.stderr


@pytest.fixture(params=["bundled", "served"])
def where(request):
    is_served = request.param == "served"
    return ["--server", request.getfixturevalue("lexicon_service").address] if is_served else []


def test_a_word_is_folded_as_its_language_folds_it(where):
    done = letterhall("words", "check", "été", "ETE", "étéé", "--list", "fr", *where)
    assert done.stdout == "ETE valid\nETE valid\nETEE invalid\n"


def test_a_search_prints_all_its_pages(where):
    found = letterhall("words", "find", "--pattern", "s*", *where).stdout.split()
    assert found == [word for word in bundled_list("standard") if word[0] == "S"]
    assert len(found) > 10_000


def test_a_bad_search_is_one_line(where):
    done = letterhall("words", "find", "--from", "ca*", *where)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "Only a pattern" in done.stderr


def test_an_export_is_the_text_that_is_hashed(where):
    done = letterhall("words", "export", "--list", "de", *where)
    assert hashlib.sha256(done.stdout.encode()).hexdigest() == bundled_list("de").hash


@pytest.mark.heavy
def test_the_same_flags_make_the_same_list_here_and_in_a_hall(tmp_path):
    (club := tmp_path / "club.txt").write_text("schön\nhaus\n")
    (changes := tmp_path / "changes.txt").write_text("+öl\n-haus\n")
    flags = f"--words=club={club}", "--alphabet=club=de", f"--amend=club={changes}"
    assert letterhall("words", "export", *flags).stdout == "SCHÖN\nÖL\n"
    with Hall(tmp_path, *flags) as hall:
        served = "--server", hall.addresses["lexicon"], "--list", "club"
        assert letterhall("words", "export", *served).stdout == "SCHÖN\nÖL\n"
