import gzip

import pytest

from lexicon_svc import word_file
from lexicon_svc.word_file import WordFileError, read_word_file


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "club.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_word_file(path)

    return read


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_reads_alike(read, encoding, line_end):
    lines = ["cat", "# a comment", "", "  Dog  ", "LATTE\tcafé au lait", "CAT"]
    found = read(line_end.join(lines).encode(encoding))
    assert found.words == {"CAT", "DOG", "LATTE"}
    assert found.definitions == {"LATTE": "café au lait"}
    assert found.warning is None


@pytest.mark.parametrize(
    ("line", "definition"),
    [
        ("QI life force [n -S]", "life force [n -S]"),
        ("qi: life force", "life force"),
        ("qi - life force", "life force"),
        ("qi = life force", "life force"),
        ("qi;life force;;", "life force"),
        ("qi\u00a0life force", "life force"),
        ('"qi","force, ""vital"""', 'force, "vital"'),
        ("qi 1234", None),
        ("qi  # new in 2006", None),
        ("qi,,", None),
        ("\ufeffqi\u200b", None),
    ],
)
def test_what_may_follow_a_word(read, line, definition):
    found = read(f"za\n{line}\n")
    assert found.words == {"QI", "ZA"}
    assert found.definitions.get("QI") == definition


def test_a_spreadsheet_heading_and_its_empty_rows_are_not_words(read):
    found = read("Word,Definition\n,\nqi,life force\n")
    assert (found.words, found.skipped) == ({"QI"}, 0)


def test_skipped_lines_are_counted_and_the_first_are_shown(read):
    found = read(f"cat\nx-ray\ncan't\n\ncafé\nI\nb2b\nmaße\n{'z' * 65}\n")
    assert found.words == {"CAT"}
    assert "skipped 7 lines" in found.warning
    assert """line 2: 'x-ray', line 3: "can't", line 5: 'café', ...""" in found.warning


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no words"),
        (b"# only this\n", "no words"),
        (b"1. cat\n2. dog\n", "skipped 2 lines.*no words"),
        (gzip.compress(b"cat\n", mtime=0), "not a text file"),
    ],
)
def test_a_useless_file_is_refused_with_its_name_and_the_cause(read, content, cause):
    with pytest.raises(WordFileError, match=f"club.txt.*{cause}"):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(WordFileError, match=r"absent\.txt: No such file"):
        read_word_file(tmp_path / "absent.txt")


@pytest.mark.parametrize(("limit", "cause"), [("MAX_FILE_BYTES", "larger"), ("MAX_WORDS", "more")])
def test_limits(read, monkeypatch, limit, cause):
    monkeypatch.setattr(word_file, limit, 2)
    with pytest.raises(WordFileError, match=f"{cause} than"):
        read("cat\ndog\nemu\n")
