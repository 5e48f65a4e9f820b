"""Drives random games through two replicas and a real database, and audits all that was shown.

A longer run than the test's: `LETTERHALL_RANDOM_TABLES=500 pytest tests/game_svc -k random`.
"""

import json
import re
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate
from random import Random

from game_svc.storage import schema
from letterhall import gcg, rules, wire
from letterhall.rules.crossword import CrosswordPosition
from letterhall.v1.ai_pb2 import ChooseMoveRequest, JudgeMoveRequest
from tests.game_svc.client import column, is_over, outcome
from tests.rules.random_games import random_options
from tests.support.amateur import choose_move
from tests.support.waiting import wait_until

RANDOM_STEPS = 30
TIMES = {"now_ms", "deadline_at_ms", "clock_ms", "accepted_at_ms", "held_until_ms"}
# What a table adds to the rules' view. None of it is made from tiles.
OF_THE_TABLE = {
    *("id", "version", "your_seats", "chat", "rematch_id", "notices", "can_hint", "can_claim"),
    *("name", "level", "kind", "player_id", "registered", "bot", "host", "ready", "invited"),
    *("rating", "rating_change", "rematch", "is_rematch", "rematch_of", "chat_read", "matched"),
}
# The story has tests of its own. Its one secret, the letters of a swap, is checked here too.
NOT_COMPARED = TIMES | OF_THE_TABLE | {"story", "headline", "pass_warning"}

COMPUTER_UNREACHABLE = "The computer cannot be reached. It will move as soon as it is back."


class RandomTable:
    def __init__(self, club, other_replica, accounts, seed):
        self.club, self.replicas = club, [club, other_replica]
        self.rng = rng = Random(seed)
        club.rng.seed(seed)
        rule_set = list(rules.RULE_SETS.values())[seed % len(rules.RULE_SETS)]
        options = random_options(rule_set, rng)
        if isinstance(options["board"], list):
            options["board_rows"] = options.pop("board")
        seats = rng.choice(rule_set.seats)
        computers = rng.choices(["greedy", "expert"], k=min(rng.randint(0, 2), seats - 1))
        options["rated"] = not computers and options["challenge"] != "friendly"
        people = rng.sample(accounts, seats - len(computers))
        self.game, *people = club.start(rule_set.name, people, computers, **options)
        self.players = {player.view(self.game)["you"]: player for player in people}
        self.shown = []
        self.confirmed = []
        self.seen = Counter()

    def play(self):
        with ExitStack() as stack:
            viewers = {None: self.club.anyone} | self.players
            streams = {
                seat: stack.enter_context(viewer.on(self.replicas[1]).watching(self.game))
                for seat, viewer in viewers.items()
            }
            view = self._settled()
            for _ in range(RANDOM_STEPS):
                if is_over(view):
                    break
                self._step(view)
                view = self._settled()
            view = self._finish(view)
            for seat, stream in streams.items():
                self._drain(seat, stream, view["version"])
        self._audit(view)
        self.seen[f"ended by {view['ending']}"] += 1
        return self.seen

    def _settled(self):
        """A watcher's view, once no computer turn or deadline is due."""

        def nothing_is_due():
            (row,) = self.club.rows(schema.games, id=self.game)
            return row.due_at_ms is None or row.due_at_ms > self.club.now_ms

        wait_until(nothing_is_due, "background work")
        return self._view(None)

    def _view(self, seat):
        viewer = self.players.get(seat, self.club.anyone)
        view = viewer.on(self.rng.choice(self.replicas)).view(self.game)
        self.shown.append((seat, view))
        return view

    def _step(self, view):
        rng, mover = self.rng, view["to_move"]
        anyone = rng.choice(list(self.players))
        seat = mover if mover in self.players and rng.random() < 0.9 else anyone
        weights = {"word": 12, "jumble": 4, "swap": 2, "pass": 1, "challenge": 3, "accept": 3}
        weights |= {"resign": 0.3, "stale": 1, "repeat": 1, "peek": 1, "wait": 3, "outage": 0.3}
        match rng.choices(list(weights), list(weights.values()))[0]:
            case "word":
                self._act(seat, choose_move(self._view(seat), rng), view)
            case "jumble":
                self._act(seat, jumbled(choose_move(self._view(seat), rng), rng), view)
            case "swap":
                rack = self._view(seat).get("rack", "A")
                self._act(seat, {"type": "swap", "letters": rack[: rng.randint(0, 7)]}, view)
            case "pass":
                self._act(seat, {"type": "pass"}, view)
            case "stale":
                self._act(seat, {"type": "pass"}, view | {"turn": view["turn"] - 1})
            case "repeat" if self.confirmed:
                seat, action, sent = rng.choice(self.confirmed)
                again = self.players[seat].on(rng.choice(self.replicas))
                assert again.act(self.game, action, **sent)["version"] == view["version"]
            case "peek":
                player = self.players[anyone]
                assert outcome(player.ExportGame, game_id=self.game) == "forbidden"
                assert outcome(player.GetReview, game_id=self.game) == "forbidden"
                player.SendChat(game_id=self.game, text="Hello")
            case "wait":
                self.club.wait(rng.choice([1, 5, 5, 25]))
            case "outage":
                self.club.restart(down_for=1000)
                for replica in self.replicas:
                    watcher = self.club.anyone.on(replica)
                    watcher.wait_for(self.game, lambda after: clocks(after) == clocks(view))
                self.seen["outage"] += 1
            case "challenge" | "accept" | "resign" as kind:
                self._act(anyone, {"type": kind}, view)

    def _act(self, seat, action, view):
        sent = {"turn": view["turn"], "request_id": f"{self.game} {self.rng.random()}"}
        player = self.players[seat].on(self.rng.choice(self.replicas))
        reply = outcome(player.act, self.game, action, **sent)
        if isinstance(reply, str):
            assert reply not in ("internal", "unavailable")
            assert self._view(None)["version"] == view["version"]
            self.seen[reply] += 1
            return
        self.shown.append((seat, reply))
        if action["type"] != "accept":
            self.confirmed.append((seat, action, sent))

    def _finish(self, view):
        """Waiting, or else accepting and passing, brings any game to an end."""
        for _ in range(1000):
            if is_over(view):
                return view
            undecided = view["open_challenge"]["undecided"] if view["open_challenge"] else []
            if view["deadline_at_ms"] and view["turn"] % 3 == 0:
                self.club.wait((view["deadline_at_ms"] - self.club.now_ms) / 1000)
            elif undecided:
                self._act(undecided[0], {"type": "accept"}, view)
            else:
                # Against the computer, passing to the end would take long.
                is_alone = len(self.players) < len(view["seats"])
                self._act(view["to_move"], {"type": "resign" if is_alone else "pass"}, view)
            view = self._settled()
        raise AssertionError("the game would not end")

    def _drain(self, seat, stream, last_version):
        versions = [0]
        while versions[-1] < last_version:
            view = stream.next()
            self.shown.append((seat, view))
            versions.append(view["version"])
        assert versions == sorted(versions)

    def _audit(self, last):
        game = self.club.stored(self.game).game
        for replica in (self.club.replica, self.replicas[1]):
            self.club.anyone.on(replica).view(self.game)
            assert replica.hall.store.remembered(self.game).game == game
        first = rules.replay(game.events[:1])
        states = defaultdict(list)
        for state in accumulate(game.events[1:], rules.Game.then, initial=first):
            assert all_tiles(state) == all_tiles(first)
            states[state.turn].append(state)

        for method, kind in [("ChooseMove", ChooseMoveRequest), ("JudgeMove", JudgeMoveRequest)]:
            for request in self.club.ai.requests(method, kind):
                if request.view.id == self.game:
                    assert not game.people[request.view.you]
                    self.shown.append((request.view.you, wire.to_json(request.view)))
                    self.seen[method] += 1
        allowed = {}
        for seat, view in self.shown:
            if (key := (seat, view["turn"])) not in allowed:
                allowed[key] = [may_see(state, seat) for state in states[view["turn"]]]
            assert of_the_game(view) in allowed[key]
            assert set(view["notices"]) <= {COMPUTER_UNREACHABLE}
            assert seat is not None or not view["chat"]
            for line in view["story"]:
                if line["kind"] == "swap" and line["seat"] != seat:
                    assert re.search(r"swapped \d tiles?\.$", line["text"])

        for seat, action, sent in self.confirmed:
            entry = last["history"][sent["turn"]]
            assert (entry["seat"], entry["type"]) == (seat, action["type"])
        own_turns = [e for e in last["history"] if e["seat"] in self.players]
        assert len(self.confirmed) == len(own_turns) - column(own_turns, "type").count("timeout")
        self.seen.update(departure.reason for departure in game.departures)
        self.seen["withdrawn"] += len(game.withdrawn)
        self._check_export(last)

    def _check_export(self, last):
        content = self.club.anyone.ExportGame(game_id=self.game)["content"].decode()
        if last["rules"] == "letterpress":
            scores = column(json.loads(content)["seats"], "score")
        else:
            scores = list(gcg.read_gcg(content).final_scores)
        assert scores == column(last["seats"], "score")


