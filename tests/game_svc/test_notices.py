"""What is worth a notice, and how it is pushed, as a push service on loopback receives it."""

from contextlib import ExitStack
from datetime import UTC, datetime, time

import pytest
from cryptography.exceptions import InvalidSignature

from game_svc.model.clock import HOUR
from game_svc.model.notices import CHOSEN_KINDS, QuietHours
from game_svc.notices.push import sender
from game_svc.notices.push.endpoints import origin_of, service_of
from game_svc.storage import presence, schema
from game_svc.storage.push import MAX_DEVICES
from tests.game_svc.client import PASSWORD, refused
from tests.game_svc.test_table_jobs import statements_about
from tests.game_svc.tournaments.event import Event
from tests.rules.table import across
from tests.support.push_service import HANG, PushService, encode, verify_vapid
from tests.support.waiting import wait_until

RACKS = "CATQZJX", "DOGVWKF"
DAY = 86_400
BY_THE_DAY = {"turn_seconds": DAY}
DUTCH = """msgid "Your turn in {game}"\nmsgstr "Jouw beurt in {game}"\n"""


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def other_service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def club(request, open_club, tmp_path_factory, service, other_service):
    folder = tmp_path_factory.mktemp("notices")
    (folder / "nl.po").write_text(DUTCH)
    with ExitStack() as stack:
        url = f"sqlite:///{folder / 'club.db'}"
        if request.param == "postgresql":
            postgres = request.getfixturevalue("postgres")
            stack.callback(postgres.drop_database, url := postgres.create_database())
        # Or each jump of the clock would make the replicas seem dead, and nobody looking.
        patch, renew = stack.enter_context(pytest.MonkeyPatch.context()), presence.renew
        patch.setattr(presence, "renew", lambda connection, id, _: renew(connection, id, 2**50))
        hosts = service.host, other_service.host
        yield stack.enter_context(open_club(url, push_host=hosts, translations=folder))


@pytest.fixture
def subscribe(club, service):
    def subscribe(player, *answers, at=service, **more):
        phone = at.subscriber(*answers)
        player.SubscribePush(**phone.subscription, **more)
        settle(club)
        return phone

    yield subscribe
    club.execute(schema.push_devices.delete())


def settle(club, after_seconds=0):
    """Until every notice that is due has been sent, put off or dropped."""
    club.wait(after_seconds)
    due = schema.jobs.select().where(schema.jobs.c.due_at_ms <= club.now_ms)

    def is_settled():
        club.replica.hall.jobs.wake()
        return not [row for row in club.execute(due) if row.kind.startswith(("notice", "push"))]

    wait_until(is_settled, "the notices")


def heard(club, phone, after_seconds=0):
    settle(club, after_seconds)
    return [(push["title"], push["body"]) for push in (phone.next() for _ in phone.unread)]


def start(club, **options):
    return club.crossword(*RACKS, players=[club.guest("Ada"), club.guest("Bob")], **options)


def wait_until_looking(club, player, game, is_looking=True):
    rows = {"player_id": player.id, "game_id": game}
    wait_until(lambda: bool(club.rows(schema.presence, **rows)) == is_looking)


def quiet_hours(club, starts_in, ends_in):
    """In hours from now, on the clocks of Tokyo."""
    start, end = (
        f"{datetime.fromtimestamp(club.now_ms / 1000 + (9 + hours) * 3600, UTC):%H:%M}"
        for hours in (starts_in, ends_in)
    )
    return {"start": start, "end": end, "time_zone": "Asia/Tokyo"}


def test_a_turn_arrives_encrypted_and_signed_with_no_rack(club, service, subscribe):
    game, ada, bob = start(club, clock=BY_THE_DAY)
    adas, bobs = subscribe(ada), subscribe(bob)
    ada.act(game, across("H8", "CAT"))
    push = bobs.next()
    assert push.text == (
        '{"kind":"turn","title":"Your turn in Letterio with Ada","body":"Ada played CAT for '
        f'{ada.view(game)["seats"][0]["score"]}.","lang":"en","tag":"{game}",'
        f'"url":"/games/{game}","waiting":1}}'
    )
    key, authorization = bob.GetNotices()["push_key"], push.headers["Authorization"]
    claims = verify_vapid(authorization, key)
    assert (claims["aud"], claims["sub"]) == (service.origin, sender.NO_CONTACT)
    head, _, signature = authorization.split(".")
    with pytest.raises(InvalidSignature):
        verify_vapid(f"{head}.{encode(b'{}')}.{signature}", key)
    assert (push.headers["Content-Encoding"], push.headers["TTL"]) == ("aes128gcm", str(DAY))
    assert game not in str(push.headers)
    assert heard(club, adas) == []

    bob.act(game, {"type": "swap", "letters": "VWK"})
    assert heard(club, adas) == [("Your turn in Letterio with Bob", "Bob swapped 3 tiles.")]


