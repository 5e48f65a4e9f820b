"""What a director may do. Each function gives the next tournament, with a note, or refuses."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from game_svc.model.clock import SECOND
from game_svc.model.errors import bad_request, forbidden, not_found
from game_svc.model.tournament import (
    Correction,
    CorrectionKind,
    Ending,
    Format,
    Outcome,
    Pairing,
    Result,
    State,
    Status,
    Tournament,
)
from game_svc.tournaments import entries, knockout, results, rounds
from game_svc.tournaments.past import Past
from game_svc.tournaments.plans import MAX_START_SECONDS, checked_start_seconds
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

MAX_CORRECTIONS = 5000
MAX_SCORE = 9999

HAS_BEGUN = say("That game has begun, so its pairing can no longer change.")


def remove(tournament: Tournament, player_id: str, now: int) -> Tournament:
    entries.check_unfinished(tournament)
    if (entrant := tournament.entrant(player_id)) is None:
        raise not_found(say("That player is not in this tournament."))
    if entrant.state is State.REMOVED:
        return tournament
    if entrant.level and tournament.status is Status.WAITING:
        return entries.without(tournament, entrant)
    removed = tournament.with_entrant(replace(entrant, state=State.REMOVED))
    return _noting(removed, CorrectionKind.REMOVED, now, player_id)


def pair(tournament: Tournament, number: int, players: Sequence[str], now: int) -> Tournament:
    if 0 < number == len(tournament.rounds):
        return tournament  # The request has been repeated.
    tournament = rounds.proceed(tournament, now)  # A replay, or the end, may be due first.
    entries.check_unfinished(tournament)
    if not rounds.awaits_director(tournament) or number != len(tournament.rounds) + 1:
        raise forbidden(say("That round is not waiting to be paired."))
    if players and tournament.plan.format is Format.KNOCKOUT:
        raise bad_request(say("A knockout is paired by its bracket."))
    if len(players) % 2 or len(set(players) & set(tournament.active_ids)) != len(players):
        raise bad_request(say("Choose two players for each game, and nobody twice."))
    return rounds.pair(tournament, now, list(zip(players[::2], players[1::2], strict=True)))


def extend(tournament: Tournament, seconds: int, begun: Collection[str], now: int) -> Tournament:
    """`begun` holds the ids of games that have, here and below."""
    entries.check_unfinished(tournament)
    more, latest = checked_start_seconds(seconds) * SECOND, now + 2 * MAX_START_SECONDS * SECOND
    waiting = [pairing for pairing in tournament.undecided if pairing.game_id not in begun]
    if not waiting:
        raise forbidden(say("No game of this round is waiting to begin."))
    for pairing in waiting:
        later = pairing._replace(start_by_ms=min(max(now, pairing.start_by_ms) + more, latest))
        tournament = tournament.with_pairing(len(tournament.rounds), pairing, later)
    return _noting(tournament, CorrectionKind.EXTENDED, now, seconds=seconds)


def swap(
    tournament: Tournament, players: Sequence[str], begun: Collection[str], now: int
) -> Tournament:
    entries.check_unfinished(tournament)
    own = {each: pairing for pairing in tournament.latest_round for each in pairing.players}
    if len(players) != 2 or len(own.keys() & players & set(tournament.active_ids)) != 2:
        raise bad_request(say("Choose two players of this round."))
    traded = dict(zip(players, reversed(players), strict=True))
    boards = [pairing.board for pairing in tournament.latest_round]
    for pairing in {own[each] for each in players}:
        is_decided = pairing.result and pairing.result.outcome is not Outcome.BYE
        if is_decided or pairing.game_id in begun or boards.count(pairing.board) > 1:
            raise forbidden(HAS_BEGUN)
        seated = tuple(traded.get(each, each) for each in pairing.players)
        tournament = _paired_again(tournament, pairing, seated, now)
    return _noting(tournament, CorrectionKind.SWAPPED, now, *players)


def set_result(
    tournament: Tournament,
    place: tuple[int, int],
    scores: Sequence[int],
    forfeited: Sequence[str],
    begun: Collection[str],
    now: int,
) -> Tournament:
    """`place` is a round and a board. A game that is being played goes on, but no longer counts."""
    number, board = place
    pairings = tournament.rounds[number - 1] if 0 < number <= len(tournament.rounds) else ()
    old = next((pairing for pairing in reversed(pairings) if pairing.board == board), None)
    if old is None or len(old.players) == 1:
        raise not_found(say("That round has no game on that board."))
    outcome = Outcome.CORRECTED if old.result else Outcome.ENTERED
    result = _given(tournament, old, outcome, scores, forfeited)
    if old.result and old.result[1:] == result[1:] and old.result.counts:
        return tournament
    game_id = None if old.needs_table else old.game_id
    new = old._replace(result=result, game_id=game_id, needs_table=False)
    changed = tournament.with_pairing(number, old, new)
    if tournament.plan.format is Format.KNOCKOUT:
        changed = _with_bracket_mended(changed, number, old, new, begun, now)
    note = Correction(CorrectionKind(outcome), now, number, old.players, 0, result, old.result)
    return _within_limit(changed).noting(note)


def end(tournament: Tournament, now: int) -> Tournament:
    if tournament.status is Status.FINISHED:
        return tournament
    if tournament.status is Status.WAITING:
        return rounds.finish(entries.seeded(tournament, {}), Ending.CANCELLED, now)
    note = Correction(CorrectionKind.ENDED, now, len(tournament.rounds))
    return rounds.finish(tournament, Ending.EARLY, now).noting(note)


def _given(
    tournament: Tournament,
    pairing: Pairing,
    outcome: Outcome,
    scores: Sequence[int],
    forfeited: Sequence[str],
) -> Result:
    if forfeited and not scores and set(forfeited) <= set(pairing.players):
        losers = {pairing.players.index(each) for each in forfeited}
        return results.by_default(tournament.plan, outcome, losers)
    if forfeited or len(scores) != 2:
        raise bad_request(say("Give both scores, or else say who forfeited."))
    if max(map(abs, scores)) > MAX_SCORE:
        raise bad_request(say("A score must be between -{most} and {most}.", most=MAX_SCORE))
    return results.by_scores(outcome, scores)


def _with_bracket_mended(
    tournament: Tournament,
    number: int,
    old: Pairing,
    new: Pairing,
    begun: Collection[str],
    now: int,
) -> Tournament:
    """A new winner takes the old one's place in the next round, if that game has not begun."""
    was, winner = knockout.winner_of(old), knockout.winner_of(new)
    is_latest, is_on = number == len(tournament.rounds), tournament.status is Status.PLAYING
    if not is_on and old.result and new.result and new.result.is_draw:
        raise _too_late()
    if is_latest or was == winner:
        return tournament
    following = [pairing for pairing in tournament.latest_round if was in pairing.players]
    if not (winner and is_on and number == len(tournament.rounds) - 1 and len(following) == 1):
        raise _too_late()
    (pairing,) = following
    if pairing.game_id in begun or (pairing.result and len(pairing.players) == 2):
        raise _too_late()
    seated = tuple(winner if each == was else each for each in pairing.players)
    order = Past(tournament.rounds[:-1]).in_playing_order(seated)
    return _paired_again(tournament, pairing, order, now)


def _too_late() -> ServiceError:
    return forbidden(say("The knockout has moved on, so that game must keep its winner."))


def _paired_again(
    tournament: Tournament, old: Pairing, players: tuple[str, ...], now: int
) -> Tournament:
    new = rounds.new_pairing(tournament.plan, old.board, players, now)
    new = new._replace(start_by_ms=max(new.start_by_ms, old.start_by_ms))
    return tournament.with_pairing(len(tournament.rounds), old, new)


def _noting(
    tournament: Tournament, kind: CorrectionKind, now: int, *players: str, seconds: int = 0
) -> Tournament:
    note = Correction(kind, now, len(tournament.rounds), players, seconds)
    return _within_limit(tournament).noting(note)


def _within_limit(tournament: Tournament) -> Tournament:
    if len(tournament.corrections) >= MAX_CORRECTIONS:
        raise forbidden(say("This tournament has had too many corrections."))
    return tournament
