"""The fixture's rows for a club: its settings, its moderation and its tournaments."""

from datetime import UTC, datetime, timedelta

from tests.game_svc.client import Client
from tests.game_svc.test_puzzles import solve
from tests.game_svc.tournaments.event import Event

WEEK = 7 * 86_400


def add_club(club, admin):
    admin.SetHall(name="Tuesday <b>club</b>", welcome="Come in.")
    admin.SetFamily(add=["DRAT"])
    admin.CreateInvite(label="Newcomers", uses=5)
    return [(admin, call, {}) for call in ("GetHall", "GetFamily", "ListInvites", "ListAdminActs")]


def add_moderation(club, admin, reporter):
    rude = Client(club, browser="b" * 32)
    rude = rude.becomes(rude.CreateGuest(name="Rude"))
    table = reporter.create()
    rude.JoinGame(game_id=table)
    rude.SendChat(game_id=table, text="Hurry up")
    reporter.ReportPlayer(player_id=rude.id, reason="Impatient", game_id=table)
    admin.SilenceMember(player_id=rude.id, seconds=WEEK, reason="Be kind")
    admin.MakeResetLink(player_id=club.account("Forgetful").id)
    [report] = admin.ListReports()["reports"]
    return [(admin, "GetReport", {"report_id": report["id"]}), (rude, "GetMe", {})]


def add_tournaments(club, director, players):
    """One that is over, in German with a corrected result, and a weekly one that is to come."""
    event = Event(club, players, director=director, rounds=1, options={"words": "de"})
    event.wait_for_round(1)
    event.play_round()
    event.wait_for_end()
    event.direct("SetResult", round=1, board=1, scores=[412, 398])
    start = datetime.fromtimestamp(club.now_ms / 1000, UTC) + timedelta(days=3)
    plan = {"name": "Weekly", "rules": "letterpress", "format": "knockout"}
    plan["starts_at"] = start.isoformat(timespec="minutes")
    series = director.CreateSeries(tournament=plan, every_days=7)["series"]
    return [
        (club.anyone, "GetTournament", {"tournament_id": event.id}),
        (club.anyone, "GetSeries", {"series_id": series["id"]}),
    ]


def add_puzzle(club, player):
    solve(club, player)
    return [(player, "GetPuzzle", {"rules": "letterio"})]
