"""How often our analysis's first choice is among MAGPIE's first three. See docs/crossword-ai.md.

    python -m bench.analysis_magpie MAGPIE_FOLDER LEXICON_NAME RESULTS.jsonl [POSITIONS]

Both get the same classic position and word list, one thread, two plies, and no clue to the other
rack. MAGPIE tries its 16 best moves by equity, and we try `master`'s field. Times are CPU times. A
run goes on where the last one stopped.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from random import Random
from statistics import fmean

from ai_svc.arena.estimates import share
from ai_svc.computer import Computer, position_in
from ai_svc.crossword import Position
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from letterhall.levels import Level

POSITIONS = 200
OUR_SECONDS, MAGPIE_SECONDS = 2, 10
TURNS = range(5, 16)
SETTINGS = (
    "-mode async -threads 1 -hr false -numplays 16 -plies 2 -sinfer false "
    "-threshold none -minplayiterations 100 -savesettings false"
)


def mid_game(computer, seed):
    """From a game between experts."""
    rng, options = Random(seed), rules.parse_options(rules.CLASSIC)
    game = rules.start(rules.CLASSIC, options, [False] * 2, now_ms=0, rng=rng)
    for _ in range(rng.choice(TURNS)):
        move = computer.choose(position_in(game), Level.EXPERT, Budget(0), rng)
        game = rules.apply(game, game.to_move, move, now_ms=0, words=computer.words, rng=rng)
    seen = position_in(game)
    return Position(seen.rules, seen.board, seen.rack, seen.scores)


def our_name(move):
    if isinstance(move, rules.Play):
        return sorted([*t.at, t.letter.lower() if t.blank else t.letter] for t in move.tiles)
    return sorted(move.letters) if isinstance(move, rules.Swap) else []


def magpie_name(text):
    """From `H7 B(A)G`, `(exch AB)` or `pass`, and whatever follows."""
    if swap := re.match(r"\(exch (\S+)\)", text):
        return sorted(swap[1])
    if text.startswith("pass"):
        return []
    place, word = text.split()[:2]
    row, column = int(re.search(r"\d+", place)[0]) - 1, ord(re.search("[A-O]", place)[0]) - ord("A")
    across, laid = place[0].isdigit(), re.sub(r"\((\w+)\)", lambda old: "." * len(old[1]), word)
    return [
        [row + at * (not across), column + at * across, letter]
        for at, letter in enumerate(laid)
        if letter != "."
    ]


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def ask_magpie(command, home, position):
    """Its own limit is on the wall clock, so it is stopped from here once it has had its time."""
    board = "/".join(re.sub(r"\.+", lambda gap: str(len(gap[0])), row) for row in position.board)
    cgp = f"{board} {position.rack}/ {position.scores[0]}/{position.scores[1]} 0"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=home, text=True, bufsize=1, **pipes) as magpie:
        lines = []
        reader = threading.Thread(target=lambda: lines.extend(magpie.stdout))
        reader.start()
        magpie.stdin.write(f"cgp {cgp}\n")
        time.sleep(1)
        loaded = cpu_seconds(magpie)
        magpie.stdin.write("gsim\n")
        while (spent := cpu_seconds(magpie) - loaded) < MAGPIE_SECONDS:
            if any(line.startswith("Status") or "error" in line for line in lines):
                break
            time.sleep(0.05)
        magpie.stdin.write("stop\n")
        magpie.stdin.close()
        reader.join()
    output = "".join(lines)
    if output.count("Status") != 1 or not (moves := re.findall(r"(?m)^ *\d+: +(.+)$", output)):
        sys.exit(f"MAGPIE gave no single list of moves for {cgp}:\n{output}")
    trials = int(re.findall(r"Iters: +(\d+)", output)[-1])
    return {"magpie": list(map(magpie_name, moves)), "magpie_seconds": spent, "trials": trials}


def compare(computer, command, home, seed):
    position, engine = mid_game(computer, seed), computer.engine(rules.CLASSIC)
    static = engine.top(position, 1, Budget(0))[0]
    started = time.process_time()
    ours = engine.study(position, 5, Budget(OUR_SECONDS), None).moves[0]
    return {
        "seed": seed,
        "ours": our_name(ours.action),
        "our_seconds": time.process_time() - started,
        "static": our_name(static.action),
    } | ask_magpie(command, home, position)


def report(results):
    for title, key in (("Our first choice", "ours"), ("Without simulation", "static")):
        first = sum(each[key] == each["magpie"][0] for each in results)
        hits = sum(each[key] in each["magpie"][:3] for each in results)
        _, low, high = share([(each[key] in each["magpie"][:3], 1) for each in results])
        print(
            f"{title}: among MAGPIE's first three in {hits} of {len(results)}, "
            f"{hits / len(results):.1%} ({low:.1%} to {high:.1%}); its first in {first}"
        )
    ours, theirs = (
        fmean(each[key] for each in results) for key in ("our_seconds", "magpie_seconds")
    )
    print(f"Mean CPU time: ours {ours:.1f} s, MAGPIE {theirs:.1f} s")


def main():
    folder, lexicon, saved = Path(sys.argv[1]).resolve(), sys.argv[2], Path(sys.argv[3])
    words = (folder / "data" / "lexica" / f"{lexicon}.txt").read_text().upper().split()
    computer = Computer(EngineWords.of(words))
    saved.touch()
    results = list(map(json.loads, saved.read_text().splitlines()))
    command = [folder / "bin" / "magpie", "set", "-lex", lexicon, *SETTINGS.split()]
    # In its own folder, MAGPIE would read the settings that an earlier run left there.
    with tempfile.TemporaryDirectory() as home, saved.open("a") as file:
        Path(home, "data").symlink_to(folder / "data")
        for seed in range(len(results), int(sys.argv[4]) if sys.argv[4:] else POSITIONS):
            results.append(compare(computer, command, home, seed))
            print(json.dumps(results[-1]), file=file, flush=True)
    report(results)


if __name__ == "__main__":
    main()
