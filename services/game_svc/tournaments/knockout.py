"""A knockout's bracket. The winners of boards 1 and 2 meet on board 1, and so on."""

from collections import defaultdict

from game_svc.model.tournament import Pairing, Round, Tournament
from game_svc.tournaments.past import Pair, Past


def length(player_count: int) -> int:
    return max(1, (player_count - 1).bit_length())


def next_board(board: int) -> int:
    return (board + 1) // 2


def winner_of(pairing: Pairing) -> str | None:
    side = pairing.result.winner if pairing.result else None
    return None if side is None else pairing.players[side]


def survivors(tournament: Tournament) -> list[str]:
    """Those who would be paired, once the latest round has ended."""
    through = {winner_of(pairing) for pairing in tournament.latest_round}
    return [each for each in tournament.active_ids if each in through or not tournament.rounds]


def next_round(tournament: Tournament, past: Past) -> dict[int, Pair]:
    """By board. One whose opponent has not come through has a bye."""
    here, boards = set(survivors(tournament)), defaultdict(list)
    if tournament.rounds:
        places = [(pairing.board, winner_of(pairing)) for pairing in tournament.latest_round]
    else:
        seeds = dict(enumerate((entrant.id for entrant in tournament.field), start=1))
        places = list(enumerate(map(seeds.get, _bracket(length(len(seeds)))), start=1))
    for board, player_id in places:
        if player_id in here:
            boards[next_board(board)].append(player_id)
    return {board: past.in_playing_order(tuple(boards[board])) for board in sorted(boards)}


def to_replay(pairings: Round) -> list[Pairing]:
    """The games that were drawn or voided, and are still the last on their boards."""
    last = {pairing.board: pairing for pairing in pairings}.values()
    return [p for p in last if p.result and (p.result.is_draw or not p.result.counts)]


def _bracket(rounds: int) -> list[int]:
    """Seeds from top to bottom, so that the best two can meet only in the final."""
    seeds = [1]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds
