"""Who takes part. Each function gives the next tournament, or refuses."""

from collections.abc import Mapping
from dataclasses import replace

from game_svc.model.clock import SECOND
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.ids import new_id
from game_svc.model.player import Player
from game_svc.model.tournament import Ending, Entrant, Format, Plan, State, Status, Tournament
from game_svc.tournaments import rounds
from letterhall import story
from letterhall.levels import Level
from letterhall.matching import MATCHED
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

MAX_COMPUTERS = 16
# People leave in groups, so a round is not paired straight after a withdrawal.
LEAVING_MS = 3 * SECOND


def takes_entries(plan: Plan, status: Status, player_count: int, paired: int) -> bool:
    return player_count < plan.max_players and not _is_too_late(plan, status, player_count, paired)


def join(tournament: Tournament, player: Player, rating: int | None) -> Tournament:
    entrant = tournament.entrant(player.id)
    if entrant and entrant.state is State.ACTIVE:
        return tournament
    check_unfinished(tournament)
    if entrant and entrant.state is State.REMOVED:
        raise forbidden(say("The director has removed you from this tournament."))
    if entrant:
        return tournament.with_entrant(replace(entrant, state=State.ACTIVE))
    if tournament.plan.options.rated and not player.registered:
        raise forbidden(say("A rated tournament takes only registered players."))
    return _entering(tournament, Entrant(player, 0, rating=rating))


def add_computer(tournament: Tournament, level: str) -> Tournament:
    check_unfinished(tournament)
    if level == MATCHED:
        raise bad_request(
            say("A tournament's computer cannot be matched. Give it a step, level-1 to level-10.")
        )
    if level not in tuple(Level):
        raise bad_request(
            say("A computer's level must be one of: {levels}.", levels=", ".join(Level))
        )
    taken = [entrant.player.name for entrant in tournament.entrants if entrant.level]
    if len(taken) >= MAX_COMPUTERS:
        raise bad_request(say("A tournament takes at most {most} computers.", most=MAX_COMPUTERS))
    name = next(name for name in computer_names(level) if name not in taken)
    return _entering(tournament, Entrant(Player(new_id(), str(name)), 0, level))


def computer_names(level: str) -> list[str]:
    """As sentences, for the first computer of this level to enter, the second, and so on."""
    alike = story.seat_names(*[(None, level)] * MAX_COMPUTERS)
    return [*story.seat_names((None, level)), *alike[1:]]


def withdraw(tournament: Tournament, player_id: str, now: int) -> Tournament:
    entrant = tournament.entrant(player_id)
    if entrant is None or entrant.state is not State.ACTIVE:
        return tournament
    check_unfinished(tournament)
    if tournament.status is Status.WAITING:
        return without(tournament, entrant)
    withdrawn = tournament.with_entrant(replace(entrant, state=State.WITHDRAWN))
    return replace(withdrawn, pair_from_ms=now + LEAVING_MS)


def without(tournament: Tournament, entrant: Entrant) -> Tournament:
    return replace(tournament, entrants=tuple(e for e in tournament.entrants if e.id != entrant.id))


def without_the_gone(tournament: Tournament, now: int) -> Tournament:
    """Whoever is banned or deleted withdraws. An event that only they could start is cancelled."""
    if tournament.status is Status.FINISHED:
        return tournament
    for entrant in tournament.entrants:
        if entrant.is_gone:
            tournament = withdraw(tournament, entrant.id, now)
    is_untimed = tournament.status is Status.WAITING and not tournament.starts_at_ms
    if is_untimed and tournament.director_is_gone:
        return rounds.finish(seeded(tournament, {}), Ending.CANCELLED, now)
    return tournament


def start(tournament: Tournament, ratings: Mapping[str, int], now: int) -> Tournament:
    return replace(seeded(tournament, ratings), status=Status.PLAYING, starts_at_ms=now)


def seeded(tournament: Tournament, ratings: Mapping[str, int]) -> Tournament:
    """By rating, and then by order of entry. Those who were removed get no seed."""
    field = [replace(e, rating=ratings.get(e.id, e.rating)) for e in tournament.field]
    field.sort(key=lambda entrant: (entrant.rating is None, -(entrant.rating or 0)))
    barred = [replace(e, seed=0) for e in tournament.entrants if e.state is State.REMOVED]
    seeds = (replace(entrant, seed=seed) for seed, entrant in enumerate(field, start=1))
    return replace(tournament, entrants=(*barred, *seeds))


def check_unfinished(tournament: Tournament) -> None:
    if tournament.status is Status.FINISHED:
        raise ServiceError("game_over", say("This tournament is over."))


def _entering(tournament: Tournament, entrant: Entrant) -> Tournament:
    plan, count = tournament.plan, len(tournament.field)
    if _is_too_late(plan, tournament.status, count, len(tournament.rounds)):
        raise forbidden(say("It is too late to enter this tournament."))
    if count >= plan.max_players:
        raise ServiceError("table_full", say("This tournament is full."))
    seed = max((each.seed for each in tournament.entrants), default=0) + 1
    return replace(tournament, entrants=(*tournament.entrants, replace(entrant, seed=seed)))


def _is_too_late(plan: Plan, status: Status, player_count: int, paired: int) -> bool:
    if status is not Status.PLAYING:
        return status is Status.FINISHED
    is_last_round = paired >= rounds.planned_rounds(plan, player_count, paired)
    return is_last_round or plan.format is Format.KNOCKOUT
