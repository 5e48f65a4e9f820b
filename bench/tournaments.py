"""How long it takes to pair 256 players, and how long a move takes meanwhile."""

import signal
import sys
import tempfile
import threading
import time
import uuid
from pathlib import Path
from random import Random
from statistics import median, quantiles

import httpx

from game_svc.model.tournament import MAX_PLAYERS, Format, Outcome, Status
from game_svc.tournaments import entries, results, rounds
from tests.game_svc.tournaments.random_events import new_event
from tests.support.processes import Hall

SERVED_ROUNDS = 3
MOVE_SECONDS = 0.01
QUIET_SECONDS = 3


def pairing_seconds(format, withdrawals=0, **choices):
    event, rng, seconds = new_event(MAX_PLAYERS, format, **choices), Random(1), []
    while event.status is Status.PLAYING and len(event.rounds) < 50:
        started = time.perf_counter()
        event = rounds.proceed(event, 10**6)
        seconds.append(time.perf_counter() - started)
        played = (
            pairing._replace(
                result=pairing.result
                or results.by_scores(Outcome.PLAYED, rng.sample(range(600), 2))
            )
            for pairing in event.latest_round
        )
        event = event.with_round(len(event.rounds), tuple(played))
        if len(event.rounds) <= withdrawals:
            event = entries.withdraw(event, rng.choice(event.active_ids), 0)
    return seconds


class Caller:
    def __init__(self, http, path="/guests", **body):
        self._http, self._headers = http, {}
        token = self.post(path, name=uuid.uuid4().hex, **body)["token"]
        self._headers = {"Authorization": f"Bearer {token}"}

    def post(self, path, **body):
        return self._http.post(path, json=body, headers=self._headers).raise_for_status().json()


def keep_moving(http, moves, stop):
    """Swaps at a shared device. Notes when each was sent and how long it took."""
    player = Caller(http)
    while not stop.is_set():
        game = player.post("/games", rules="letterio", opponents=["local"])["id"]
        view = player.post(f"/games/{game}/start")
        while view["status"] == "playing" and not stop.wait(MOVE_SECONDS):
            swap = {"type": "swap", "letters": view["rack"][0], "turn": view["turn"]}
            sent = time.perf_counter()
            view = player.post(f"/games/{game}/actions", **swap, request_id=uuid.uuid4().hex)
            moves.append((sent, time.perf_counter() - sent))


def served(http):
    director, rng = Caller(http, "/accounts", password="a long password"), Random(1)
    plan = {"name": "Open", "rules": "letterio", "format": "swiss", "by_hand": True}
    path = f"/tournaments/{director.post('/tournaments', **plan)['id']}"
    for _ in range(MAX_PLAYERS):
        Caller(http).post(f"{path}/join")
    director.post(f"{path}/start")
    moves, spans, stop = [], {"no round is being paired": [], "one is": []}, threading.Event()
    quiet, pairing = spans.values()
    mover = threading.Thread(target=keep_moving, args=(http, moves, stop))
    mover.start()
    try:
        time.sleep(1)
        quiet.append((time.perf_counter(), time.perf_counter() + QUIET_SECONDS))
        time.sleep(QUIET_SECONDS)
        for number in range(1, SERVED_ROUNDS + 1):
            started = time.perf_counter()
            view = director.post(f"{path}/pair", round=number)
            pairing.append((started, time.perf_counter()))
            for each in view["pairings"][-1] if number < SERVED_ROUNDS else ():
                scores = rng.sample(range(600), 2)
                director.post(f"{path}/result", round=number, board=each["board"], scores=scores)
    finally:
        stop.set()
        mover.join()
    report("Served, a Swiss round with its 128 tables", [end - start for start, end in pairing])
    for when, own in spans.items():
        taken = [t for sent, t in moves if any(start - t <= sent <= end for start, end in own)]
        p95 = quantiles(taken, n=20)[-1] * 1000
        report(f"{len(taken)} moves while {when} (95th percentile {p95:.0f} ms)", taken)


def report(what, seconds):
    print(f"{what}: median {median(seconds) * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms")


def main():
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # So that the hall is stopped too.
    report("Swiss, 8 rounds", pairing_seconds(Format.SWISS))
    report("Swiss, 50 rounds", pairing_seconds(Format.SWISS, rounds=50))
    report("Round robin, first 50 rounds", pairing_seconds(Format.ROUND_ROBIN))
    report("The same after 3 withdrawals", pairing_seconds(Format.ROUND_ROBIN, withdrawals=3))
    report("Knockout", pairing_seconds(Format.KNOCKOUT))
    with (
        tempfile.TemporaryDirectory() as folder,
        Hall(Path(folder), "--no-rate-limits") as hall,
        httpx.Client(base_url=f"{hall.url}/api/v1", trust_env=False, timeout=60) as http,
    ):
        served(http)


if __name__ == "__main__":
    main()
