"""A repeating event as it is shown: one season's table, and the events that make it up."""

from itertools import groupby

from sqlalchemy import Connection

from game_svc.model.series import Series
from game_svc.storage.series import season_events, season_totals
from game_svc.tournaments.views import shown_player
from letterhall import wire
from letterhall.v1 import series_pb2 as pb


def season_of(connection: Connection, series: Series, season: int) -> pb.Series:
    plan = series.plan
    shown = pb.Series(
        id=series.id,
        name=plan.name,
        rules=plan.rules.name,
        format=plan.format,
        options=wire.options_message(plan.options.to_json()),
        director=shown_player(series.director),
        every_days=series.every_days,
        time_zone=series.time_zone,
        local_time=f"{series.first_local:%H:%M}",
        stopped=series.stopped,
        season=season,
        seasons=len(series.season_starts),
    )
    totals = season_totals(connection, series, season)
    for _, level in groupby(totals, lambda total: (total.wins, total.spread)):
        place = len(shown.standings) + 1
        for total in level:
            shown.standings.add(
                **total._asdict() | {"player": shown_player(total.player)}, place=place
            )
    for event in season_events(connection, series, season):
        shown.events.add(
            id=event.id,
            state=event.status,
            starts_at_ms=event.starts_at_ms,
            player_count=event.player_count,
            winners=[shown_player(winner.player, winner.level) for winner in event.winners],
        )
    return shown
