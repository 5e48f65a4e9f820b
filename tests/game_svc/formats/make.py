"""Makes the fixture of the current format: `python -m tests.game_svc.formats.make`.

The fixture is a database with a row in every table, and the replies that it gave. For a new
table, write an `add_` function, call it from `fill`, and put the calls that read it in `record`.
Until a format is released, `--again` makes its fixture anew.
"""

import argparse
import gzip
import json
import tempfile
from pathlib import Path

from game_svc.model.job import LEASE_MS, Job
from game_svc.model.mail import Purpose
from game_svc.model.notices import NoticeKind, Occasion
from game_svc.notices.mail.reminders import REMINDER_JOB
from game_svc.storage import mail, schema, transfer
from game_svc.storage.mail_reminders import Reminder, add_reminder
from game_svc.storage.migrate import FORMAT
from game_svc.storage.players import set_banned
from game_svc.storage.reviews import REFINEMENT, REVIEW
from game_svc.storage.word_outages import WordList, begin_word_outage, end_word_outage
from letterhall.rules import RULE_SETS, Swap
from tests.game_svc.client import PASSWORD, is_over
from tests.game_svc.club import Club
from tests.game_svc.formats.club_life import add_club, add_moderation, add_puzzle, add_tournaments
from tests.rules.table import across, cells
from tests.support.processes import Service
from tests.support.push_service import Subscriber

FOLDER = Path(__file__).parent
RACKS = "CATSER?", "DOGSERN"
PUSH_HOST = "127.0.0.1:9"
DAY = 86_400
WEEK = {"turn_seconds": 7 * DAY}


def add_ended_games(club, ada, bob, cy):
    for rules in RULE_SETS:
        game, *players = club.start(rules, [ada, bob], rated=True, listed=True)
        while not is_over(view := ada.view(game)):
            mover = players[view["to_move"]]
            mover.move(mover.view(game))

    deserted, *_ = club.crossword(*RACKS, players=[ada, bob])
    ada.act(deserted, "pass")
    timed_out, *_ = club.crossword(*RACKS, RACKS[1], players=[ada, bob, cy], rated=True, clock=WEEK)
    ada.act(timed_out, across("H8", "CAt"))
    bob.act(timed_out, across("K8", "S"))
    cy.act(timed_out, Swap("D"))
    ada.act(timed_out, Swap("R"))
    cy.act(timed_out, "resign")
    silent, *_ = club.crossword("TCA", "DOG", bag="", players=[ada, bob], challenge="strict")
    ada.act(silent, across("H8", "TCA"))
    club.wait(14 * DAY)
    ada.ClaimGame(game_id=deserted)
    ada.wait_for(timed_out, is_over)
    ada.wait_for(silent, is_over)

    for kind in (REVIEW, REFINEMENT):
        ada.GetReview(game_id=timed_out)
        club.wait_for_no_row(schema.jobs, kind=kind)
    ada.Rematch(game_id=timed_out)
    ada.Rematch(game_id=deserted)
    bob.DeclineRematch(game_id=deserted)
    abandoned, *_ = club.start("literati", [ada, bob])
    ada.act(abandoned, "resign")
    ada.LeaveGame(game_id=ada.create())
    return silent


def add_waiting_tables(ada, bob):
    for rules in RULE_SETS:
        table = ada.create(rules, ["open", "master", "open"], listed=True, clock=WEEK)
        ada.InvitePlayer(game_id=table, name=bob.name)
        ada.StartGame(game_id=table)
    ada.CreateGame(rules="letterpress", opponents=["local", "open"], names=["Gran"])
    bob.PairPlayer(rules="letterpress", seats=2, request_id="paired")


def add_word_outage(club):
    words = WordList("house", "0" * 64)
    with club.engine.begin() as connection:
        begin_word_outage(connection, words, club.now_ms - 2000)
        end_word_outage(connection, words, club.now_ms - 1000)


def add_games_in_play(club, ada, bob, guest):
    bank = {"bank_seconds": 480, "increment_seconds": 5}
    game, *_ = club.crossword(*RACKS, players=[ada, guest], challenge="strict", clock=bank)
    ada.act(game, across("H8", "TCA"))
    guest.act(game, "challenge")
    guest.act(game, Swap("DG"))
    club.wait(10)
    club.restart(down_for=60)
    ada.act(game, across("H8", "CAT"), request_id="kept", turn=3)
    guest.SendChat(game_id=game, text="<b>Καλημέρα</b> 👋")
    ada.MarkChatRead(game_id=game, id=ada.view(game)["chat"][-1]["id"])
    ada.SendChat(game_id=game, text="Hello")
    repeat = {"game_id": game, "request_id": "kept", "turn": 3}

    three = {"players": [ada, bob, guest], "challenge": "friendly"}
    final, *_ = club.crossword("CAT", "DOG", "Q", bag="", rules="literati", **three)
    ada.act(final, across("H8", "CAT"))
    bob.act(final, "accept")

    drawn = {"board_rows": ["....", ".##.", "...."], "rounds": 5, "repeats": "prefix"}
    shared, _ = club.letterpress(
        "CATS D##E OGRN", [ada, "local", "local"], challenge="strict", **drawn
    )
    ada.act(shared, cells("A1 B1 C1"))
    ada.act(shared, "challenge", seat=2)
    return repeat


