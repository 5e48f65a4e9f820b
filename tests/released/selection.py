"""Which of the last release's tests today's code must pass. It runs as their root `conftest.py`."""

import importlib
import sys

import pytest

REVISION = "9039c8c"
FOLDERS = ("tests/system", "tests/rules", "tests/gcg", "tests/cli", "tests/lexicon_svc")

# Internal modules from which tests of the commands take a name or two, and where they are now.
MOVED = {
    "letterhall.cli.arena": "letterhall_cli.arena",
    "letterhall.cli.main": "letterhall_cli.main",
    "letterhall.cli.serve": "letterhall_cli.serve",
}

# Files and tests that are left out, since they are not about the public interface.
INTERNAL = {
    "tests/cli/test_options.py": "how settings become flags",
    "tests/cli/test_reference.py": "that release's docs against its tools",
    "tests/rules/test_docs.py::test_every_export_is_listed": "that release's list of exports",
    "tests/system/test_manual.py": "that release's docs against its constants and routes",
    "tests/system/test_openapi.py": "that release's generator and Flask routes",
}

# Tests that a correction or an addition has outdated. Each must fail.
OUTDATED = {
    "tests/lexicon_svc/test_service.py::test_an_operators_list_stands_beside_the_standard_one": (
        "five more lists are bundled"
    ),
    "tests/system/test_tables.py::"
    "test_a_table_that_the_rules_do_not_allow_is_refused_with_the_cause[table2-Letterpress]": (
        "a crossword can now be played on one device"
    ),
    "tests/system/test_operations.py::test_a_rated_game_and_all_that_follows_it": (
        "a game in which one player never had a turn is no longer rated"
    ),
    "tests/cli/test_serve.py::test_the_monitoring_page_lists_every_metric_and_its_labels": (
        "that release's page lacks the metrics that have been added"
    ),
    "tests/gcg/test_reader.py::"
    "test_an_error_gives_its_line_and_cause[ADEEGIL-ADEEGILS-line 6: cannot read]": (
        "a rack that is too long is now a warning, as any wrong rack is"
    ),
    "tests/cli/test_review.py::test_a_wrong_score_is_one_line_that_says_where": (
        "a full review now warns of a wrong score, and only --scores-only fails"
    ),
}

# Tests that a correction has made a toss-up, so that they can be held neither to pass nor to fail.
UNSETTLED = {
    "tests/cli/test_review.py::test_a_real_game_is_reviewed_to_its_last_turn": (
        "simulation finds a second miss as costly as the non-word, about 40 points. Today's test "
        "of that name holds --quick, which is that release's method, to the same answer"
    ),
}

collect_ignore = [name for name in INTERNAL if "::" not in name]


def pytest_configure():
    sys.modules.update({old: importlib.import_module(new) for old, new in MOVED.items()})


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if item.nodeid.partition("[")[0] not in INTERNAL]
    for item in items:
        if reason := OUTDATED.get(item.nodeid) or OUTDATED.get(item.nodeid.partition("[")[0]):
            item.add_marker(pytest.mark.xfail(reason=reason, strict=True))
        elif reason := UNSETTLED.get(item.nodeid):
            item.add_marker(pytest.mark.xfail(reason=reason, raises=AssertionError))
