"""The chaos run's audit passes a sound record, and notices each way of spoiling it."""

import pytest

from bench.chaos.audit import ROLLING_RESTART, Stored, audit, differences
from bench.chaos.tournaments import StoredEvent, audit_events

WORD = {"type": "word", "cells": ["A1", "B1"]}


def sound_run():
    history = [WORD | {"seat": 0}, {"type": "resign", "seat": 1}]
    changes = {"ada": 162, "bob": -162}
    view = {
        "rules": "letterpress",
        "options": {"rated": True},
        "status": "finished",
        "ending": "resign",
        "turn": 2,
        "history": history,
        "chat": [{"text": "hello"}],
        "seats": [
            {"player_id": p, "level": None, "turns_taken": 1, "rating_change": c}
            for p, c in changes.items()
        ],
    }
    journal = [
        {"kind": "confirmed", "game": "g", "seat": 0, "turn": 0, "action": WORD},
        {"kind": "confirmed", "game": "g", "seat": 1, "turn": 1, "action": {"type": "resign"}},
        {"kind": "said", "game": "g", "text": "hello"},
        {"kind": "failed", "phase": "faults", "path": "/games", "status": 503, "cause": "busy"},
    ]
    for turn, player in ((1, "ada"), (2, "ada"), (2, "bob")):
        shown = {"player": player, "version": turn, "turn": turn, "last": [{**history[turn - 1]}]}
        journal.append({"kind": "shown", "game": "g", **shown})
    profiles = [
        {"player": {"id": p}, "ratings": [{"rules": "letterpress", "games": 1, "rating": 1500 + c}]}
        for p, c in changes.items()
    ]
    return journal, Stored({"g": view}, profiles, [{"id": "g"}])


def test_a_sound_run_passes():
    assert not any(audit(*sound_run()).values())


@pytest.mark.parametrize(
    ("promise", "spoil"),
    [
        ("lost", lambda _, s: s.views["g"]["history"].pop(0)),
        ("lost", lambda _, s: s.views["g"]["history"][0].update(cells=["B1", "A1"])),
        ("lost", lambda _, s: s.views["g"]["chat"].clear()),
        ("twice", lambda _, s: s.views["g"]["history"].append(WORD | {"seat": 0})),
        ("twice", lambda _, s: s.views["g"]["chat"].append({"text": "hello"})),
        ("twice", lambda _, s: s.own_games.append({"id": "a second table"})),
        ("refused", lambda j, _: j[0].update(kind="refused", code="stale_turn")),
        ("stuck", lambda _, s: s.views["g"].update(status="playing")),
        ("ratings", lambda _, s: s.profiles[0]["ratings"][0].update(games=2)),
        ("ratings", lambda _, s: s.profiles[0]["ratings"][0].update(rating=1824)),
        ("ratings", lambda _, s: s.profiles[1]["ratings"].clear()),
        ("sockets", lambda j, _: j.pop()),
        ("sockets", lambda j, _: j[4].update(version=9)),
        ("sockets", lambda j, _: j[4].update(last=[{"type": "pass"}])),
        ("add up", lambda j, _: j.append(j[0] | {"kind": "compared", "differences": ["rack"]})),
        ("order", lambda j, _: j.append(j[3] | {"kind": "gap"})),
        ("rolling", lambda j, _: j[3].update(phase=ROLLING_RESTART)),
        ("500", lambda j, _: j[3].update(status=500)),
    ],
)
def test_a_broken_promise_is_noticed(promise, spoil):
    journal, stored = sound_run()
    spoil(journal, stored)
    (broken,) = [found for name, found in audit(journal, stored).items() if promise in name]
    assert broken


def test_a_patched_view_may_differ_from_the_whole_one_only_in_what_time_changes():
    whole = {"now_ms": 1, "seats": [{"clock_ms": 5, "score": 3}], "ending": None}
    assert not differences(whole | {"now_ms": 2, "seats": [{"clock_ms": 4, "score": 3}]}, whole)
    assert differences(whole | {"seats": [{"score": 0}]}, whole) == [
        "view.seats.0.score is 0, not 3"
    ]
    assert differences(whole | {"seats": whole["seats"] * 2}, whole)
    assert differences({"seats": whole["seats"]}, whole)


def test_a_seats_rating_must_agree_once_the_game_is_rated():
    for change, is_noticed in ((None, False), (0, True)):
        seat = {"rating": 1500, "rating_change": change}
        assert bool(differences(seat | {"rating": 1338}, seat)) == is_noticed


@pytest.mark.parametrize(
    ("promise", "spoil"),
    [
        (None, lambda view, games: None),
        ("made", lambda view, games: view.update(ending=None)),
        ("made", lambda view, games: games.update(twin={"seats": []})),
        ("made", lambda view, games: view["pairings"][0].append(view["pairings"][0][0])),
        ("counted", lambda view, games: view["standings"][0].update(wins=2)),
        ("counted", lambda view, games: view["standings"][1].update(spread=0)),
    ],
)
def test_a_tournaments_audit_notices_just_what_is_spoilt(promise, spoil):
    games = {"g": {"seats": [{"player_id": "ada", "score": 9}, {"player_id": "bob", "score": 6}]}}
    view = {"id": "t", "status": "finished", "ending": "complete", "round": 1, "rounds": 1}
    view["pairings"] = [[{"players": ["ada", "bob"], "game": "g"}]]
    view["standings"] = [
        {"player": {"id": "ada"}, "wins": 1, "spread": 3},
        {"player": {"id": "bob"}, "wins": 0, "spread": -3},
    ]
    spoil(view, games)
    findings = audit_events([StoredEvent(view, games)])
    assert [promise in name for name in findings if findings[name]] == [True] * bool(promise)
