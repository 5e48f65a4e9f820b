"""The calls beyond plain play each succeed once, with a reply that the OpenAPI document allows."""

from base64 import b64encode
from urllib.parse import quote

from tests.support.api import PASSWORD, Player, start_game
from tests.support.records import SLIPPED_RECORD
from tests.support.waiting import wait_until
from tests.system.scenes import RESIGN, opening, refusal


def test_an_account_from_guest_to_deletion(hall, ada, watcher):
    player = Player.guest(hall.url)
    name = f"Member {player.id[:8]}"
    assert player.send("PATCH", "/me", json={"name": "Dee"}).json()["player"]["name"] == "Dee"
    player.token = player.post("/accounts", name=name, password=PASSWORD)["token"]
    with refusal(409, "name_taken"):
        watcher.post("/accounts", name=name.upper(), password=PASSWORD)

    player.send("PUT", f"/me/relations/{ada.id}", json={"relation": "muted"})
    assert player.get("/me")["relations"][0]["player"]["id"] == ada.id
    player.post("/me/password", password=PASSWORD, new_password="another password")
    player.send("DELETE", "/sessions/current")
    with refusal(401, "unauthenticated"):
        player.get("/me")

    player.token = watcher.post("/sessions", name=name, password="another password")["token"]
    assert player.get("/me")["player"]["id"] == player.id
    player.post("/me/delete", password="another password")
    with refusal(401, "unauthenticated"):
        watcher.post("/sessions", name=name, password="another password")


def test_a_bots_token_works_until_it_is_revoked(hall):
    owner = Player.account(hall.url)
    with refusal(403, "forbidden"):
        owner.post("/me/tokens")
    owner.send("PATCH", "/me", json={"bot": True})
    made = owner.post("/me/tokens", label="laptop")
    bot = Player(hall.url, made["token"])
    assert bot.get("/me")["api_tokens"] == [made["api_token"]]
    owner.send("DELETE", f"/me/tokens/{made['api_token']['id']}")
    with refusal(401, "unauthenticated"):
        bot.get("/me")


def test_a_host_arranges_a_table(hall, ada, watcher):
    friend = Player.account(hall.url)
    game = ada.post("/games", rules="letterpress", opponents=["open"])["id"]
    path = f"/games/{game}"
    assert "standard" in watcher.get("/word-lists")["names"]
    assert "AA" in watcher.get("/word-lists?details=true")["details"][0]["two_letter_words"]
    view = ada.send("PUT", f"{path}/options", json={"listed": True, "board": ["..."] * 3}).json()
    assert view["options"]["board"] == ["..."] * 3
    assert game in [table["id"] for table in watcher.get("/lobby")["tables"]]
    view = ada.send("PUT", f"{path}/seats/2", json={"opponent": "normal"}).json()
    assert view["seats"][2]["level"] == "normal"
    assert ada.post(f"{path}/invite", name=friend.name)["seats"][1]["invited"] == friend.name
    assert friend.get("/me/games")["waiting_for_you"] == 1
    assert friend.post(f"{path}/leave")["seats"][1]["invited"] is None


def test_a_rated_game_and_all_that_follows_it(hall, watcher):
    pair = Player.account(hall.url), Player.account(hall.url)
    view, move, (first, second) = opening(*pair, rated=True)
    path, view = f"/games/{view['id']}", first.act(view, move)
    word = view["history"][0]["words"][0]
    assert watcher.get(f"{path}/definitions/{word.lower()}")["word"] == word
    with refusal(403, "forbidden"):
        first.post(f"{path}/claim")
    second.act(second.act(view, {"type": "pass"}), RESIGN)

    profile = watcher.get(f"/players/{first.id}")
    assert profile["ratings"][0]["rating"] > 1500
    assert profile["games"][0]["id"] == view["id"]
    with refusal(400, "bad_request"):
        watcher.get(f"/players/{first.id}?page={quote('é')}")
    assert watcher.get("/leaderboards/letterio")["leaders"]
    assert word in watcher.send("GET", f"{path}/export").text.upper()
    wait_until(lambda: watcher.get(f"{path}/review")["turns"][0]["analysis"])
    assert watcher.post(f"{path}/review/try", turn=0, action=move)["analysis"]
    assert first.post(f"{path}/rematch")["id"] == second.post(f"{path}/rematch")["id"]


def test_a_hint_is_a_move_and_letterpress_downloads_as_json(ada):
    path = f"/games/{start_game(ada, rules='letterpress', computers=['relaxed'], rounds=5)}"
    with ada.watching(path) as live:
        view = live.until(lambda seen: seen["to_move"] == seen["you"])
    view = ada.act(view, ada.post(f"{path}/hint")["moves"][0]["action"])
    ada.act(view, RESIGN)
    assert ada.get(f"{path}/export")["board"] == view["board"]


def test_a_record_is_read_and_its_turn_shown_and_analysed(hall):
    member = Player.account(hall.url)
    file = b64encode(SLIPPED_RECORD.encode()).decode()
    turn = member.post("/analysis/records", file=file)["turns"][1]
    moves = member.post("/analysis", **turn)["analysis"]["moves"]
    shown = member.post("/analysis/position", setup=turn["setup"], moves=[moves[0]["action"]])
    assert shown["setup"]["scores"] == [120, moves[0]["score"]]