def test_each_other_kind_goes_to_whoever_did_not_cause_it(club, subscribe):
    ada, bob = club.guest("Ada"), club.account()
    adas, bobs = subscribe(ada), subscribe(bob)
    table = ada.create("literati")
    ada.InvitePlayer(game_id=table, name=bob.name)
    assert heard(club, bobs) == [("An invitation to Literati", "You are invited to play with Ada.")]
    bob.JoinGame(game_id=table)
    assert heard(club, adas) == []
    assert [title for title, _ in heard(club, adas, 5)] == [f"Literati with {bob.name} can begin"]

    game, *_ = club.crossword(*RACKS, players=[ada, bob])
    ada.SendChat(game_id=game, text="🎉" * 300)
    chat = bobs.next()
    assert (chat["title"], chat["body"]) == ("Ada wrote in Letterio", "🎉" * 300)
    assert (chat["tag"], chat.size <= 4096) == (f"{game}-chat", True)
    ada.act(game, across("H8", "CAT"))
    bobs.next()
    bob.act(game, "pass")
    adas.next()
    ada.act(game, "resign")
    ((title, body),) = heard(club, bobs)
    assert title == "Letterio with Ada is over"
    assert (body.startswith("Ada resigned."), body.endswith("You won.")) == (True, True)
    ada.Rematch(game_id=game)
    assert heard(club, bobs, 5) == [("A rematch of Letterio?", "Ada asks for a rematch.")]
    assert adas.unread == []


def test_a_report_reaches_administrators_with_no_name_in_it(club, subscribe):
    admin, ada = club.admin(), club.guest()
    phone, hers = subscribe(admin), subscribe(ada)
    ada.ReportPlayer(player_id=club.guest().id, reason="Rude")
    told = "A player has been reported", "1 report waits for an administrator."
    assert (heard(club, phone), heard(club, hers)) == ([told], [])


def test_a_game_that_an_administrator_ends_is_news_to_both(club, subscribe):
    game, ada, bob = start(club)
    phones = subscribe(ada), subscribe(bob)
    club.admin().VoidGame(game_id=game)
    assert [len(heard(club, phone)) for phone in phones] == [1, 1]


def test_a_warning_comes_once_and_then_the_loss(club, subscribe):
    game, ada, bob = start(club, clock=BY_THE_DAY)
    phone = subscribe(bob)
    ada.act(game, across("H8", "CAT"))
    turn = phone.next()
    assert heard(club, phone, 18 * 3600 - 1) == []
    assert heard(club, phone, 1) == [
        ("Time is running out in Letterio with Ada", "You have about 6 hours left to move.")
    ]
    assert phone.received[-1].headers["Topic"] == turn.headers["Topic"]
    assert heard(club, phone, 6 * 3600 - 1) == []
    club.wait(1)
    assert "You ran out of time." in phone.next()["body"]


def test_a_game_stored_without_jobs_is_warned_of_unless_the_turn_is_played(club, subscribe):
    _, ada, _ = start(club, clock=BY_THE_DAY)
    played, cy, _ = start(club, clock=BY_THE_DAY)
    settle(club, 5)
    adas, cys = subscribe(ada), subscribe(cy)
    cy.act(played, "pass")
    assert [body for _, body in heard(club, adas, 23 * 3600 - 5)] == [
        "You have about 60 minutes left to move."
    ]
    assert cys.unread == []


def test_quiet_hours_hold_back_what_still_stands_and_bring_a_warning_forward(club, subscribe):
    game, ada, bob = start(club, clock=BY_THE_DAY)
    played, *_ = club.crossword(*RACKS, players=[ada, bob])
    phone = subscribe(bob)
    bob.SetNotices(push=list(CHOSEN_KINDS), quiet_hours=quiet_hours(club, -7, 1))
    for each in (game, played):
        ada.act(each, across("H8", "CAT"))
    assert heard(club, phone, 3500) == []
    bob.act(played, "pass")
    settle(club, 100)
    assert (phone.next()["tag"], phone.unread) == (game, [])
    # The deadline is 23 hours off, and the quiet that holds it begins in 16.
    assert heard(club, phone, 15 * 3600 - 120) == []
    assert [body for _, body in heard(club, phone, 120)] == ["You have about 8 hours left to move."]

    club.wait(2 * 3600)
    ada.SendChat(game_id=game, text="Awake?")
    assert heard(club, phone) == []
    bob.SetNotices(push=list(CHOSEN_KINDS))
    assert [body for _, body in heard(club, phone)] == ["Awake?"]


