"""How fast the lexicon checks words, beside gRPC calls that do nothing.

Each server is its own process. Rates are per second of its CPU time, so other work on the machine
matters little, and the calls take turns so that what remains falls on all alike.
"""

import multiprocessing
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import grpc
import psutil

from letterhall.v1 import lexicon_pb2 as pb
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub
from lexicon_svc.lists import standard_list
from lexicon_svc.main import THREADS
from tests.support.processes import Service, free_port

ROUNDS = 80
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
        rates = measure(
            {
                "empty call": (bare.pid, lambda: empty(b""), 60),
                "a move's words": (service.pid, lambda: lexicon.CheckWords(move), 60),
                "1,000 words": (service.pid, lambda: lexicon.CheckWords(batch), 10),
                "a Letterpress deal": (service.pid, lambda: lexicon.FindUnusableLetters(deal), 10),
            }
        )
        memory = psutil.Process(service.pid).memory_info().rss

    print(f"{'calls a second':20}{'of server CPU':>15}{'by one caller':>15}")
    for name, (by_cpu, by_wall) in rates.items():
        print(f"{name:20}{by_cpu:15,.0f}{by_wall:15,.0f}")
    by_cpu, by_wall = (rates["a move's words"][i] / rates["empty call"][i] for i in (0, 1))
    print(f"{'move / empty call':20}{by_cpu:15.0%}{by_wall:15.0%}   (target: 80% or more)")
    print(f"{rates['1,000 words'][0] * BATCH:,.0f} words a CPU second in batches of {BATCH:,}")
    print(f"{memory / 1e6:.0f} MB resident")


if __name__ == "__main__":
    main()