def jumbled(action, rng):
    """The same squares, with the letters in another order."""
    if "cells" in action:
        return action | {"cells": rng.sample(action["cells"], len(action["cells"]))}
    tiles = action.get("tiles", [])
    places = rng.sample(column(tiles, "at"), len(tiles))
    return action | {"tiles": [t | {"at": at} for t, at in zip(tiles, places, strict=True)]}


def clocks(view):
    return column(view["seats"], "clock_ms")


def all_tiles(game):
    position = game.position
    if not isinstance(position, CrosswordPosition):
        return position.board
    laid = ["?" if mark.islower() else mark for mark in "".join(position.board) if mark != "."]
    return Counter(laid) + Counter(position.bag + "".join(position.racks))


def may_see(game, seat):
    """The view of a game in which all that is hidden from this seat has been overwritten."""
    position = game.position
    if isinstance(position, CrosswordPosition):
        racks = tuple(
            rack if game.result or holder == seat else "*" * len(rack)
            for holder, rack in enumerate(position.racks)
        )
        position = replace(position, racks=racks, bag="*" * len(position.bag))
    history = tuple(disguised(entry) if entry.seat != seat else entry for entry in game.history)
    view = rules.view(replace(game, position=position, history=history), seat, 0)
    return of_the_game(wire.to_json(wire.view_message(view)))


def disguised(entry):
    if not isinstance(entry, rules.Moved):
        return entry
    move = entry.move
    move = rules.Swap("*" * len(move.letters)) if isinstance(move, rules.Swap) else move
    return rules.Moved(entry.seat, move, replace(entry.outcome, drawn="*"))


def of_the_game(view):
    def kept(fields):
        return fields and {k: v for k, v in fields.items() if k not in NOT_COMPARED}

    seats = [kept(seat) for seat in view["seats"]]
    return kept(view) | {"seats": seats, "open_challenge": kept(view["open_challenge"])}
