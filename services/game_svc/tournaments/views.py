"""A tournament as everyone sees it. A large one takes a while, so call these on a thread."""

from dataclasses import replace

from cachetools import LRUCache

from game_svc.model.player import Player
from game_svc.model.tournament import Ending, Entrant, Pairing, Round, State, Tournament
from game_svc.storage.tournament_lists import Board, Scene, Summary
from game_svc.tournaments import entries, rounds
from game_svc.tournaments.standings import Standing, standings_of
from game_svc.tournaments.wording import tell
from letterhall import wire
from letterhall.rules import Json
from letterhall.v1 import tournaments_pb2 as pb

REMEMBERED_ROUNDS = 600


class TournamentViews:
    def __init__(self) -> None:
        # By tournament and number: rounds that have all their results.
        self._rounds: LRUCache[tuple[str, int], tuple[Round, pb.TournamentRound]]
        self._rounds = LRUCache(REMEMBERED_ROUNDS)

    def of(self, scene: Scene, now: int) -> pb.Tournament:
        tournament = scene.tournament
        if any(pairing.needs_table for pairing in tournament.latest_round):
            tournament = _without_unlaid(tournament)
        message = _head(tournament, len(tournament.rounds), len(tournament.field), now)
        message.awaits_pairing = rounds.awaits_director(scene.tournament)
        message.standings.extend(map(_standing, standings_of(tournament)))
        for number, pairings in enumerate(tournament.rounds):
            message.pairings.append(self._round((tournament.id, number), pairings, scene))
        for note in tournament.corrections:
            text = wire.sentence_message(tell(note, tournament.entrants_by_id))
            message.corrections.add(at_ms=note.at_ms, kind=note.kind, round=note.round, text=text)
        return message

    def _round(self, key: tuple[str, int], pairings: Round, scene: Scene) -> pb.TournamentRound:
        if (known := self._rounds.get(key)) and known[0] is pairings:
            return known[1]
        shown = (_pairing(each, scene.boards.get(each.game_id or "")) for each in pairings)
        message = pb.TournamentRound(pairings=shown)
        if all(pairing.result for pairing in pairings):
            self._rounds[key] = pairings, message
        return message


def summary_of(summary: Summary, now: int) -> pb.Tournament:
    message = _head(summary.tournament, summary.round, summary.player_count, now)
    for entrant, wins, spread in summary.winners:
        message.standings.add(**_entry(entrant), place=1, wins=wins, spread=spread)
    return message


def _without_unlaid(tournament: Tournament) -> Tournament:
    """A new round is shown once all its tables are there. So is a replay."""
    laid = tuple(pairing for pairing in tournament.latest_round if not pairing.needs_table)
    if any(pairing.game_id for pairing in laid):
        return tournament.with_round(len(tournament.rounds), laid)
    return replace(tournament, rounds=tournament.rounds[:-1])


def _head(tournament: Tournament, paired: int, player_count: int, now: int) -> pb.Tournament:
    plan, status = tournament.plan, tournament.status
    has_run = tournament.ending is Ending.COMPLETE
    return pb.Tournament(
        id=tournament.id,
        name=plan.name,
        status=status,
        rules=plan.rules.name,
        options=wire.options_message(plan.options.to_json()),
        format=plan.format,
        rounds=paired if has_run else rounds.planned_rounds(plan, player_count, paired),
        round=paired,
        twice=plan.twice,
        king_of_the_hill=plan.king_of_the_hill,
        by_hand=plan.by_hand,
        start_seconds=plan.start_seconds,
        director=shown_player(tournament.director),
        player_count=player_count,
        max_players=plan.max_players,
        takes_entries=entries.takes_entries(plan, status, player_count, paired),
        ending=tournament.ending,
        created_at_ms=tournament.created_at_ms,
        starts_at_ms=tournament.starts_at_ms,
        ended_at_ms=tournament.ended_at_ms,
        series_id=tournament.series_id,
        now_ms=now,
    )


def shown_player(player: Player, level: str | None = None) -> pb.TournamentPlayer:
    return pb.TournamentPlayer(
        id=player.id, name=player.name, registered=player.registered, bot=player.bot, level=level
    )


def _entry(entrant: Entrant, *, is_out: bool = False) -> Json:
    return {
        "player": shown_player(entrant.player, entrant.level),
        "state": "eliminated" if is_out and entrant.state is State.ACTIVE else entrant.state,
        "seed": entrant.seed,
        "rating": entrant.rating,
    }


def _standing(row: Standing) -> pb.TournamentStanding:
    return pb.TournamentStanding(
        **_entry(row.entrant, is_out=row.is_out),
        place=row.place,
        wins=row.wins,
        losses=row.losses,
        draws=row.draws,
        spread=row.spread,
    )


def _pairing(pairing: Pairing, board: Board | None) -> pb.TournamentPairing:
    fields: Json = {"players": pairing.players, "game": pairing.game_id, "board": pairing.board}
    if pairing.result:
        fields |= pairing.result._asdict() | {"state": "over"}
    elif board and board.scores:
        fields |= {"state": "playing", "scores": board.scores}
    else:
        ready = board.ready if board else (False, False)
        fields |= {"state": "waiting", "ready": ready, "start_by_ms": pairing.start_by_ms}
    return pb.TournamentPairing(**fields)
