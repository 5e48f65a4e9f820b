"""Slips of the kinds that people make, put into good records."""

import re
from collections import Counter
from random import Random

import pytest

from letterhall.gcg import GcgError, read_gcg, write_gcg
from letterhall.gcg.slips import MAX_WARNINGS
from letterhall.text_files import read_text
from tests.gcg.test_reader import GAME, damaged
from tests.rules.random_games import RandomGame
from tests.support.cases import case_path

PLAY = re.compile(r">(\S+): (\S+) (\w+ [A-Za-z.]+) \+(\d+) (\d+)")
# Each rewrites a play's line, from its nickname, rack, move, score and total.
SLIPS = {
    "wrong score": lambda n, r, m, s, t: f">{n}: {r} {m} +{s + 7} {t}",
    "wrong score that stood": lambda n, r, m, s, t: f">{n}: {r} {m} +{s + 10} {t + 10}",
    "wrong total": lambda n, r, m, s, t: f">{n}: {r} {m} +{s} {t + 100}",
    "no figures": lambda n, r, m, s, t: f">{n}: {r} {m}",
    "garbled score": lambda n, r, m, s, t: f">{n}: {r} {m} +{s}x {t}",
    "garbled total": lambda n, r, m, s, t: f">{n}: {r} {m} +{s} {t}O",
    "long rack": lambda n, r, m, s, t: f">{n}: {r}EEEEEEE {m} +{s} {t}",
    "digit in the rack": lambda n, r, m, s, t: f">{n}: {r[:-1]}0 {m} +{s} {t}",
    "foreign tile in the rack": lambda n, r, m, s, t: f">{n}: {r[:-1]}É {m} +{s} {t}",
    "misspelt nickname": lambda n, r, m, s, t: f">{n}x: {r} {m} +{s} {t}",
    "repeated line": lambda n, r, m, s, t: f">{n}: {r} {m} +{s} {t}\n" * 2,
    "stray text": lambda n, r, m, s, t: f">{n}: {r} {m} +{s} {t}\nnice play",
    "garbled swap": lambda n, r, m, s, t: f">{n}: {r} exch 3 +0\n>{n}: {r} {m} +{s} {t}",
    "phony that does not fit": lambda n, r, m, s, t: (
        f">{n}: {r} 1N QAT +9 9\n>{n}: {r} -- -9 0\n>{n}: {r} {m} +{s} {t}"
    ),
}
ALTERS_THE_RESULT = {"wrong score that stood", "wrong total"}


@pytest.fixture(scope="module")
def good_records():
    texts = []
    for player in map(RandomGame, range(24)):
        if player.crossword and player.play():
            texts.append(write_gcg(player.game, list("ABCDE")[: len(player.game.people)]))
    return [text for text in texts if PLAY.search(text)]


def plays_of(record):
    return [(turn.seat, turn.move, turn.withdrawn) for turn in record.turns if turn.words]


def test_a_slip_is_a_warning_on_its_line_and_the_game_reads_the_same(good_records):
    rng, seen = Random(17), Counter()
    for text in good_records:
        good = read_gcg(text)
        for name, slip in SLIPS.items():
            play = rng.choice(list(PLAY.finditer(text)))
            slipped = slip(*play.group(1, 2, 3), int(play[4]), int(play[5])).rstrip()
            record = read_gcg(text[: play.start()] + slipped + text[play.end() :], lenient=True)
            line = text.count("\n", 0, play.start()) + 1
            assert re.match(rf"line ({line}|{line + 1}): ", record.warnings[0]), slipped
            assert (record.board, plays_of(record)) == (good.board, plays_of(good)), slipped
            if name not in ALTERS_THE_RESULT:
                assert (record.final_scores, len(record.warnings)) == (good.final_scores, 1)
            seen[name] += 1
    assert min(seen[name] for name in SLIPS) >= 10


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (">bo: DEIIOUU", "bo: DEIIOUU", "line 9: a line must begin with > or #"),
        (">ann: AEEJNV? --", ">bo: AEEJNV? --", "line 8: bo has no play to withdraw"),
        (">ann: AEEJNV? - +0 32", ">ann: AEEJNV? -- -5 27", "line 10: ann has no play"),
        ("#player2 bo Bo\n", "", "line 5: no #player line names 'bo'"),
        ("#player2 bo Bo\n", "#player2 bo Bo\n" * 2, "line 3: it repeats an earlier line"),
        ("-IUU", "-IUÉ", "line 9: IUÉ cannot be a rack"),
    ],
)
def test_slips_outside_a_play(old, new, warning):
    record, good = read_gcg(GAME.replace(old, new), lenient=True), read_gcg(GAME)
    assert (record.board, record.final_scores) == (good.board, good.final_scores)
    assert [each[: len(warning)] for each in record.warnings] == [warning]


@pytest.mark.parametrize(
    ("name", "scores", "warnings", "passes_the_check"),
    [
        ("long-rack", (26, 10), 1, True),
        ("misscored", (25, 10), 1, False),
        ("bonus-in-score", (36, 10), 1, False),
        ("no-totals", (26, 10), 0, True),
    ],
)
def test_slips_of_real_records(name, scores, warnings, passes_the_check):
    text = read_text(case_path(f"files/{name}.gcg"), 2**20)
    record = read_gcg(text, lenient=True)
    assert (record.final_scores, len(record.warnings)) == (scores, warnings)
    if passes_the_check:
        assert read_gcg(text) == record
    else:
        with pytest.raises(GcgError, match="line 3: 8D BADGER scores 26"):
            read_gcg(text)


def test_a_wrong_score_that_stood_is_what_its_withdrawal_takes_back():
    text = GAME.replace("+32 64", "+34 66").replace("-32 32", "-34 32")
    assert len(read_gcg(text, lenient=True).warnings) == 1


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (GAME.replace("7C GALE", "8C GALE"), "line 6: .* needs A on D8"),
        (GAME.replace("7C GALE", "GALE"), "line 6: cannot read"),
        (GAME.replace("7C GALE", "7C G4LE"), "line 6: cannot read"),
        ("Dear Ann,\nthank you for the game.\n", "not a GCG record"),
    ],
)
def test_a_board_that_cannot_be_read_is_still_refused(text, error):
    with pytest.raises(GcgError, match=error):
        read_gcg(text, lenient=True)


def test_warnings_have_a_limit():
    warnings = read_gcg(GAME + "junk\n" * 500, lenient=True).warnings
    assert len(warnings) == MAX_WARNINGS + 1
    assert warnings[-1] == "line 112: further slips are not listed"


def test_what_a_strict_reader_takes_a_lenient_one_reads_alike():
    rng, outcomes = Random(9), Counter()
    for _ in range(600):
        text, read = damaged(GAME, rng), {}
        for lenient in (False, True):
            try:
                read[lenient] = read_gcg(text, lenient=lenient)
            except GcgError:
                outcomes[lenient] += 1
        if False in read:
            assert read[True].board == read[False].board
    assert 0 < outcomes[True] < outcomes[False]
