"""Word files as people, Windows and spreadsheets save them. None is misread without a word."""

import pytest

from letterhall.rules import ALPHABETS, ENGLISH, Alphabet
from lexicon_svc.own_senses import OwnSenses
from lexicon_svc.word_file import WordFileError, read_word_file

BEASTS = {"BADGER", "HERON"}


@pytest.fixture
def read(tmp_path):
    def read(content, alphabet=ENGLISH):
        path = tmp_path / "club.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_word_file(path, alphabet)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "word,definition,part of speech,language\nbadger,it digs,noun,en\nheron,,noun,en\n",
        "Word;Part of speech;Meaning\nbadger;noun;it digs\nheron\n",
        "id\tword\tdefinition\n1\tbadger\tit digs\n2\theron\t\n",
        ",word,definition\n0,badger,it digs\n1,heron,\n",
        'sep=;\n"Wort";"Bedeutung"\n"badger";"it digs"\n"heron";""\n',
        'word,definition,count\nbadger,"it\n\ndigs",3\nheron,,4\n',
        'badger,"it\ndigs"\nheron,a bird that wades\n',
        "9000 badger it digs\n750 heron a bird that wades\n",
    ],
)
def test_columns_are_told_apart(read, text):
    found = read(text)
    assert (found.words, found.definitions["BADGER"], found.warning) == (BEASTS, "it digs", None)


@pytest.mark.parametrize(
    "text",
    ["9000 BADGER\n750 HERON\n", "     12 badger\n      7 heron\n", "rank,word\n1,badger\n2,heron"],
)
def test_a_count_may_come_first(read, text):
    found = read(text)
    assert (found.words, found.definitions, found.warning) == (BEASTS, {}, None)


@pytest.mark.parametrize(
    "top",
    [
        "word\n",
        '"Words"\n',
        "Word,Who\n",
        "Riverside club list, second edition. 2 words.\n\n",
        "Riverside club list\n",
        "RIVERSIDE CLUB LIST\n===================\n",
        "Riverside club list\nCompiled by the committee\n\n",
        "Updated: last spring\n",
        "Riverside club list,,\nword,definition,\n",
        "2 words\n",
        "```csv\nword,definition\n",
    ],
)
@pytest.mark.parametrize("body", ["BADGER\nHERON\n", "badger\nheron\n"])
def test_a_title_or_heading_is_no_word_and_the_operator_is_told(read, top, body):
    found = read(top + body)
    assert found.words == BEASTS
    assert "line 1" in found.warning


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("word,a unit of language\nheron\n", "WORD"),
        ("za,word\nheron\n", "ZA"),
        ("QI life force\nHERON\n", "QI"),
        ("Qi life force\nHeron\n", "QI"),
        ("Badger it digs a sett\n\nHeron it wades in ponds\n", "BADGER"),
        ('badger,"it digs\nheron\n', "BADGER"),
    ],
)
def test_a_first_entry_is_not_taken_for_a_title(read, text, first):
    assert read(text).words == {first, "HERON"}


@pytest.mark.parametrize(
    ("text", "count", "warning"),
    [
        ("Avery\nbadger\nheron\nUNESCO\n", 4, "kept 2 lines with a capital"),
        ("badger, heron, otter\n", 1, "only the first word of 1 line"),
        ("AA AB AD AE AG\nBA BE BI BO BY\n", 2, "only the first word of 2 lines"),
        ("badger\nice cream\nheron\n", 3, "line 2: 'ice cream'"),
        ("word,count\nice cream,2\nheron,1\n", 1, "skipped 1 line"),
        ("ice cream\ta cold dessert\nheron\ta wading bird\n", 1, "skipped 1 line"),
        ("word,count\nheron,1\nTotal,1\n", 1, "line 3"),
        ("word,count\nheron,1\nword,count\notter,2\n", 2, "line 3"),
        ("badger\n#NAME?\n", 1, "skipped 1 line"),
        ("badger\nschön\n", 1, "--alphabet"),
    ],
)
def test_what_is_doubtful_is_told(read, text, count, warning):
    found = read(text)
    assert len(found.words) == count
    assert warning in found.warning


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3\nbadger/SM\nheron\nqua\n", "Hunspell.*unmunch"),
        ("badger/SM\nheron/SM\nqua\n", "Hunspell.*unmunch"),
        ("{\\rtf1\\ansi\nbadger\\\nheron\n}", "save it as plain text"),
    ],
)
def test_another_format_is_refused_by_name(read, text, cause):
    with pytest.raises(WordFileError, match=cause):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_words_are_folded_as_their_language_folds_them(read, encoding):
    found = read("schön\r\nStraße\r\ncafé\r\nhaus\r\n".encode(encoding), ALPHABETS["de"])
    assert (found.words, found.warning) == ({"SCHÖN", "STRASSE", "CAFE", "HAUS"}, None)


def test_a_mac_writes_an_accent_apart_from_its_letter(read):
    assert read("scho\u0308n\n", ALPHABETS["de"]).words == {"SCHÖN"}


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_an_older_code_page_is_not_taken_on_trust(read, encoding):
    assert read("haus\nschön\nbär\n".encode(encoding), ALPHABETS["de"]).warning


@pytest.mark.parametrize("stray", [b"\xe9", b"\x81", b"\xff"])
def test_a_stray_byte_affects_only_its_line(read, stray):
    found = read("schön\n".encode() + b"ha" + stray + b"us\nhund\n", ALPHABETS["de"])
    assert found.words == {"SCHÖN", "HUND"}
    assert "skipped 1 line" in found.warning


def test_any_script_with_two_cases(read):
    assert read("λόγος\n", Alphabet.parse("λογσ")).words == {"ΛΟΓΟΣ"}


def test_cross_references_are_followed_and_leave_no_markup(read):
    found = read(
        "HERON a wading bird [n -S] / to wade [v]\nHERONS <heron=n> [n]\nHERN {heron=n} [n -S]\n"
        "HERNS <hern=n> [n]\nEGRET a white {heron=n} [n -S]\nLOOP <loop=n> [n]\n"
    )
    senses = OwnSenses(found.definitions, ENGLISH, lambda _word: [])

    def told(word):
        return [(sense.headword, sense.part_of_speech, sense.text) for sense in senses.of(word)]

    bird = ("HERON", "noun", "a wading bird")
    assert told("HERON") == [bird, ("HERON", "verb", "to wade")]
    assert told("HERONS") == told("HERN") == told("HERNS") == [bird]
    assert told("EGRET") == [("EGRET", "noun", "a white heron")]
    assert told("LOOP") == []
