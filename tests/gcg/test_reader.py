import json
import re
from random import Random

import pytest

from letterhall.gcg import GcgError, move_text, read_gcg
from letterhall.gcg.rule_sets import CLASSIC
from letterhall.rules import Pass, Swap
from letterhall.text_files import decode_text
from tests.support.cases import case_path

GAME = """\
#player1 ann Ann Example
#player2 bo Bo
>ann: DINNVWY 8D WINDY +32 32
#note A note may run on
for more lines.
>bo: ADEEGIL 7C GALE +16 16
>ann: AEEJNV? E3 JAVE..n +32 64
>ann: AEEJNV? -- -32 32
>bo: DEIIOUU -IUU +0 16
>ann: AEEJNV? - +0 32
>ann: AEEJNV? (time) -10 22
"""


def real_games():
    index = json.loads(case_path("gcg/index.json").read_text(encoding="utf-8"))
    return [(entry, decode_text(case_path(f"gcg/{entry['file']}").read_bytes())) for entry in index]


def final_scores(record):
    return {p.nickname: score for p, score in zip(record.players, record.final_scores, strict=True)}


def test_a_record_replays_to_its_turns():
    record = read_gcg(GAME)
    assert final_scores(record) == {"ann": 22, "bo": 16}
    windy, gale, javelin, swap, passed = record.turns
    assert (windy.words, windy.bag, gale.bag) == (("WINDY",), 86, 81)
    assert gale.words == ("GALE", "AW", "LI", "EN")
    assert javelin.withdrawn
    assert move_text(javelin.board, javelin.move, spelled_out=True) == "E3 JAVE(LI)n"
    assert (swap.board, swap.bag, swap.scores) == (javelin.board, javelin.bag, (32, 16))
    assert (swap.move, passed.move) == (Swap("IUU"), Pass())
    assert record.warnings == ()


def test_the_classic_rules_are_those_of_the_outside_cases():
    expected = json.loads(case_path("rules.json").read_text())["classic"]
    assert list(CLASSIC.scoring().layout) == expected["layout"]
    assert (CLASSIC.values, CLASSIC.tiles) == (expected["values"], expected["tiles"])


def test_real_games_replay_to_their_final_scores():
    for entry, text in real_games():
        record = read_gcg(text)
        assert final_scores(record) == entry["final_scores"], entry["file"]
        assert record.warnings == ()


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: text.replace("\r", "").replace("\n", "\r").encode(), id="CR"),
        pytest.param(lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"), id="CRLF"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: text.encode("utf-16-be"), id="UTF-16 unmarked"),
        pytest.param(lambda text: text.encode("latin-1"), id="Latin-1"),
        pytest.param(lambda text: text.replace(" ", "\t \u00a0").encode(), id="spacing"),
        pytest.param(lambda text: re.sub("(?m)^", "  ", text).encode(), id="indented"),
        pytest.param(lambda text: text.lower().encode(), id="lower case"),
        pytest.param(lambda text: text.upper().encode(), id="upper case"),
        pytest.param(lambda text: text.swapcase().encode(), id="opposite case"),
    ],
)
def test_real_games_read_alike_however_they_were_saved(resave):
    for entry, text in real_games():
        record = read_gcg(decode_text(resave(text)))
        assert list(record.final_scores) == list(entry["final_scores"].values()), entry["file"]


def test_a_later_play_tells_which_tile_was_the_blank():
    record = read_gcg(">a: ?ept 8h peet +10 10\n>b: x j7 x. +9 9\n")
    assert record.board[7][7:11] == "PeET"


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("+16 16", "+17 17", "line 6: 7C GALE scores 16, but the record has 17"),
        ("+16 16", "+16 61", "line 6: the total should be 16, but the record has 61"),
        ("JAVE..n +32 64", "JAVE..n +34 66", "line 7: .* scores 32, but the record has 34"),
        ("7C GALE", "7M GALE", "line 6: .* runs off the board at P7"),
        ("7C GALE", "1A GALE", "line 6: .* must touch a tile"),
        ("7C GALE", "8C GALE", "line 6: .* needs A on D8, which holds W"),
        ("7C GALE", "7C G.LE", "line 6: .* through D7, which is empty"),
        ("7C GALE +16 16", "7C GALE", "line 6: cannot read"),
        (">bo: ADEEGIL", ">cy: ADEEGIL", "line 6: no #player line names 'cy'"),
        (">bo: DEIIOUU", "bo: DEIIOUU", "line 9: a line must begin with > or #"),
        (">ann: AEEJNV? --", ">bo: AEEJNV? --", "line 8: bo has no play to withdraw"),
        ("#player2 bo", "#player2 ANN", "line 2: .* a nickname of its own"),
        ("#player2 bo", "#player1 bo", "line 2: .* one game"),
        ("#note A", "#board-layout letterio-moon\n#note", "line 4: .* letterio-courtyard"),
        (GAME, "", "not a GCG record"),
        (GAME, ">ann: A - +0 0\n" * 2001, "line 2001: .* 2,000 events"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_gives_its_line_and_cause(old, new, error):
    with pytest.raises(GcgError, match=error):
        read_gcg(GAME.replace(old, new))


def test_what_spoils_no_score_is_only_a_warning():
    record = read_gcg(GAME.replace("ADEEGIL", "ADEEGIT").replace("-10 22", "-10 20"))
    assert record.warnings == (
        "line 6: the rack ADEEGIT lacks tiles of GALE",
        "line 11: the total should be 22, but the record has 20",
    )
    assert not record.turns[1].is_fully_known
    assert record.final_scores == (20, 16)


@pytest.mark.parametrize("line", [">a: -3 +0 0", ">a: AEI -AEI +0 0", ">a: AEIOUVW -3 +0 0"])
def test_a_swap_with_unknown_tiles_is_not_fully_known(line):
    (turn,) = read_gcg(line).turns
    assert len(turn.move.letters) == 3
    assert not turn.is_fully_known


def damaged(text, rng):
    lines = text.splitlines()
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(lines))
        line, cut = lines[at], rng.randrange(len(lines[at]) + 1)
        junk = rng.choice([*"#>:-+.()?_ 0189AOaoz\tß٣²", "--", "(time)", "99999999", "H0", "ǅ"])
        lines[at] = rng.choice(
            [line[:cut] + junk + line[cut + rng.randint(0, 3) :]] * 4
            + [line[:cut], "", rng.choice(lines), " ".join(rng.sample(line.split(" "), 1) * 5)]
        )
    return "\n".join(lines)


def test_damage_gives_a_record_or_one_clear_line():
    rng, errors = Random(8), []
    for _ in range(3000):
        text = damaged(rng.choice([GAME, GAME.lower()]), rng)
        try:
            read_gcg(text)
        except GcgError as error:
            errors.append(str(error))
    assert 1000 < len(errors) < 3000
    assert all(re.fullmatch(r"line \d+: .{10,250}", error) for error in errors)