def test_choices_language_and_muting(club, subscribe):
    game, ada, bob = start(club)
    phone = subscribe(bob, language="nl")
    bob.SetRelation(player_id=ada.id, relation="muted")
    ada.SendChat(game_id=game, text="Hello")
    ada.act(game, across("H8", "CAT"))
    assert heard(club, phone) == [("Jouw beurt in Letterio", "")]

    bob.SetRelation(player_id=ada.id, relation="none")
    bob.SetNotices(push=["chat"], mail=["end"])
    assert [bob.GetNotices()[key] for key in ("push", "mail", "devices")] == [["chat"], ["end"], 1]
    bob.act(game, "pass")
    ada.act(game, "pass")
    ada.SendChat(game_id=game, text="Again")
    assert heard(club, phone) == [("Ada wrote in Letterio", "Again")]

    for bad in ({"start": "24:00"}, {"end": "22:00"}, {"time_zone": "../../etc/passwd"}):
        with refused("bad_request"):
            bob.SetNotices(quiet_hours={"start": "22:00", "end": "08:00", "time_zone": "UTC"} | bad)
    with refused("bad_request", "must be one of"):
        bob.SetNotices(push=["gossip"])


@pytest.mark.parametrize("clock", [BY_THE_DAY, None])
def test_one_who_looks_gets_none_but_a_sleeping_phone_does(club, subscribe, clock):
    game, ada, bob = start(club, clock=clock)
    adas, bobs = subscribe(ada), subscribe(bob)
    with ada.watching(game):
        with bob.watching(game):
            wait_until_looking(club, ada, game)
            wait_until_looking(club, bob, game)
            ada.SendChat(game_id=game, text="Hello")
            ada.act(game, across("H8", "CAT"))
            assert heard(club, bobs) == []
        wait_until_looking(club, bob, game, False)
        club.wait(75)
        assert bobs.next()["kind"] == "turn"

        bob.act(game, "pass")
        settle(club)
        settle(club, 75)
    wait_until_looking(club, ada, game, False)
    assert adas.unread + bobs.unread == []


def test_looking_through_another_replica_soon_spares_the_jobs_too(club, subscribe):
    game, ada, bob = start(club, clock={"bank_seconds": 600})
    phone, other = subscribe(bob), club.add_replica()
    with ada.watching(game), bob.on(other).watching(game):
        wait_until_looking(club, bob, game)
        ada.act(game, across("H8", "CAT"))
        settle(club)
        bob.act(game, "pass")
        with statements_about(game) as seen:
            ada.act(game, "pass")
        assert "INSERT INTO jobs" not in seen
        assert heard(club, phone) == []
    wait_until_looking(club, bob, game, False)
    other.stop()
    club.wait(2)
    assert phone.next()["body"] == "Ada passed."


def test_each_answer_of_a_push_service(club, subscribe):
    game, ada, bob = start(club)
    with PushService() as elsewhere:
        redirect = 307, {"Location": f"{elsewhere.origin}/"}
        took, unknown, gone, wrong, moved, failing = (
            subscribe(bob, answer) for answer in (201, 404, 410, 400, redirect, 500)
        )
        busy = subscribe(bob, (429, {"Retry-After": "100"}), 201)
        ada.act(game, across("H8", "CAT"))
        settle(club)
        settle(club, 99)
        assert (len(busy.received), len(failing.received)) == (1, 2)
        for _ in sender.RETRY_SECONDS:
            settle(club, max(sender.RETRY_SECONDS))
        assert elsewhere.connections == 0
    assert [len(each.received) for each in (took, unknown, gone, wrong, moved)] == [1] * 5
    assert (len(busy.received), len(failing.received)) == (2, len(sender.RETRY_SECONDS) + 1)
    assert len({(push["tag"], push.headers["Topic"]) for push in failing.received}) == 1
    kept = {row.endpoint for row in club.rows(schema.push_devices, player_id=bob.id)}
    assert kept == {each.subscription["endpoint"] for each in (took, wrong, moved, failing, busy)}


def test_a_retry_is_dropped_once_the_turn_is_played(club, subscribe):
    game, ada, bob = start(club)
    phone = subscribe(bob, 503)
    ada.act(game, across("H8", "CAT"))
    assert len(heard(club, phone)) == 1
    bob.act(game, "pass")
    assert heard(club, phone, 60) == []


def test_a_subscription_follows_its_browser_and_ends_with_its_session(club, subscribe):
    def owners(phone):
        rows = club.rows(schema.push_devices, endpoint=phone.subscription["endpoint"])
        return [row.player_id for row in rows]

    ada, bob = club.account(), club.account()
    phone = subscribe(ada)
    bob.SubscribePush(**phone.subscription)
    ada.UnsubscribePush(endpoint=phone.subscription["endpoint"])
    assert owners(phone) == [bob.id]
    bob.SignOut()
    assert owners(phone) == []

    ada.SubscribePush(**phone.subscription)
    club.wait(1)
    later = [subscribe(ada) for _ in range(MAX_DEVICES)]
    assert (owners(phone), ada.GetNotices()["devices"]) == ([], MAX_DEVICES)
    ada.UnsubscribePush(endpoint=later[0].subscription["endpoint"])
    assert ada.GetNotices()["devices"] == MAX_DEVICES - 1
    ada.DeleteAccount(password=PASSWORD)
    for table in (schema.push_devices, schema.notice_choices):
        assert club.rows(table, player_id=ada.id) == []


