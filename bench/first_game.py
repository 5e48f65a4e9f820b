"""How long the first game in each language takes to start, and how other moves fare meanwhile."""

import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from bench.languages import LISTS
from tests.support.amateur import PASS
from tests.support.api import Player, in_turn_order, start_game
from tests.support.game_page import any_move
from tests.support.processes import Hall


def keep_playing(url: str, waits: list[float], done: threading.Event) -> None:
    """Two people play in English, and note how long each move takes."""
    while not done.is_set():
        players = Player.guest(url), Player.guest(url)
        game = start_game(*players, rules="letterpress")
        players = in_turn_order(game, *players)
        while (seat := players[0].view(game)["to_move"]) is not None and not done.wait(0.02):
            view = players[seat].view(game)
            action, started = any_move(view), time.perf_counter()
            players[seat].act(view, action)
            waits.append(time.perf_counter() - started)


def first_game(url: str, name: str) -> tuple[float, float]:
    """Seconds until the deal, and until `expert` has moved, on a new table."""
    player, started = Player.guest(url), time.perf_counter()
    game = start_game(player, computers=["expert"], words=name)
    dealt, view = time.perf_counter(), player.view(game)
    if view["to_move"] == view["you"] and not view["turn"]:
        player.act(view, PASS)
    with player.watching(f"/games/{game}") as live:
        live.until(lambda seen: seen["turn"] and seen["to_move"] == seen["you"])
    return dealt - started, time.perf_counter() - started


def summary(waits: list[float]) -> str:
    return f"median {median(waits) * 1000:.0f} ms, slowest {max(waits) * 1000:.0f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Hall(Path(folder), "--no-rate-limits") as hall:
        first_game(hall.url, "standard")
        waits, done = [], threading.Event()
        others = threading.Thread(target=keep_playing, args=[hall.url, waits, done])
        others.start()
        try:
            time.sleep(4)
            print(f"Other moves at rest: {summary(waits)}")
            for name in LISTS:
                waits.clear()
                dealt, answered = first_game(hall.url, name)
                print(
                    f"{name}: dealt in {dealt:.2f} s, the computer's move in {answered:.2f} s. "
                    f"Other moves: {summary(waits)}"
                )
        finally:
            done.set()
            others.join()


if __name__ == "__main__":
    main()
