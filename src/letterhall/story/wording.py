"""The sentence for each fact. Each is whole, with a form of its own for "you"."""

from letterhall.sentences import Sentence, all_of, say, say_counted
from letterhall.story.facts import Fact, Kind
from letterhall.story.viewer import Viewer


def sentence_for(fact: Fact, viewer: Viewer) -> Sentence | None:
    """None for a kind of fact that a later release stored."""
    if viewer.is_you(fact.seat):
        return _about_you(fact)
    if fact.seat is None:
        return _ending(fact)
    return _about_another(fact, viewer.names[fact.seat])


def numeral(number: int) -> str:
    return str(number).replace("-", "\N{MINUS SIGN}")


def _about_you(fact: Fact) -> Sentence | None:
    number, words = fact.number, all_of(fact.words) if fact.words else ""
    match fact.kind:
        case Kind.PLAY:
            return say("You played {words} for {score}.", words=words, score=number)
        case Kind.WORD:
            return say_counted(
                "You played {word} and took {count} tile.",
                "You played {word} and took {count} tiles.",
                number,
                word=words,
            )
        case Kind.WITHDRAWN:
            return say("You played {words}, but the move was taken back.", words=words)
        case Kind.SWAP:
            return say_counted("You swapped {count} tile.", "You swapped {count} tiles.", number)
        case Kind.PASS:
            return say("You passed.")
        case Kind.TAKE_OVER:
            return say("You took over {word} and its tiles.", word=words)
        case Kind.CHALLENGE_UPHELD:
            return say_counted(
                "Challenge upheld: you showed that {words} is not a word.",
                "Challenge upheld: you showed that {words} are not words.",
                len(fact.words),
                words=words,
            )
        case Kind.CHALLENGE_FAILED:
            return say_counted(
                "Challenge failed: you doubted {words}, but it is a word.",
                "Challenge failed: you doubted {words}, but they are words.",
                len(fact.words),
                words=words,
            )
        case Kind.RESIGN:
            return say("You resigned.")
        case Kind.TIMEOUT:
            return say("You ran out of time.")
        case Kind.ABSENT:
            return say("You stayed away too long.")
        case Kind.TURN_KEPT:
            return say_counted(
                "You lost {count} point but kept the turn, as this table is friendly.",
                "You lost {count} points but kept the turn, as this table is friendly.",
                number,
            )
        case Kind.TURN_LOST:
            return say_counted(
                "You lost that turn and its {count} point.",
                "You lost that turn and its {count} points.",
                number,
            )
        case Kind.LAST_TRY_LOST:
            return say_counted(
                "You lost that turn and its {count} point, after three tries.",
                "You lost that turn and its {count} points, after three tries.",
                number,
            )
        case Kind.PENALTY:
            return say("That will cost you a turn.")
        case Kind.TURN_SKIPPED if number:
            return say("You lost a turn for an earlier failed challenge.")
        case Kind.TURN_SKIPPED:
            return say("You lost a turn for a failed challenge.")
        case Kind.CHALLENGE_BONUS:
            return say_counted(
                "That gave you {count} point.", "That gave you {count} points.", number
            )
        case Kind.OVERTIME:
            return say_counted(
                "Overtime cost you {count} point.", "Overtime cost you {count} points.", number
            )
        case Kind.ENDING:
            return say("You used the last tile.")
    return None


def _about_another(fact: Fact, name: str) -> Sentence | None:
    number, words = fact.number, all_of(fact.words) if fact.words else ""
    match fact.kind:
        case Kind.PLAY:
            return say("{name} played {words} for {score}.", name=name, words=words, score=number)
        case Kind.WORD:
            return say_counted(
                "{name} played {word} and took {count} tile.",
                "{name} played {word} and took {count} tiles.",
                number,
                name=name,
                word=words,
            )
        case Kind.WITHDRAWN:
            return say(
                "{name} played {words}, but the move was taken back.", name=name, words=words
            )
        case Kind.SWAP:
            return say_counted(
                "{name} swapped {count} tile.", "{name} swapped {count} tiles.", number, name=name
            )
        case Kind.PASS:
            return say("{name} passed.", name=name)
        case Kind.TAKE_OVER:
            return say("{name} took over {word} and its tiles.", name=name, word=words)
        case Kind.CHALLENGE_UPHELD:
            return say_counted(
                "Challenge upheld: {name} showed that {words} is not a word.",
                "Challenge upheld: {name} showed that {words} are not words.",
                len(fact.words),
                name=name,
                words=words,
            )
        case Kind.CHALLENGE_FAILED:
            return say_counted(
                "Challenge failed: {name} doubted {words}, but it is a word.",
                "Challenge failed: {name} doubted {words}, but they are words.",
                len(fact.words),
                name=name,
                words=words,
            )
        case Kind.RESIGN:
            return say("{name} resigned.", name=name)
        case Kind.TIMEOUT:
            return say("{name} ran out of time.", name=name)
        case Kind.ABSENT:
            return say("{name} stayed away too long.", name=name)
        case Kind.TURN_KEPT:
            return say_counted(
                "{name} lost {count} point but kept the turn, as this table is friendly.",
                "{name} lost {count} points but kept the turn, as this table is friendly.",
                number,
                name=name,
            )
        case Kind.TURN_LOST:
            return say_counted(
                "{name} lost that turn and its {count} point.",
                "{name} lost that turn and its {count} points.",
                number,
                name=name,
            )
        case Kind.LAST_TRY_LOST:
            return say_counted(
                "{name} lost that turn and its {count} point, after three tries.",
                "{name} lost that turn and its {count} points, after three tries.",
                number,
                name=name,
            )
        case Kind.PENALTY:
            return say("That will cost {name} a turn.", name=name)
        case Kind.TURN_SKIPPED if number:
            return say("{name} lost a turn for an earlier failed challenge.", name=name)
        case Kind.TURN_SKIPPED:
            return say("{name} lost a turn for a failed challenge.", name=name)
        case Kind.CHALLENGE_BONUS:
            return say_counted(
                "That gave {name} {count} point.",
                "That gave {name} {count} points.",
                number,
                name=name,
            )
        case Kind.OVERTIME:
            return say_counted(
                "Overtime cost {name} {count} point.",
                "Overtime cost {name} {count} points.",
                number,
                name=name,
            )
        case Kind.ENDING:
            return say("{name} used the last tile.", name=name)
    return None


def _ending(fact: Fact) -> Sentence | None:
    match fact.words:
        case ["abandoned"]:
            return say("The game ended before its first move.")
        case ["stopped"]:
            return say("An administrator ended the game, with the scores as they stood.")
        case ["voided"]:
            return say("An administrator voided the game. It counts for no rating or record.")
        case ["banned"]:
            return say("One of its players was banned, so the game counts for no rating or record.")
        case ["walkover"]:
            return say("Only one player was left.")
        case ["passes"]:
            return say("Passes in a row ended the game.")
        case ["scoreless"]:
            return say("Six turns in a row went without a score.")
        case ["wordless"]:
            return say("No word stood for six rounds.")
        case ["board_full"]:
            return say("Every tile was taken.")
        case ["stalemate"]:
            return say("No neutral tile was taken for twenty rounds.")
        case ["rounds"]:
            return say_counted(
                "The game lasted its {count} round.",
                "That was the last of {count} rounds.",
                fact.number,
            )
    return None
