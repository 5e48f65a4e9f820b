"""From one round to the next, and to the end. Pure functions of the results so far."""

from collections.abc import Sequence
from dataclasses import replace

from game_svc.model.clock import SECOND
from game_svc.model.ids import new_id
from game_svc.model.tournament import (
    Ending,
    Format,
    Outcome,
    Pairing,
    Plan,
    Result,
    State,
    Status,
    Tournament,
)
from game_svc.tournaments import knockout, round_robin, swiss
from game_svc.tournaments.past import Pair, Past
from game_svc.tournaments.standings import standings_of


def planned_rounds(plan: Plan, player_count: int, paired: int) -> int:
    if plan.format is Format.ROUND_ROBIN:
        return max(paired, round_robin.length(player_count, plan.twice))
    return max(paired, plan.rounds or knockout.length(player_count))


def is_between_rounds(tournament: Tournament) -> bool:
    return tournament.status is Status.PLAYING and not any(tournament.undecided)


def awaits_director(tournament: Tournament) -> bool:
    by_hand = tournament.plan.by_hand and not tournament.director_is_gone
    return by_hand and is_between_rounds(tournament)


def proceed(tournament: Tournament, now: int) -> Tournament:
    """Whatever follows by itself from the results: replays, the next round, or the end."""
    if tournament.status is not Status.PLAYING:
        return tournament
    tournament = _with_replays(tournament, now)
    if not is_between_rounds(tournament):
        return tournament
    if ending := _ending(tournament):
        return finish(tournament, ending, now)
    if awaits_director(tournament) or now < tournament.pair_from_ms:
        return tournament
    return pair(tournament, now)


def finish(tournament: Tournament, ending: Ending, now: int) -> Tournament:
    return replace(tournament, status=Status.FINISHED, ending=ending, ended_at_ms=now)


def pair(tournament: Tournament, now: int, chosen: Sequence[Pair] = ()) -> Tournament:
    """Adds a round. The format pairs everyone who is not among the director's `chosen`."""
    past = Past(tournament.rounds)
    if tournament.plan.format is Format.KNOCKOUT:
        boards = knockout.next_round(tournament, past)
    else:
        boards = dict(enumerate([*chosen, *_pairs(tournament, past, chosen)], start=1))
    pairings = (new_pairing(tournament.plan, *board, now) for board in boards.items())
    return tournament.with_round(len(tournament.rounds) + 1, tuple(pairings))


def new_pairing(plan: Plan, board: int, players: Pair, now: int) -> Pairing:
    if len(players) == 1:
        return Pairing(board, players, result=Result(Outcome.BYE, 0, plan.margin))
    start_by_ms = now + plan.start_seconds * SECOND
    return Pairing(board, players, new_id(), None, now, start_by_ms, needs_table=True)


def _pairs(tournament: Tournament, past: Past, chosen: Sequence[Pair]) -> list[Pair]:
    plan, paired, taken = tournament.plan, len(tournament.rounds), set().union(*chosen)
    ranked = [
        row
        for row in standings_of(tournament)
        if row.entrant.state is State.ACTIVE and row.entrant.id not in taken
    ]
    ids = [row.entrant.id for row in ranked]
    if plan.format is Format.ROUND_ROBIN:
        return round_robin.next_round(tournament, ids, past)
    if not paired:
        return swiss.first_round(ids)
    rounds_after = planned_rounds(plan, len(tournament.field), paired + 1) - paired - 1
    if plan.king_of_the_hill and not rounds_after:
        return swiss.king_of_the_hill(ids, past)
    return swiss.later_round(ranked, past, rounds_after - plan.king_of_the_hill)


def _ending(tournament: Tournament) -> Ending | None:
    plan, paired = tournament.plan, len(tournament.rounds)
    is_knockout = plan.format is Format.KNOCKOUT
    left = knockout.survivors(tournament) if is_knockout else tournament.active_ids
    has_run = paired >= planned_rounds(plan, len(tournament.field), paired)
    if len(left) < 2:
        return Ending.COMPLETE if has_run else Ending.TOO_FEW
    if plan.format is Format.ROUND_ROBIN:
        has_run = not round_robin.has_more(tournament)
    return Ending.COMPLETE if has_run else None


def _with_replays(tournament: Tournament, now: int) -> Tournament:
    plan, pairings = tournament.plan, tournament.latest_round
    if plan.format is not Format.KNOCKOUT or not (drawn := knockout.to_replay(pairings)):
        return tournament
    past = Past(tournament.rounds)
    replays = (new_pairing(plan, p.board, past.in_playing_order(p.players), now) for p in drawn)
    return tournament.with_round(len(tournament.rounds), (*pairings, *replays))
