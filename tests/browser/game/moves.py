"""Moves and positions that a test needs, whatever was dealt."""

from functools import cache
from itertools import permutations

from letterhall.rules import BadPlacement, parse_action
from letterhall.rules.crossword import Scoring
from lexicon_svc.bundled import bundled_words
from tests.support.amateur import PASS, square
from tests.support.game_page import any_move


@cache
def _words():
    return frozenset(word.upper() for word in bundled_words("standard"))


def own_turn(player, game):
    """The player's view, once it is their turn or the game is over."""
    with player.watching(f"/games/{game}") as live:
        return live.until(lambda view: view["to_move"] == view["you"] or view["ending"])


def judge(view, action):
    """The rules' own words and score for a crossword play."""
    scoring = Scoring(tuple(view["layout"]), view["values"], view["bingo"])
    return scoring.judge(tuple(view["board"]), parse_action(action).tiles)


def play_of(squares, faces):
    tiles = [
        {"at": at, "letter": "Q", "blank": True} if face == "?" else {"at": at, "letter": face}
        for at, face in zip(squares, faces, strict=True)
    ]
    return {"type": "play", "tiles": tiles}


def non_word(view):
    """A crossword play of the whole rack that lies correctly and is no word."""
    board, count = view["board"], len(view["rack"])
    lines = [[(r, c) for c in range(15)] for r in range(15)]
    lines += [[(r, c) for r in range(15)] for c in range(15)]
    for line in lines:
        free = [square(r, c) for r, c in line if board[r][c] == "."]
        for start in range(len(free) - count + 1):
            for faces in permutations(view["rack"]):
                action = play_of(free[start : start + count], faces)
                try:
                    if judge(view, action).words[0] not in _words():
                        return action
                except BadPlacement:
                    break
    raise AssertionError("the board has no room")


def with_a_word(player, game, *others):
    """The player's view and a word for it. A rack that spells none is swapped while others pass."""
    while (action := any_move(view := own_turn(player, game))) == PASS:
        after = player.act(view, {"type": "swap", "letters": view["rack"].replace("?", "")})
        for other in others:
            after = other.act(after, PASS)
    return view, action
