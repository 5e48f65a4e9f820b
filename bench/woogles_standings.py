"""Checks our standings against those of a real event, in the test data of Woogles.

    python -m bench.woogles_standings CLONE

CLONE is a clone of https://github.com/woogles-io/liwords, which may be bare. It is read in place.
"""

import argparse
import csv
import json
import subprocess
import sys

from game_svc.model.player import Player
from game_svc.model.tournament import Entrant, Format, Outcome, Pairing, Plan, Status, Tournament
from game_svc.tournaments.results import by_scores
from game_svc.tournaments.standings import standings_of
from letterhall.rules import parse_options, rule_set

DATA = "pkg/tournament/testdata/wtf5"
COLUMNS = ("rank", "username", "wins", "losses", "draws", "winpts", "spread")


def read(clone, suffix):
    command = ["git", "-C", clone, "show", f"HEAD:{DATA}{suffix}"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def event_of(division):
    """Only who played whom, and the scores, are taken."""
    names = [person["id"].partition(":")[2] for person in division["players"]["persons"]]
    rounds = [[] for _ in division["matrix"]]
    for pairing in division["pairingMap"].values():
        (game,), boards = pairing["games"], rounds[pairing.get("round", 0)]
        players = tuple(names[index] for index in pairing["players"])
        result = by_scores(Outcome.PLAYED, game["scores"])
        boards.append(Pairing(len(boards) + 1, players, result=result))
    rules = rule_set("letterio")
    return Tournament(
        "wtf5",
        Plan("wtf5", rules, parse_options(rules), Format.SWISS, 60),
        Player("director", "Director"),
        0,
        status=Status.FINISHED,
        entrants=tuple(Entrant(Player(name, name), seed) for seed, name in enumerate(names, 1)),
        rounds=tuple(map(tuple, rounds)),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("clone")
    clone = parser.parse_args().clone
    published = list(csv.DictReader(read(clone, "-standings.golden").splitlines()))
    agrees = True
    for name, division in json.loads(read(clone, ".json")).items():
        theirs = [[row[key] for key in COLUMNS] for row in published if row["division"] == name]
        ours = [
            list(map(str, (r.place, r.entrant.id, r.won, r.losses, r.draws, r.wins, r.spread)))
            for r in standings_of(event_of(division["json"]))
        ]
        print(f"{name}: {sum(row in ours for row in theirs)} of {len(theirs)} rows agree")
        agrees &= ours == theirs
    sys.exit(not agrees)


if __name__ == "__main__":
    main()
