"""What each bundled list costs the lexicon, and how long its heaviest work delays a check."""

import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import grpc
import psutil

from letterhall.v1 import lexicon_pb2 as pb
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub
from lexicon_svc.bundled import summaries
from tests.support.processes import Service

SEARCHERS = 8
SECONDS = 4
HEAVY_SEARCHES = [
    {"pattern": "*"},
    {"pattern": "*E*N*E*"},
    {"pattern": "*?" * 8 + "*E" * 4 + "*"},
    {"from_letters": "ENIRSTAHDULCGMOB?????"},
]


@contextmanager
def checking(lexicon, meanwhile):
    """Time a move's check every 5 ms, while the block runs."""
    waits, done = [], threading.Event()

    def keep_checking():
        while not done.wait(0.005):
            started = time.perf_counter()
            lexicon.CheckWords(pb.CheckWordsRequest(words=["QUARTZ", "QAT", "UN"]))
            waits.append(1000 * (time.perf_counter() - started))

    with ThreadPoolExecutor(1) as checker:
        checks = checker.submit(keep_checking)
        try:
            yield
        finally:
            done.set()
        checks.result()
    median, p99 = statistics.median(waits), statistics.quantiles(waits, n=100)[-1]
    print(f"a check {meanwhile}: median {median:.1f} ms, p99 {p99:.1f}, longest {max(waits):.0f}")


def seconds_for(call, request):
    started = time.perf_counter()
    call(request)
    return time.perf_counter() - started


def use_in_every_way(lexicon, name):
    """Returns how long its first deal took, and a first check straight after."""
    chosen = pb.WordListRef(name=name)
    deal = pb.FindUnusableLettersRequest(list=chosen, letters="QZXJKVWBCDFGHLMNPRSTAEIOY")
    dealt = seconds_for(lexicon.FindUnusableLetters, deal)
    checked = seconds_for(lexicon.CheckWords, pb.CheckWordsRequest(list=chosen, words=["QUIZ"]))
    list(lexicon.ExportWords(pb.ExportWordsRequest(list=chosen, packed=True)))
    lexicon.RankWords(pb.RankWordsRequest(list=chosen, words=["QUIZ"]))
    lexicon.DefineWords(pb.DefineWordsRequest(list=chosen, words=["QUIZ"]))
    lexicon.FindWords(pb.FindWordsRequest(list=chosen, pattern="*", page_size=10_000))
    return dealt, checked


def search_hard(lexicon, caller):
    search, ends_at = HEAVY_SEARCHES[caller % len(HEAVY_SEARCHES)], time.monotonic() + SECONDS
    while time.monotonic() < ends_at:
        lexicon.FindWords(pb.FindWordsRequest(list={"name": "de"}, page_size=10_000, **search))


def main():
    with tempfile.TemporaryDirectory() as folder, Service("lexicon", Path(folder)) as service:
        lexicon = LexiconServiceStub(grpc.insecure_channel(service.address))
        process = psutil.Process(service.pid)

        def resident():
            return f"{process.memory_info().rss / 1e6:.0f} MB"

        print(f"started in {sum(process.cpu_times()[:2]):.2f} s of CPU, and {resident()}")
        with checking(lexicon, "when idle"):
            time.sleep(SECONDS)
        with checking(lexicon, "while lists are read"):
            for name in summaries():
                dealt, checked = use_in_every_way(lexicon, name)
                print(
                    f"{name:9} first deal {dealt:.2f} s, first check {checked:.2f} s, {resident()}"
                )
        with (
            checking(lexicon, f"while {SEARCHERS} callers search German"),
            ThreadPoolExecutor(SEARCHERS) as callers,
        ):
            list(callers.map(search_hard, [lexicon] * SEARCHERS, range(SEARCHERS)))
        print(f"{resident()} in the end")


if __name__ == "__main__":
    main()
