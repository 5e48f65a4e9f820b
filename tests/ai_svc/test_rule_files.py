import json

import pytest

from ai_svc.solve.rule_files import RuleFileError, read_rule_sets
from letterhall.rules import LETTERIO

HOUSE = {"layout": ["d" + "." * 14] * 15, "values": dict(LETTERIO.values), "bingo": 10}
TEXT = json.dumps({"house": HOUSE}, indent=2)


def read(tmp_path, content):
    path = tmp_path / "rules.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_rule_sets(path)


def house(**changes):
    return json.dumps({"house": HOUSE | changes})


def test_a_rule_set_joins_ours_and_swaps_and_ends_as_letterio_does(tmp_path):
    rule_sets = read(tmp_path, house(tiles={"a": 9, "?": 1}, note="ignored"))
    assert list(rule_sets) == ["letterio", "literati", "letterpress", "classic", "house"]
    rules = rule_sets["house"]
    assert (rules.bingo, rules.tiles, rules.scoring().layout[0][0]) == (10, {"A": 9, "?": 1}, "d")
    assert (rules.swap_reserve, rules.passes_to_end) == (7, 3)


def test_a_files_own_classic_takes_the_place_of_ours(tmp_path):
    (tmp_path / "rules.json").write_text(json.dumps({"classic": HOUSE | {"bingo": 7}}))
    assert read_rule_sets(tmp_path / "rules.json")["classic"].bingo == 7


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").replace("  ", "\xa0\t"),
        house(values={k.lower(): float(v) for k, v in LETTERIO.values.items()} | {"?": 0}),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, TEXT)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "line 1, column 1: not valid JSON"),
        ('{\n"a": 1,\n}', "line [23]"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 2**21, "limit"),
        (json.dumps(HOUSE), "by name"),
        (json.dumps({"letterio": HOUSE}), "built-in"),
        ('{"a": 1, "a": 2}', "twice"),
        (house(layout=["." * 15] * 14), "15 rows"),
        (house(layout=["x" * 15] * 15), "'house': Item 1 of `layout`"),
        (house(values={"A": 1}), "lacks B, C"),
        (house(values=HOUSE["values"] | {"Q": "10"}), "`values.Q`"),
        (house(values=HOUSE["values"] | {"Q": float("nan")}), "`values.Q` must be a whole"),
        (house(values=HOUSE["values"] | {"?": 1}), "blank scores 0"),
        (house(tiles={"A": 900, "B": 900}), "1,000 at most"),
        (house(bingo=None), "`bingo` is missing"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, cause):
    with pytest.raises(RuleFileError, match=f"rules.json.*{cause}"):
        read(tmp_path, content)
