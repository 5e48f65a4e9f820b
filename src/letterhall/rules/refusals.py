"""Why the rules turn something down. A refusal leaves the game as it was."""

from collections.abc import Sequence
from typing import Any

from letterhall.sentences import all_of, say_counted


class Refusal(Exception):
    """`code` is stable for programs; `message` is fit to show a player."""

    code = "bad_request"

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.message = message
        self.details = details


class BadRequest(Refusal):
    code = "bad_request"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class StaleTurn(Refusal):
    code = "stale_turn"


class GameOver(Refusal):
    code = "game_over"


class TooSoon(Refusal):
    code = "too_soon"


class BadPlacement(Refusal):
    code = "bad_placement"


class TilesNotHeld(Refusal):
    code = "tiles_not_held"


class SwapNotAllowed(Refusal):
    code = "swap_not_allowed"


class WordRepeated(Refusal):
    code = "word_repeated"


class NothingToChallenge(Refusal):
    code = "nothing_to_challenge"


class NotAWord(Refusal):
    code = "not_a_word"

    def __init__(self, words: Sequence[str]) -> None:
        message = say_counted(
            "{words} is not in the word list.",
            "{words} are not in the word list.",
            len(words),
            words=all_of(words),
        )
        super().__init__(message, words=list(words))
