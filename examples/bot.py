"""A Letterpress bot that plays its longest word. Without a GAME_ID it takes on the computer.

LETTERHALL_TOKEN=... python examples/bot.py http://127.0.0.1:8000 WORD_FILE [GAME_ID]
"""

import json
import os
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path
from uuid import uuid4

import httpx
from websockets.sync.client import connect

URL, TOKEN = sys.argv[1].rstrip("/") + "/api/v1", os.environ["LETTERHALL_TOKEN"]
WORDS = sorted(Path(sys.argv[2]).read_text("utf-8-sig").upper().split(), key=len, reverse=True)
TABLE = {"rules": "letterpress", "opponents": ["relaxed"], "options": {"rounds": 5}}
api = httpx.Client(base_url=URL, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=30)


def candidates(game):
    """Each word that the board can spell, on neutral tiles where it can; at last a pass."""
    tiles = sorted(
        (game["owners"][row][column] != ".", f"{chr(65 + column)}{row + 1}", letter)
        for row, letters in enumerate(game["board"])
        for column, letter in enumerate(letters)
    )
    on_board = Counter("".join(game["board"]))
    for word in WORDS:
        if on_board.keys() >= set(word) and on_board >= Counter(word):
            spare = {a: [cell for _, cell, b in tiles if a == b] for a in word}
            yield {"type": "word", "cells": [spare[letter].pop(0) for letter in word]}
    yield {"type": "pass"}


seating = api.post(f"games/{sys.argv[3]}/join") if sys.argv[3:] else api.post("games", json=TABLE)
path = f"games/{seating.raise_for_status().json()['id']}"
api.post(f"{path}/start").raise_for_status()
act = partial(api.post, f"{path}/actions")
with connect(f"ws{URL.removeprefix('http')}/{path}/live") as live:
    live.send(json.dumps({"token": TOKEN}))
    while (game := json.loads(live.recv())["game"])["status"] in ("waiting", "playing"):
        # With challenges, a game's last move waits until the others accept it.
        accept = [{"type": "accept"}] if game["open_challenge"] and game["to_move"] is None else []
        for action in candidates(game) if game["to_move"] == game["you"] else accept:
            body = action | {"turn": game["turn"], "request_id": uuid4().hex}
            while wait := (reply := act(json=body)).headers.get("Retry-After"):
                time.sleep(int(wait))  # The same request id makes a repeat safe.
            if (
                reply.status_code != 422
            ):  # That is a repeated word, or not a word here: try the next.
                break
print(", ".join(f"{seat['name']} {seat['score']}" for seat in game["seats"]))
