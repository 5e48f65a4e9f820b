"""Standings, which follow from the results and nothing else."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from game_svc.model.tournament import Entrant, Format, Pairing, Tournament


@dataclass(slots=True)
class Standing:
    entrant: Entrant
    place: int = 0
    won: int = 0
    draws: int = 0
    losses: int = 0
    spread: int = 0
    # In a knockout: the last round that the player won, and whether they can win no other.
    rounds_won: int = 0
    is_out: bool = False

    @property
    def wins(self) -> float:
        return self.won + self.draws / 2


def standings_of(tournament: Tournament) -> list[Standing]:
    """Best first: by wins, then spread, then the games between those tied.

    In a knockout, going further comes before all three.
    """
    rows = {entrant.id: Standing(entrant) for entrant in tournament.field}
    is_knockout = tournament.plan.format is Format.KNOCKOUT
    for number, pairings in enumerate(tournament.rounds, start=1):
        for pairing in pairings:
            _count(pairing, rows, number if is_knockout else 0)
        for absent in rows.keys() - {each for pairing in pairings for each in pairing.players}:
            if is_knockout:
                rows[absent].is_out = True
            else:
                rows[absent].losses += 1
                rows[absent].spread -= tournament.plan.margin
    record = {each: (-row.rounds_won, -row.wins, -row.spread) for each, row in rows.items()}
    lead = _lead_among_tied((p for pairings in tournament.rounds for p in pairings), record)

    def rank(row: Standing) -> tuple[float, ...]:
        return (*record[row.entrant.id], -lead[row.entrant.id])

    ranked: list[Standing] = []
    for _, tied in groupby(sorted(rows.values(), key=rank), rank):
        place = len(ranked) + 1
        for row in tied:
            row.place = place
            ranked.append(row)
    return ranked


def _count(pairing: Pairing, rows: dict[str, Standing], knockout_round: int) -> None:
    result = pairing.result
    if result is None or not result.counts:
        return
    for side, player_id in enumerate(pairing.players):
        row = rows[player_id]
        if side == result.winner:
            row.won += 1
            row.spread += result.margin
            row.rounds_won = knockout_round
        elif result.is_draw:
            row.draws += 1
        else:
            row.losses += 1
            row.spread -= result.margin
            row.is_out = bool(knockout_round)


def _lead_among_tied(
    pairings: Iterable[Pairing], record: dict[str, tuple[int, float, int]]
) -> Counter[str]:
    """Each player's wins less their losses, against those who have the same record."""
    lead: Counter[str] = Counter()
    for pairing in pairings:
        players, result = pairing.players, pairing.result
        if result is None or result.winner is None or len(players) == 1:
            continue
        if record[players[0]] == record[players[1]]:
            lead[players[result.winner]] += 1
            lead[players[1 - result.winner]] -= 1
    return lead
