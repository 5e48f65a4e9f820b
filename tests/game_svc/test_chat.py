import pytest

from game_svc.model.table import CHAT_LINES
from tests.game_svc.client import PASSWORD, column, refused


def heard(player, game):
    return column(player.view(game)["chat"], "text")


def test_chat_is_kept_as_written_and_raises_the_version_but_not_the_turn(club):
    game, ada, bob = club.start()
    before, said = ada.view(game), "<b>שלום</b> 👩‍👩‍👧 '; DROP TABLE chat; --"
    after = ada.SendChat(game_id=game, text=said)
    assert (after["version"], after["turn"]) == (before["version"] + 1, before["turn"])
    bob.SendChat(game_id=game, text=" two\r\nlines\t ")
    ada.act(game, "pass")
    club.restart()
    assert heard(bob, game) == [said, "two lines"]
    assert column(bob.view(game)["chat"], "name") == [ada.name, bob.name]


def test_only_those_seated_write_or_read_it(club):
    game, ada, _ = club.start()
    ada.SendChat(game_id=game, text="I have both blanks")
    watcher = club.guest()
    with refused("forbidden"):
        watcher.SendChat(game_id=game, text="Play QI")
    assert heard(watcher, game) == heard(club.anyone, game) == []


@pytest.mark.parametrize("text", ["", " \u200b ", "x" * 501, "nul\0", "\x1b[2J"], ids=len)
def test_a_message_that_cannot_be_shown_is_refused(club, text):
    ada = club.guest()
    with refused("bad_request", "A message"):
        ada.SendChat(game_id=ada.create(), text=text)


def test_a_repeated_message_appears_once_and_a_view_has_the_latest(club):
    ada = club.guest()
    game = ada.create()
    for _ in range(2):
        ada.SendChat(game_id=game, text="hello", request_id="greeting")
    assert heard(ada, game) == ["hello"]
    for number in range(CHAT_LINES):
        ada.SendChat(game_id=game, text=str(number))
    assert heard(ada, game) == [str(number) for number in range(CHAT_LINES)]


def test_muting_hides_a_players_chat_at_once_and_everywhere(club):
    game, ada, bob = club.start()
    ada.SendChat(game_id=game, text="hello")
    bob.SendChat(game_id=game, text="rude")
    with ada.watching(game) as live:
        assert column(live.next()["chat"], "text") == ["hello", "rude"]
        ada.SetRelation(player_id=bob.id, relation="muted")
        assert column(live.next()["chat"], "text") == ["hello"]
    assert column(ada.act(game, "pass")["chat"], "text") == heard(ada, game) == ["hello"]
    assert heard(bob, game) == ["hello", "rude"]
    assert ada.GetMe()["relations"] == [{"player": bob.player, "relation": "muted"}]

    ada.SetRelation(player_id=bob.id, relation="none")
    assert heard(ada, game) == ["hello", "rude"]


def test_a_block_keeps_two_players_from_sharing_a_table_whoever_asks(club):
    ada, bob = club.account(), club.account()
    game, *_ = club.start(players=[ada, bob])
    ada.act(game, "resign")
    ada.SetRelation(player_id=bob.id, relation="blocked")
    for host, other in [(ada, bob), (bob, ada)]:
        table = host.create()
        with refused("forbidden"):
            other.JoinGame(game_id=table)
        with refused("forbidden"):
            host.InvitePlayer(game_id=table, name=other.name)
        with refused("forbidden"):
            host.Rematch(game_id=game)

    ada.SetRelation(player_id=bob.id, relation="muted")
    assert ada.JoinGame(game_id=table)["you"] == 1


def test_a_relation_needs_another_real_player(club):
    ada = club.guest()
    with refused("bad_request"):
        ada.SetRelation(player_id=ada.id, relation="muted")
    with refused("bad_request"):
        ada.SetRelation(player_id=club.guest().id, relation="friend")
    with refused("not_found"):
        ada.SetRelation(player_id="nobody\0", relation="muted")


def test_unread_chat_is_counted_for_the_player_on_any_device(club):
    game, ada, bob, cy = club.crossword("CATSERN", "DOGSERN", "CATSERN", rated=True)
    phone = club.anyone.becomes(club.anyone.SignIn(name=ada.name, password=PASSWORD))

    def unread(count):
        assert column(ada.ListMyGames()["games"], "unread_chat") == [count]
        live.until(lambda own: column(own["games"], "unread_chat") == [count])

    with phone.watching(my_games={}) as live:
        unread(0)
        for speaker in (bob, cy, bob):
            lines = column(speaker.SendChat(game_id=game, text="Hello")["chat"], "id")
        unread(3)
        assert (ada.view(game)["chat_read"], bob.view(game)["chat_read"]) == (0, lines[2])
        ada.MarkChatRead(game_id=game, id=lines[0])
        unread(2)
        assert phone.MarkChatRead(game_id=game, id=0)["chat_read"] == lines[0]
        ada.SetRelation(player_id=cy.id, relation="muted")
        unread(1)
        assert ada.MarkChatRead(game_id=game, id=10**6)["chat_read"] == lines[2]
        unread(0)
        bob.SendChat(game_id=game, text="Still there?")
        unread(1)
    with refused("forbidden"):
        club.guest().MarkChatRead(game_id=game, id=lines[0])


def test_a_late_joiner_sees_no_earlier_chat(club):
    ada, bob = club.guest(), club.guest()
    game = ada.create()
    ada.SendChat(game_id=game, text="Before")
    assert bob.JoinGame(game_id=game)["chat"] == []
    ada.SendChat(game_id=game, text="After")
    ada.StartGame(game_id=game)
    assert column(bob.StartGame(game_id=game)["chat"], "text") == ["After"]
    assert column(bob.ListMyGames()["games"], "unread_chat") == [1]
    assert column(ada.view(game)["chat"], "text") == ["Before", "After"]
