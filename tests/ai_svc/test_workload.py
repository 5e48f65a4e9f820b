import math
import time
from contextlib import ExitStack

import pytest

from ai_svc.engine.budget import Budget
from ai_svc.rpc.workload import Workload, clock_allowance
from letterhall.runtime.errors import ServiceError


def test_a_budget_counts_work_and_not_waiting():
    budget = Budget(0.02)
    time.sleep(0.03)
    assert not budget.is_spent
    while not budget.is_spent:
        pass
    assert budget.share(0.5).cpu_left == 0
    assert Budget(100, deadline=time.monotonic()).is_spent


def test_turns_think_less_once_they_outnumber_the_cores():
    workload = Workload(cores=2, think_seconds=1)
    with ExitStack() as turns:
        budgets = [turns.enter_context(workload.live(math.inf, math.inf)) for _ in range(8)]
    assert [budgets[n].cpu_seconds for n in (0, 1, 3, 7)] == [1, 1, 1 / 4, 1 / 16]
    with workload.live(math.inf, math.inf) as budget:
        assert budget.cpu_seconds == 1


def test_a_turn_respects_the_deadline_and_the_clock():
    with Workload(1, 10).live(seconds_to_answer=1, clock_seconds=3) as budget:
        assert budget.cpu_seconds == 3
        assert budget.wall_left <= 0.7


@pytest.mark.parametrize(
    ("clock", "left_ms", "seconds"),
    [
        (None, None, math.inf),
        ({"bank_seconds": 60}, 5000, 0.1),
        ({"turn_seconds": 5}, 5000, 0.5),
        ({"bank_seconds": 60}, -1, 0),
    ],
)
def test_clock_allowance(clock, left_ms, seconds):
    view = {"options": {"clock": clock}, "you": 0, "seats": [{"clock_ms": left_ms}]}
    assert clock_allowance(view) == pytest.approx(seconds)


def test_background_work_needs_an_idle_core_and_never_hurries_a_turn():
    workload = Workload(cores=1, think_seconds=1)
    with workload.live(1, 1), pytest.raises(ServiceError, match="busy"), workload.background(1, 1):
        pass
    with workload.background(1, 1), workload.live(math.inf, math.inf) as budget:
        assert budget.cpu_seconds == 1


def test_an_analysis_is_broken_off_only_when_a_turn_needs_its_core():
    def analyse_beside_a_turn(cores):
        workload = Workload(cores, think_seconds=1)
        with workload.interruptible(math.inf, math.inf) as budget:
            with workload.live(math.inf, math.inf) as turn:
                assert turn.cpu_seconds == 1
            assert budget.share(0.5).is_spent == (cores == 1)

    analyse_beside_a_turn(cores=2)
    with pytest.raises(ServiceError, match="busy with live games"):
        analyse_beside_a_turn(cores=1)


def test_searches_take_turns_one_to_a_core_and_quick_turns_pass_them():
    workload = Workload(cores=1, think_seconds=1)
    with workload.live(math.inf, math.inf, searches=True) as first:
        with workload.live(0.05, math.inf, searches=True) as kept_waiting:
            assert (first.cpu_seconds, kept_waiting.cpu_seconds) == (1, 0)
        with workload.live(math.inf, math.inf) as quick:
            assert quick.cpu_seconds == 1 / 4
    with workload.live(math.inf, math.inf, searches=True) as later:
        assert later.cpu_seconds == 1
