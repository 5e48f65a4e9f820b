"""A Letterpress bot that plays its longest word. Without a GAME_ID it takes on the computer.

LETTERHALL_TOKEN=... python examples/bot.py http://127.0.0.1:8000 WORD_FILE [GAME_ID]
"""

import json
import os
import sys
import time
from collections import Counter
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
with connect(f"ws{URL.removeprefix('http')}/{path}/live") as live:
    live.send(json.dumps({"token": TOKEN}))
    while (game := json.loads(live.recv())["game"])["status"] in ("waiting", "playing"):
        if game["to_move"] != game["you"]:
            continue
        for action in candidates(game):
            body = action | {"turn": game["turn"], "request_id": uuid4().hex}
            while (status := api.post(f"{path}/actions", json=body).status_code) in (429, 503):
                time.sleep(2)  # The same request id makes a repeat safe.
            if status != 422:  # That is a repeated word, or not a word here: try the next.
                break
print(", ".join(f"{seat['name']} {seat['score']}" for seat in game["seats"]))
