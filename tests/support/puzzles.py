"""Near misses in a Letterpress puzzle of the standard list."""

from itertools import islice

from letterhall.rules import Square
from letterhall.rules.letterpress.repeats import REPEAT_RULES
from lexicon_svc.lists import standard_list
from lexicon_svc.usage import ranks


def lesser_words(puzzle, count):
    """Actions that spell rare words, so that none is the answer."""
    tiles = {
        str(Square(row, column)): letter
        for row, letters in enumerate(puzzle["board"])
        for column, letter in enumerate(letters)
    }
    letters, played = "".join(tiles.values()), puzzle["view"]["played"]
    words = (
        word
        for word in standard_list().as_bytes().decode().split()
        if len(word) == puzzle["length"]
        and all(word.count(letter) <= letters.count(letter) for letter in word)
        and word not in ranks()
        and not any(REPEAT_RULES["subsequence"](word, earlier) for earlier in played)
    )

    def cells(word):
        return [
            [cell for cell in tiles if tiles[cell] == letter][word[:at].count(letter)]
            for at, letter in enumerate(word)
        ]

    return [{"type": "word", "cells": cells(word)} for word in islice(words, count)]