def test_an_endpoint_that_is_not_allowed_gets_no_connection(club, subscribe):
    game, ada, bob = start(club)
    good = subscribe(bob).subscription
    for keys in ({"auth": "AAAA"}, {"p256dh": encode(b"\4" + b"\1" * 64)}, {"p256dh": "é"}):
        with refused("bad_request", "keys"):
            bob.SubscribePush(endpoint=good["endpoint"], keys=good["keys"] | keys)
    with PushService() as stranger:
        subscription = stranger.subscriber().subscription
        with refused("bad_request", "push service"):
            bob.SubscribePush(**subscription)
        # As if the operator had allowed it once.
        club.execute(schema.push_devices.update().values(endpoint=subscription["endpoint"]))
        ada.act(game, across("H8", "CAT"))
        settle(club)
        assert stranger.connections == 0


def test_a_service_that_hangs_holds_up_no_move_and_no_other_service(club, subscribe, other_service):
    """The last to use this club, whose queue it leaves full."""
    game, ada, bob = start(club)
    phone = subscribe(bob)
    stuck = [other_service.subscriber(HANG) for _ in range(sender.ROOM + 4)]
    for first in range(0, len(stuck), MAX_DEVICES - 1):
        crowded, mover, waiter = start(club)
        for each in stuck[first : first + MAX_DEVICES - 1]:
            waiter.SubscribePush(**each.subscription)
        mover.act(crowded, "pass")
    wait_until(lambda: sum(len(each.received) for each in stuck) >= sender.ROOM)
    ada.act(game, across("H8", "CAT"))
    assert phone.next()["kind"] == "turn"
    assert sum(len(each.received) for each in stuck) == sender.ROOM


@pytest.mark.parametrize(
    ("endpoint", "expected"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:B-c_d", "google"),
        ("https://updates.push.services.mozilla.com:443/wpush/v2/gAAA", "mozilla"),
        ("https://web.push.apple.com/QAb", "apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b", "microsoft"),
        ("https://push.example/a", "push.example:443"),
        ("http://127.0.0.1:9000/a", "127.0.0.1:9000"),
        ("http://[::1]:9000/a", "[::1]:9000"),
        ("http://push.example:443/a", None),
        ("http://127.0.0.1:9001/a", None),
        ("http://localhost:9000/a", None),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:8443/a", None),
        ("https://storage.googleapis.com/a", None),
        ("https://fcm.googleapis.com.other.example/a", None),
        ("https://notpush.apple.com/a", None),
        ("https://fcm.googleapis.com@other.example/a", None),
        ("https://other.example\\@fcm.googleapis.com/a", None),
        ("https://other.example#.push.apple.com/a", None),
        ("https://fcm.googleapis.com/a\r\nHost: other.example", None),
        ("https://fcm.googleapis.com/a\n", None),
        ("https://fcm.googleapis.com/" + "a" * 2048, None),
        ("", None),
    ],
    ids=lambda value: str(value)[:50],
)
def test_which_endpoints_are_allowed(endpoint, expected):
    assert service_of(endpoint, ["push.example:443", "127.0.0.1:9000", "[::1]:9000"]) == expected


def test_a_signature_is_for_the_origin_without_its_usual_port():
    assert origin_of("https://push.example:443/a/b?c") == "https://push.example"


def test_quiet_hours_follow_the_wall_clock_through_a_change_of_time():
    night = QuietHours(time(22), time(8), "Europe/Amsterdam")
    spring = round(datetime(2026, 3, 29, 3, tzinfo=UTC).timestamp()) * 1000
    assert night.around(spring) == (spring - 6 * HOUR, spring + 3 * HOUR)
    assert night.around(spring + 3 * HOUR) is None


def test_each_round_of_a_tournament_is_told_to_its_players(club, subscribe):
    event = Event(club, [club.guest("Ada"), club.guest("Bob")], rounds=2, start=False)
    phone = subscribe(event.players[0])
    event.direct("StartTournament")
    body = "Letterio with Bob can begin. Press Start in time, or you forfeit."
    assert heard(club, phone, after_seconds=5) == [("Round 1 of Club night", body)]
    event.direct("SetResult", round=1, board=1, scores=[400, 300])
    assert heard(club, phone, after_seconds=5) == [("Round 2 of Club night", body)]
    event.direct("EndTournament")
