"""Each player's step, and the computers that are matched to it."""

from collections.abc import Sequence
from dataclasses import replace

from game_svc.model.table import Table
from game_svc.storage.database import Database
from game_svc.storage.duels import Duel, list_duels
from letterhall.levels import Level
from letterhall.matching import MATCHED, RECENT_GAMES, Result, matched_step
from letterhall.rules import RULE_SETS
from letterhall.v1 import players_pb2 as pb

HISTORY_GAMES = 100


class Steps:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def match(self, table: Table) -> Table:
        """Give each matched computer its step. Several people get their mean, rounded down."""
        if all(seat.level != MATCHED for seat in table.seats):
            return table
        found = [await self._database.read(list_duels, person.id) for person in table.people]
        steps = [_step_after(duels.get(table.rules.name, ())) for duels in found]
        level = Level.at(sum(steps) // len(steps)).value
        seats = (replace(s, level=level) if s.level == MATCHED else s for s in table.seats)
        return replace(table, seats=tuple(seats))

    async def of(self, player_id: str) -> pb.GetStepsResponse:
        duels = await self._database.read(list_duels, player_id)
        return pb.GetStepsResponse(steps=[_shown(name, duels.get(name, ())) for name in RULE_SETS])


def _step_after(duels: Sequence[Duel]) -> int:
    return matched_step([Result(d.step, d.verdict.wins + d.verdict.draws / 2) for d in duels])


def _shown(rules: str, duels: Sequence[Duel]) -> pb.GameStep:
    matched = [duel for duel in duels if duel.matched][-HISTORY_GAMES:]
    return pb.GameStep(
        rules=rules,
        step=_step_after(duels),
        games=min(len(duels), RECENT_GAMES),
        history=[
            pb.MatchedGame(game_id=d.game_id, at_ms=d.ended_at_ms, step=d.step) for d in matched
        ],
    )
