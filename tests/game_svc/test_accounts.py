from concurrent.futures import ThreadPoolExecutor

import pytest

from game_svc.storage import players as stored
from game_svc.storage import schema
from tests.game_svc.client import PASSWORD, column, outcome, refused

DAY = 86_400
RACKS = "CATSERN", "DOGSERN"


def signed_in(club, name, password=PASSWORD):
    return club.anyone.becomes(club.anyone.SignIn(name=name, password=password))


def is_signed_in(client):
    return outcome(client.GetMe) != "unauthenticated"


def test_a_guest_registers_keeps_their_games_and_signs_in_elsewhere(club):
    game, guest, bob = club.crossword(*RACKS)
    with bob.watching(game) as live:
        live.next()
        account = guest.Register(name="Ada Lovelace", password=PASSWORD)["player"]
        assert live.next()["seats"][0]["name"] == "Ada Lovelace"
    assert (account["id"], account["registered"]) == (guest.id, True)

    elsewhere = signed_in(club, "  ada  LOVELACE")
    assert elsewhere.act(game, "pass")["rack"] == RACKS[0]
    with refused("forbidden", "already have an account"):
        elsewhere.Register(name="Ada Again", password=PASSWORD)


def test_neither_a_password_nor_a_token_is_stored(club):
    ada = club.account()
    (player,) = club.rows(schema.players, id=ada.id)
    assert player.password_hash.startswith("$argon2id$")
    everything = repr([club.rows(table) for table in schema.metadata.sorted_tables])
    assert PASSWORD not in everything
    assert ada.token not in everything


def test_a_name_is_taken_whatever_its_case_width_or_invisible_characters(club):
    club.account("Grace")
    for name in ["GRACE", "\uff27race", "Gra\u200bce"]:
        with refused("name_taken"):
            club.account(name)


def test_of_two_who_register_one_name_at_once_only_one_gets_it(club):
    def register(guest):
        return outcome(guest.Register, name="Twin", password=PASSWORD)

    guests = [club.guest(), club.guest()]
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(register, guests))
    assert replies.count("name_taken") == 1
    loser = replies.index("name_taken")
    assert not guests[loser].GetMe()["player"]["registered"]
    assert club.anyone.becomes(replies[1 - loser]).GetMe()["player"]["registered"]


@pytest.mark.parametrize("name", ["", "\u200b\u3164", "x" * 51, "a\nb", "a\0"], ids=len)
def test_a_name_that_cannot_be_shown_is_refused(club, name):
    with refused("bad_request", "A name"):
        club.anyone.CreateGuest(name=name)


@pytest.mark.parametrize("name", ["<script>", "李雷", "مريم", "🦊", "\ufdfa" * 50], ids=len)
def test_any_other_name_is_kept_as_written(club, name):
    assert club.guest(name).GetMe()["player"]["name"] == name


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(club):
    ada = club.account()
    for name, password in [(ada.name, "wrong password"), ("Nobody", PASSWORD), (ada.name, "")]:
        with refused("unauthenticated", "do not match"):
            signed_in(club, name, password)
    with refused("bad_request", "8 to 256"):
        club.anyone.Register(name="Hasty", password="short")


def test_a_password_matches_however_its_accents_were_typed(club):
    club.anyone.Register(name="Zoë", password="caf\u00e9 au lait")
    assert signed_in(club, "Zoe\u0308", "cafe\u0301 au lait").name == "Zoë"


def test_signing_out_ends_one_session_or_all_and_their_live_updates(club):
    first = club.account()
    second, third = signed_in(club, first.name), signed_in(club, first.name)
    game, *_ = club.crossword(*RACKS, players=[third, None])
    first.SignOut()
    assert [is_signed_in(client) for client in (first, second, third)] == [False, True, True]
    with third.watching(game) as live:
        live.next()
        second.SignOut(everywhere=True)
        with refused("unauthenticated"):
            live.next()
    with refused("unauthenticated"):
        third.act(game, "pass", turn=0)


def test_a_move_is_refused_to_a_session_that_ended_without_this_replica_hearing(club):
    game, ada, _ = club.crossword(*RACKS)
    ada.view(game)
    club.execute(schema.sessions.delete().filter_by(player_id=ada.id))
    with refused("unauthenticated"):
        ada.act(game, "pass", turn=0)
    assert club.stored(game).game.turn == 0


