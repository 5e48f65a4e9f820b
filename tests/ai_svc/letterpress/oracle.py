"""Letterpress by brute force, with the rules library as referee."""

from collections import Counter
from itertools import combinations, product

from letterhall.rules import Pass, Square, Word
from letterhall.rules.letterpress import REPEAT_RULES, LetterpressPosition


def referee_of(position):
    seats = (0,) * len(position.taken)
    return LetterpressPosition(
        position.board, position.owners, position.played, seats, position.repeats
    )


def after(tiles, seat, move, active):
    if isinstance(move, Pass):
        return tiles
    return tiles.after(seat, move, tiles.judge(seat, move, active))


def lead(tiles, seat, active):
    return tiles.scores[seat] - max(tiles.scores[other] for other in active if other != seat)


def neutral_letters(tiles):
    pairs = zip("".join(tiles.board), "".join(tiles.owners), strict=True)
    return [letter for letter, owner in pairs if owner == "."]


def playable(tiles, words):
    letters, rules_out = Counter("".join(tiles.board)), REPEAT_RULES[tiles.repeats]
    return [
        word
        for word in words
        if all(word.count(letter) <= letters[letter] for letter in word)
        and not any(rules_out(word, played) for played in tiles.played)
    ]


def placements(board, word):
    squares = {letter: [] for letter in word}
    for row, letters in enumerate(board):
        for column, letter in enumerate(letters):
            squares.get(letter, []).append(Square(row, column))
    for choice in product(*(combinations(squares[c], word.count(c)) for c in squares)):
        left = dict(zip(squares, map(list, choice), strict=True))
        yield Word(tuple(left[letter].pop() for letter in word))


def outcomes(tiles, seat, active, words):
    for word in playable(tiles, words):
        for move in placements(tiles.board, word):
            yield after(tiles, seat, move, active)


def is_won(tiles, seat, active):
    return not neutral_letters(tiles) and lead(tiles, seat, active) > 0


def is_lost(tiles, rival, active, words):
    """Whether `rival`, who moves next, has won or can with one word."""
    if not neutral_letters(tiles):
        return is_won(tiles, rival, active)
    for letter, needed in Counter(neutral_letters(tiles)).items():
        words = [word for word in words if word.count(letter) >= needed]
    return any(is_won(end, rival, active) for end in outcomes(tiles, rival, active, words))
