"""The translations here are model-written."""

import pytest

from letterhall.runtime.errors import StartupError
from letterhall.runtime.languages import ENGLISH, load_languages
from letterhall.sentences import all_of, say, say_counted
from letterhall_web.app import scripts
from letterhall_web.language import choose_language

POLISH = """
#: rack.js
msgid "{count} tile"
msgid_plural "{count} tiles"
msgstr[0] "{count} płytka"
msgstr[1] "{count} płytki"
msgstr[2] "{count} płytek"

#: sentences.py
msgid "{first} and {last}"
msgstr "{first} i {last}"

#, fuzzy
msgid "Pass"
msgstr "{unchecked}"
"""


@pytest.fixture
def polish(tmp_path):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    return load_languages(tmp_path)["pl"]


def test_a_count_takes_the_languages_own_plural_form(polish):
    tiles = [say_counted("{count} tile", "{count} tiles", count) for count in (1, 22, 12)]
    assert all_of(tiles).translated(polish.translations) == "1 płytka, 22 płytki i 12 płytek"


def test_a_script_gets_the_translation_in_place_of_the_english(polish):
    script = (
        """say("{first} and {last}",x);say('"Pass"');sayCounted("{count} tile","{count} tiles",n)"""
    )
    assert scripts.translated(script, polish.translations) == (
        'say("{first} i {last}",x);say("\\"Pass\\"");sayCounted({"1": "{count} płytka", '
        '"2": "{count} płytki", "3": "{count} płytki"},"{count} płytek",n)'
    )


def test_what_is_missing_or_fuzzy_stays_in_english(polish):
    assert say("Pass").translated(polish.translations) == "Pass"
    assert say("No {word}.", word="QZ").translated(polish.translations) == "No QZ."


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        (
            "nl.po",
            b'msgid "No {word}."\nmsgstr "Geen {woord}."',
            "the English has no {woord}",
        ),
        ("nl.po", b'msgid "No {word}."\nmsgstr "Geen {word."', "line 1: the English has no {"),
        ("nl.po", b'#: templates/a.html\nmsgid "All"\nmsgstr "100%"', "line 2: write a percent"),
        ("nl.po", b"Dit is geen vertaling.", "Cannot use the translation"),
        ("nl.po", b'msgid "One"\nmsgstr "\xc9\xe9n"', "Cannot use the translation"),
        ("dutch.po", b"", "unknown locale 'dutch'"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, complaint):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(StartupError) as caught:
        load_languages(tmp_path)
    assert name in str(caught.value)
    assert complaint in str(caught.value)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(StartupError, match=r"no folder of translations at .*nowhere"):
        load_languages(tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        (None, "en"),
        ("fi, *;q=0.1", "en"),
        ("nl-BE, en;q=0.5", "nl"),
        ("en-GB, nl;q=0.9", "en"),
        ("en;q=0.2, NL;q=0.8", "nl"),
        ("nl;q=0", "en"),
        ("pt-br", "pt-BR"),
        ("pt-PT", "pt"),
        (";;q=x,\x00", "en"),
    ],
)
def test_a_reader_gets_the_first_of_their_languages_that_we_have(tmp_path, header, tag):
    for name in ("nl", "pt", "pt_BR"):
        (tmp_path / f"{name}.po").touch()
    offered = load_languages(tmp_path)
    assert choose_language(offered, header) is offered[tag]
    assert offered["en"] is ENGLISH


@pytest.mark.parametrize(("chosen", "tag"), [("en", "en"), ("pt", "pt"), ("xx", "nl")])
def test_a_readers_own_choice_comes_before_their_browsers(tmp_path, chosen, tag):
    for name in ("nl", "pt"):
        (tmp_path / f"{name}.po").touch()
    offered = load_languages(tmp_path)
    assert choose_language(offered, "nl", chosen) is offered[tag]
