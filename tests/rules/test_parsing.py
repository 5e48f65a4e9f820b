import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from letterhall import rules
from letterhall.rules import LETTERIO, LETTERPRESS
from tests.rules.table import across


def test_letter_case_never_matters():
    tiles = [{"at": "h8", "letter": "g"}, {"at": "I8", "letter": "o", "blank": True}]
    assert rules.parse_action({"type": "play", "tiles": tiles}) == across("H8", "Go")
    assert rules.parse_action({"type": "swap", "letters": "qV?"}) == rules.Swap("QV?")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ([], "object"),
        ({"type": "jump"}, "`type`"),
        ({"type": "play"}, "`tiles`"),
        ({"type": "play", "tiles": [{"at": "H8", "letter": "ß"}]}, "A to Z"),
        ({"type": "play", "tiles": [{"at": "H8", "letter": "A", "blank": 1}]}, "true or false"),
        ({"type": "word", "cells": ["8H"]}, "such as H8"),
        ({"type": "word", "cells": ["H8\n"]}, "such as H8"),
        ({"type": "word", "cells": ["A1"] * 226}, "at most 225"),
        ({"type": "swap", "letters": 7}, "`letters`"),
    ],
)
def test_malformed_actions(action, cause):
    with pytest.raises(rules.BadRequest, match=cause):
        rules.parse_action(action)


@pytest.mark.parametrize(
    ("rule_set", "options", "cause"),
    [
        (LETTERIO, {"rounds": 3}, "no option 'rounds'"),
        (LETTERIO, {"board": "plus"}, "courtyard, lantern or fireworks"),
        (LETTERIO, {"challenge": "friendly", "rated": True}, "cannot be rated"),
        (LETTERIO, {"rated": "yes"}, "true or false"),
        (LETTERIO, {"clock": {"turn_seconds": 4}}, "from 5 to 604800"),
        (LETTERIO, {"clock": {"turn_seconds": 9, "bank_seconds": 9}}, "either"),
        (LETTERPRESS, {"rounds": 51}, "from 1 to 50"),
        (LETTERPRESS, {"rounds": True}, "from 1 to 50"),
        (LETTERPRESS, {"board": ["....", "...."]}, "this has 8"),
        (LETTERPRESS, {"board": ["." * 9] * 8}, "this has 72"),
        (LETTERPRESS, {"board": ["." * 10]}, "9 by 9"),
        (LETTERPRESS, {"board": [".....", "...."]}, "equal length"),
        (LETTERPRESS, {"board": [".....", "#####", "....."]}, "join up"),
    ],
)
def test_bad_options(rule_set, options, cause):
    with pytest.raises(rules.BadRequest, match=cause):
        rules.parse_options(rule_set, options)


KEYS = st.sampled_from(
    "type tiles cells letters at letter blank words challenge rated clock board rounds repeats "  # noqa: SIM905
    "bank_seconds turn_seconds increment_seconds".split()
)
TEXT = st.sampled_from(["play", "word", "swap", "H8", "A", ".....", "strict"]) | st.text(max_size=3)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.dictionaries(KEYS, JSON, max_size=2))
def test_any_json_is_refused_or_survives_a_round_trip(data):
    readers = [(rules.parse_action, rules.action_to_json)] + [
        (lambda data, rule_set=rule_set: rules.parse_options(rule_set, data), rules.Options.to_json)
        for rule_set in rules.RULE_SETS.values()
    ]
    for read, write in readers:
        try:
            value = read(data)
        except rules.BadRequest:
            continue
        assert read(write(value)) == value
