"""Checks that MAGPIE reads our two-player GCG exports, whose every play it rescores.

    python -m bench.gcg_magpie MAGPIE_FOLDER LEXICON_NAME

Classic needs nothing more. The other games' boards and tiles are given in files of its formats.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random
from string import ascii_uppercase

from ai_svc.computer import Computer, position_in
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from letterhall.gcg import write_gcg
from letterhall.gcg.rule_sets import OUR_BOARDS, board_name
from letterhall.levels import Level
from letterhall.rules.options import CHALLENGE_MODES
from lexicon_svc.lists import standard_list

BONUS_MARKS = str.maketrans(".dtDT", " '\"-=")
ENDINGS = ("went_out", "passes", "resign")
# By turn: whether a challenge there is upheld.
CHALLENGES = {3: False, 8: True}
OVERTIME = {"bank_seconds": 20, "overtime_seconds": 600}
ACTION_MS = 10_000


def play(computer, rule_set, options, ending, rng):
    """A game with a swap and, if the table has them, a challenge of each outcome."""
    game = rules.start(rule_set, options, [False] * 2, now_ms=0, rng=rng)
    while not game.result:
        seat, words = game.to_move, computer.words
        upheld = CHALLENGES.get(game.turn)
        if game.open_challenge and (seat is None or upheld is not None):
            action = rules.Accept() if upheld is None else rules.Challenge()
            seat, words = game.open_challenge.undecided[0], () if upheld else words
        elif game.turn > 14 and ending != "went_out":
            action = rules.Pass() if ending == "passes" else rules.Resign()
        elif game.turn == 1:
            action = rules.Swap(game.position.racks[seat][:3])
        else:
            action = computer.choose(position_in(game), Level.EXPERT, Budget(0.05), rng)
        now_ms = game.events[-1].at_ms + ACTION_MS
        game = rules.apply(game, seat, action, now_ms=now_ms, words=words, rng=rng)
    return game


def describe_to_magpie(game, board, data):
    deal = game.events[0].fact.deal
    tiles = Counter(deal["bag"] + "".join(deal["racks"]))
    rows = (row.translate(BONUS_MARKS) for row in deal["layout"])
    (data / "layouts").mkdir(exist_ok=True)
    (data / "layouts" / f"{board}.txt").write_text("7, 7\n" + "\n".join(rows) + "\n")
    values = deal["values"]
    (data / "letterdistributions").mkdir(exist_ok=True)
    (data / "letterdistributions" / f"english_{game.rules.name}.csv").write_text(
        "".join(
            f"{tile},{tile.lower()},{tiles[tile]},{values.get(tile, 0)},{tile in 'AEIOU':d}\n"
            for tile in "?" + ascii_uppercase
        )
    )


def objection(magpie, lexicon, game, record, data):
    """What MAGPIE has against a record, unless it reaches the same board and scores."""
    (data / "game.gcg").write_text(record, encoding="utf-8")
    (data / "settings.txt").unlink(missing_ok=True)  # MAGPIE keeps the last game's board there.
    settings = f"-path .:data -lex {lexicon} -bb {game.rules.bingo} -wmp false"
    if game.rules is not rules.CLASSIC:
        # If the record's board is not its current one, MAGPIE forgets the players.
        settings += f" -bdn {board_name(game.rules, game.options.board)}"
    done = subprocess.run(
        [magpie / "bin" / "magpie", "set", "-mode", "sync", *settings.split()],
        input="load game.gcg\ngoto end\n",
        cwd=data,
        capture_output=True,
        text=True,
        timeout=60,
    )
    output = done.stdout + done.stderr
    rows = "".join(re.findall(r"(?m)^ ?\d+┃(.*)┃", done.stdout)[-len(game.position.board) :])
    same_tiles = re.findall("[A-Za-z]", rows) == re.findall(
        "[A-Za-z]", "".join(game.position.board)
    )
    scores = tuple(map(int, re.findall(r"Example(?:[ _]2)? +[A-Z?]* +(-?\d+)", done.stdout)[-2:]))
    if same_tiles and scores == scores_elsewhere(game) and "error" not in output.lower():
        return None
    return f"{output}\nIt shows {scores}, not {scores_elsewhere(game)}."


def scores_elsewhere(game):
    """Ours, but for what only a note says: see "Our exports" in docs/review.md."""
    if game.result.ending == "resign":
        return game.position.scores
    if game.result.ending != "went_out" or game.rules.doubles_going_out:
        return game.scores
    return tuple(
        score + abs(change)
        for score, change in zip(game.scores, game.result.adjustments, strict=True)
    )


def main():
    magpie, lexicon = Path(sys.argv[1]).resolve(), sys.argv[2]
    computer, read, rng = Computer(EngineWords.of(standard_list().words)), Counter(), Random(1)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "data").symlink_to(magpie / "data")
        for board, (rule_set, layout) in OUR_BOARDS.items():
            is_classic = rule_set is rules.CLASSIC
            for challenge, ending in product(CHALLENGE_MODES, ENDINGS):
                for clock in (None, OVERTIME) if is_classic else (None,):
                    given = {"board": layout, "challenge": challenge, "clock": clock}
                    game = play(
                        computer, rule_set, rules.parse_options(rule_set, given), ending, rng
                    )
                    record = write_gcg(game, ["Zoë Example", "Zoë Example"])
                    if not is_classic:
                        describe_to_magpie(game, board, Path(folder))
                    if found := objection(magpie, lexicon, game, record, Path(folder)):
                        sys.exit(f"{record}\n{found}")
                    read[rule_set.name] += 1
        # The check must be able to fail.
        if not objection(magpie, lexicon, game, record.replace(" +", " +1", 1), Path(folder)):
            sys.exit("MAGPIE accepted a wrong score.")
    print(f"MAGPIE read every export ({dict(read)}), and refused one with a wrong score.")


if __name__ == "__main__":
    main()