def test_a_new_password_needs_the_old_one_and_ends_other_sessions(club):
    ada = club.account()
    other = signed_in(club, ada.name)
    with refused("forbidden"):
        ada.ChangePassword(password="not the one", new_password="a new password")
    ada.ChangePassword(password=PASSWORD, new_password="a new password")
    assert (is_signed_in(ada), is_signed_in(other)) == (True, False)
    with refused("unauthenticated"):
        signed_in(club, ada.name)
    assert signed_in(club, ada.name, "a new password").id == ada.id


def test_the_oldest_sign_in_makes_way(club, monkeypatch):
    monkeypatch.setattr(stored, "MAX_SIGN_INS", 2)
    clients = [club.account()]
    for _ in range(2):
        club.wait(1)
        clients.append(signed_in(club, clients[0].name))
    assert [is_signed_in(client) for client in clients] == [False, True, True]


def test_a_deleted_account_leaves_its_games_and_nothing_personal(club):
    ada, bob = club.account("Ada Leaving"), club.account()
    game, *_ = club.crossword(*RACKS, players=[ada, bob], rated=True)
    ada.act(game, "pass")
    ada.SendChat(game_id=game, text="My address is 1 Main Street")
    bob.SetRelation(player_id=ada.id, relation="muted")
    waiting = ada.create()
    with refused("forbidden"):
        ada.DeleteAccount(password="not the one")
    ada.DeleteAccount(password=PASSWORD)

    view = bob.view(game)
    assert column(view["seats"], "name") == ["Former player", bob.name]
    assert (view["ending"], column(view["seats"], "place")) == ("resign", [2, 1])
    assert bob.view(waiting)["status"] == "abandoned"
    assert not is_signed_in(ada)
    with refused("not_found"):
        bob.GetProfile(player_id=ada.id)
    everything = repr([club.rows(table) for table in schema.metadata.sorted_tables]).lower()
    assert "ada leaving" not in everything
    assert "main street" not in everything
    assert club.account("Ada Leaving").id != ada.id
    with refused("forbidden", "cannot have a rematch"):
        bob.Rematch(game_id=game)


def test_only_a_guest_changes_name(club):
    guest = club.guest()
    game = guest.create()
    guest.UpdateMe(name="Renamed")
    assert guest.view(game)["seats"][0]["name"] == "Renamed"
    with refused("forbidden", "keeps its name"):
        club.account().UpdateMe(name="Renamed")


def test_idle_guests_without_games_are_purged(own_club):
    club = own_club
    idle, returning, account = club.guest(), club.guest(), club.account()
    game, playing, _ = club.start()
    club.wait(29 * DAY)
    returning.GetMe()
    club.wait(DAY)
    club.restart()  # Chores are done at the start, and then every few seconds.
    club.wait_for_no_row(schema.players, id=idle.id)
    assert not is_signed_in(idle)
    assert all(map(is_signed_in, [returning, account, playing]))
    assert playing.view(game)["status"] == "playing"


def test_a_bot_makes_plays_with_and_revokes_api_tokens(club):
    with refused("forbidden", "Register first"):
        club.guest().UpdateMe(bot=True)
    owner = club.account()
    with refused("forbidden", "marked as bots"):
        owner.CreateApiToken(label="laptop")
    owner.UpdateMe(bot=True)
    with refused("forbidden", "stays a bot"):
        owner.UpdateMe(bot=False)

    made = owner.CreateApiToken(label="laptop")
    bot = owner.becomes({"token": made["token"], "player": owner.player})
    game, _, opponent = club.crossword(*RACKS, players=[bot, None])
    assert column(bot.act(game, "pass")["seats"], "bot") == [True, False]
    assert owner.GetMe()["api_tokens"] == [made["api_token"]]
    with refused("forbidden", "Sign in with the password"):
        bot.CreateApiToken(label="another")
    with refused("not_found"):
        opponent.RevokeApiToken(id=made["api_token"]["id"])

    owner.RevokeApiToken(id=made["api_token"]["id"])
    assert (is_signed_in(bot), is_signed_in(owner)) == (False, True)


def test_a_bot_has_only_so_many_tokens_even_if_it_asks_for_all_at_once(club):
    owner = club.account()
    owner.UpdateMe(bot=True)
    with ThreadPoolExecutor(8) as pool:
        asked = range(stored.MAX_API_TOKENS + 4)
        answers = list(pool.map(lambda _: outcome(owner.CreateApiToken), asked))
    assert answers.count("forbidden") == 4


def test_a_guests_token_dies_on_registering(club):
    guest = club.guest()
    member = guest.becomes(guest.Register(name="Once a guest", password=PASSWORD))
    assert member.GetMe()["player"]["id"] == guest.id
    with refused("unauthenticated"):
        guest.GetMe()
