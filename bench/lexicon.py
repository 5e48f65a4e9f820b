"""How fast the lexicon checks and finds words, beside gRPC calls that do nothing.

Each server is its own process. Rates are per second of its CPU time, so other work on the machine
matters little, and the calls take turns so that what remains falls on all alike.
"""

import multiprocessing
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from random import Random

import grpc
import psutil

from letterhall.v1 import lexicon_pb2 as pb
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub
from lexicon_svc.lists import bundled_list, standard_list
from lexicon_svc.main import THREADS
from tests.support.processes import Service, free_port

ROUNDS = 60
BATCH = 1000
MOVE = ["QUARTZ", "QAT", "UN"]


def serve_nothing(port):
    """Plain grpcio: no token check, metrics, logging or message to parse."""
    server = grpc.server(ThreadPoolExecutor(THREADS))
    handler = grpc.unary_unary_rpc_method_handler(lambda request, context: b"")
    server.add_registered_method_handlers("Bare", {"Empty": handler})
    server.add_insecure_port(f"127.0.0.1:{port}")
    server.start()
    server.wait_for_termination()


def anagrams(lexicon, name, blanks):
    """A call that asks in turn for the letters of words of 7 to 9, some of them made blanks."""
    rng = Random(1)
    words = rng.sample([word for word in bundled_list(name) if 7 <= len(word) <= 9], 1000)
    racks = ("".join(rng.sample(word, len(word) - blanks)) + "?" * blanks for word in words)
    requests = cycle([pb.FindWordsRequest(list={"name": name}, anagram=rack) for rack in racks])
    return lambda: lexicon.FindWords(next(requests))


def measure(cases):
    """Calls per second of server CPU, and per second for one caller, by case."""
    cpu, wall = Counter(), Counter()
    for _ in range(ROUNDS):
        for name, (pid, call, count) in cases.items():
            call()
            cpu[name] -= sum(psutil.Process(pid).cpu_times()[:2])
            wall[name] -= time.perf_counter()
            for _ in range(count):
                call()
            wall[name] += time.perf_counter()
            cpu[name] += sum(psutil.Process(pid).cpu_times()[:2])
    calls = {name: count * ROUNDS for name, (_, _, count) in cases.items()}
    return {name: (calls[name] / cpu[name], calls[name] / wall[name]) for name in cases}


def main():
    bare_port = free_port()
    bare = multiprocessing.get_context("spawn").Process(target=serve_nothing, args=[bare_port])
    bare.daemon = True
    bare.start()
    with tempfile.TemporaryDirectory() as folder, Service("lexicon", Path(folder)) as service:
        lexicon = LexiconServiceStub(grpc.insecure_channel(service.address))
        empty = grpc.insecure_channel(f"127.0.0.1:{bare_port}").unary_unary("/Bare/Empty")
        empty(b"", wait_for_ready=True, timeout=60)
        version = pb.WordListRef(name="standard", hash=standard_list().hash)
        move = pb.CheckWordsRequest(list=version, words=MOVE)
        batch = pb.CheckWordsRequest(
            list=version, words=Random(1).sample(standard_list().words, BATCH)
        )
        deal = pb.FindUnusableLettersRequest(letters="QZXJKVWBCDFGHLMNPRSTAEIOY")
        lexicon.FindUnusableLetters(deal)

        def search(**fields):
            return lambda: lexicon.FindWords(pb.FindWordsRequest(**fields))

        rates = measure(
            {
                "empty call": (bare.pid, lambda: empty(b""), 60),
                "a move's words": (service.pid, lambda: lexicon.CheckWords(move), 60),
                "1,000 words": (service.pid, lambda: lexicon.CheckWords(batch), 10),
                "a Letterpress deal": (service.pid, lambda: lexicon.FindUnusableLetters(deal), 10),
                "anagram": (service.pid, anagrams(lexicon, "standard", 0), 40),
                "with two blanks": (service.pid, anagrams(lexicon, "standard", 2), 40),
                "and in German": (service.pid, anagrams(lexicon, "de", 2), 40),
                "from 7 and 2 blanks": (service.pid, search(from_letters="RETAINS??"), 3),
                "pattern *A*E*S": (service.pid, search(pattern="*A*E*S"), 3),
            }
        )

    print(f"{'calls a second':20}{'of server CPU':>21}{'by one caller':>21}")
    for name, both in rates.items():
        shares = zip(both, rates["empty call"], strict=True)
        print(f"{name:20}" + "".join(f"{rate:15,.0f}{rate / bare:6.0%}" for rate, bare in shares))
    print("Targets: a move's words at 80% of an empty call, and anagrams at 50%.")
    print(f"{rates['1,000 words'][0] * BATCH:,.0f} words a CPU second in batches of {BATCH:,}")


if __name__ == "__main__":
    main()
