"""A quick, weak player, who finds a legal move from nothing but a view of the game."""

from collections import defaultdict
from functools import cache
from itertools import combinations

from letterhall.rules.letterpress import REPEAT_RULES
from lexicon_svc.bundled import bundled_words

LONGEST_WORD = 5
PASS = {"type": "pass"}


@cache
def short_words():
    return frozenset(
        word.upper() for word in bundled_words("standard") if len(word) <= LONGEST_WORD
    )


@cache
def _by_letters():
    found = defaultdict(list)
    for word in sorted(short_words()):
        found["".join(sorted(word))].append(word)
    return dict(found)


def anagrams(letters):
    return _by_letters().get("".join(sorted(letters)), ())


def square(row, column):
    return f"{chr(ord('A') + column)}{row + 1}"


def choose_move(view, rng):
    """A word if there is one to be found, or else a pass."""
    find = _letterpress_word if view["rules"] == "letterpress" else _crossword_play
    return find(view, rng) or PASS


def _letterpress_word(view, rng):
    board, is_repeat = view["board"], REPEAT_RULES[view["options"]["repeats"]]
    cells = [(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if mark != "#"]
    free = [(r, c) for r, c in cells if view["owners"][r][c] == "."] or cells
    for _ in range(300):
        chosen = sorted({rng.choice(free), *rng.sample(cells, rng.randint(2, 4))})
        for word in anagrams(board[r][c] for r, c in chosen):
            if not any(is_repeat(word, played) for played in view["played"]):
                spare = defaultdict(list)
                for r, c in chosen:
                    spare[board[r][c]].append(square(r, c))
                return {"type": "word", "cells": [spare[letter].pop() for letter in word]}
    return None


def _crossword_play(view, rng):
    """A word through one tile of the board, or through the centre, that forms no other word."""
    board, rack = view["board"], view["rack"]
    tiles = {
        (r, c): mark.upper()
        for r, row in enumerate(board)
        for c, mark in enumerate(row)
        if mark != "."
    }
    held = rack.replace("?", "E")
    hands = [hand for size in (4, 3, 2, 1) for hand in combinations(held, size)]
    crossings = [
        ((r, c), (down, right))
        for r, c in tiles or [(7, 7)]
        for down, right in ((0, 1), (1, 0))
        if (r - down, c - right) not in tiles and (r + down, c + right) not in tiles
    ]
    rng.shuffle(crossings)
    for at, step in crossings:
        through = tiles.get(at, "")
        for hand in hands:
            for word in anagrams((*hand, *through)):
                if laid := _fit(tiles, word, word.index(through), at, step):
                    return {"type": "play", "tiles": list(_from_rack(laid, rack))}
    return None


def _fit(tiles, word, index, at, step):
    (row, column), (down, right) = at, step
    line = [(row + down * n, column + right * n) for n in range(-index - 1, len(word) - index + 1)]
    laid = {
        place: letter for place, letter in zip(line[1:-1], word, strict=True) if place not in tiles
    }
    beside = [(r + right * side, c + down * side) for r, c in laid for side in (-1, 1)]
    is_clear = not any(place in tiles and place != at for place in line + beside)
    return laid if is_clear and all(0 <= r < 15 and 0 <= c < 15 for r, c in laid) else None


def _from_rack(laid, rack):
    spare = list(rack)
    for place, letter in laid.items():
        is_blank = letter not in spare
        spare.remove("?" if is_blank else letter)
        yield {"at": square(*place), "letter": letter} | ({"blank": True} if is_blank else {})