def add_people(club, ada, bob, guest):
    bot, banned, leaving = club.account("Robot"), club.account("Banned"), club.account("Leaving")
    bot.UpdateMe(bot=True)
    token = bot.CreateApiToken(label="laptop")["token"]
    game, *_ = club.crossword(*RACKS, players=[leaving, bot], rated=True)
    leaving.act(game, across("H8", "CAT"))
    bot.act(game, "pass")
    leaving.DeleteAccount(password=PASSWORD)
    ada.SetStar(player_id=bob.id, starred=True)
    guest.SetRelation(player_id=ada.id, relation="muted")
    bob.SetRelation(player_id=banned.id, relation="blocked")
    with club.engine.begin() as connection:
        set_banned(connection, banned.id, True)
    return bot.becomes({"token": token, "player": bot.player})


def add_notices(bob):
    """He wants no kind by push, so nothing is ever sent."""
    night = {"start": "22:00", "end": "08:00", "time_zone": "Europe/Amsterdam"}
    bob.SetNotices(push=[], mail=["end"], quiet_hours=night)
    bob.SubscribePush(**Subscriber(f"http://{PUSH_HOST}", []).subscription)


def add_mail(club, cy):
    """Only the rows, since this hall sends no mail."""
    now, game = club.now_ms, club.rows(schema.seats, player_id=cy.id)[0].game_id
    reminder = Reminder(Occasion(game, cy.id, NoticeKind.END), now, ticket=1)
    with club.engine.begin() as connection:
        mail.set_address(connection, cy.id, "cy@example.org")
        mail.add_link(
            connection, "0" * 64, mail.find_mailbox(connection, cy.id), Purpose.CONFIRM, now
        )
        mail.confirm_address(connection, "0" * 64, now)
        add_reminder(connection, reminder, Job(REMINDER_JOB, cy.id, now))


def record(club, viewers, more):
    """Each call that reads something stored, with its reply."""
    calls = [(club.anyone, "GetLobby", {}), *more]
    calls += [(club.anyone, "GetLeaderboard", {"rules": rules}) for rules in RULE_SETS]
    for viewer in viewers:
        calls += [(viewer, "GetMe", {}), (viewer, "ListMyGames", {}), (viewer, "GetNotices", {})]
        calls += [(viewer, "GetProfile", {"player_id": viewer.id}), (viewer, "ListPeople", {})]
    for game in club.rows(schema.games):
        seated = club.stored(game.id).player_ids
        for viewer in [club.anyone, *(viewer for viewer in viewers if viewer.id in seated)]:
            calls += [(viewer, "GetGame", {"game_id": game.id})]
    for game in {row.game_id for row in club.rows(schema.analyses)}:
        calls += [(club.anyone, "GetReview", {"game_id": game})]
    return [
        {"token": who.token, "call": call, "fields": fields, "reply": getattr(who, call)(**fields)}
        for who, call, fields in calls
    ]


def fill(club):
    ada, bob, cy = (club.account(name) for name in ("Ada", "Bob", "Cy"))
    unreviewed = add_ended_games(club, ada, bob, cy)
    guest = club.guest("Guest")
    add_waiting_tables(ada, bob)
    admin = club.admin("Warden")
    more = add_club(club, admin) + add_moderation(club, admin, cy)
    more += add_tournaments(club, admin, [ada, bob]) + add_puzzle(club, bob)
    add_word_outage(club)
    repeat = add_games_in_play(club, ada, bob, guest)
    bot = add_people(club, ada, bob, guest)
    add_notices(bob)
    add_mail(club, cy)
    with club.ai.down():
        ada.GetReview(game_id=unreviewed)
        game, _ = club.crossword(*RACKS, players=[ada, "normal"])
        ada.act(game, across("H8", "CAT"))
        club.wait(2)
        ada.wait_for(game, lambda view: view["notices"])
        replies = record(club, [ada, bob, cy, guest, bot], more)
        club.replica.stop()
    # As a replica that was killed in the middle of its work leaves them.
    leased = {"leased_until_ms": club.now_ms + LEASE_MS}
    club.execute(schema.games.update().filter_by(id=game).values(leased))
    club.execute(schema.jobs.update().where(schema.jobs.c.kind != "expiry").values(leased))
    asked_of_format_1 = {"game_id": unreviewed, "asked_at_ms": club.now_ms}
    club.execute(schema.review_queue.insert().values(asked_of_format_1 | leased))
    repeat = {"token": ada.token, "fields": repeat}
    return {"now_ms": club.now_ms, "replies": replies, "repeat": repeat}


def main():
    database, replies = (FOLDER / f"{FORMAT}.{kind}.gz" for kind in ("db", "json"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--again", action="store_true")
    if not parser.parse_args().again and database.exists():
        raise SystemExit(f"{database} exists, and a released format's fixture never changes.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (
            Service("lexicon", folder) as lexicon,
            Service("ai", folder, lexicon_address=lexicon.address) as ai,
            Club(
                f"sqlite:///{folder}/club.db", lexicon.address, ai.address, push_host=(PUSH_HOST,)
            ) as club,
        ):
            recorded = fill(club)
            transfer.backup(club.engine.url, folder / "backup.db")
        database.write_bytes(gzip.compress((folder / "backup.db").read_bytes(), mtime=0))
        replies.write_bytes(gzip.compress(json.dumps(recorded, indent=1).encode(), mtime=0))


if __name__ == "__main__":
    main()
