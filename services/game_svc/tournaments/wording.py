"""Puts each correction into words."""

from collections.abc import Mapping

from game_svc.model.clock import DAY, HOUR, MINUTE, SECOND
from game_svc.model.tournament import Correction, CorrectionKind, Entrant, Result
from game_svc.storage.players import DELETED_NAME
from game_svc.tournaments.entries import computer_names
from letterhall.sentences import Sentence, isolated, say, say_counted


def tell(correction: Correction, entrants: Mapping[str, Entrant]) -> Sentence:
    names = [_name_of(entrants.get(player_id)) for player_id in correction.players]
    first, second = [*names, "", ""][:2]
    match correction.kind:
        case CorrectionKind.REMOVED:
            return say("The director removed {name}.", name=first)
        case CorrectionKind.EXTENDED:
            return _extended(correction.seconds * SECOND)
        case CorrectionKind.SWAPPED:
            return say(
                "The director had {first} and {second} trade places.", first=first, second=second
            )
        case CorrectionKind.ENTERED:
            result = _result(correction.result, first, second)
            return say("The director entered a result: {result}.", result=result)
        case CorrectionKind.CORRECTED:
            return say(
                "The director corrected a result: {result}. Before: {before}.",
                result=_result(correction.result, first, second),
                before=_result(correction.replaced, first, second),
            )
        case CorrectionKind.VOIDED:
            return say(
                "An administrator voided the game between {first} and {second}.",
                first=first,
                second=second,
            )
        case CorrectionKind.ENDED:
            return say("The director ended the tournament early.")


def _name_of(entrant: Entrant | None) -> str:
    if entrant is None:
        return DELETED_NAME
    name = entrant.player.name
    said = (each for each in computer_names(entrant.level) if each == name) if entrant.level else ()
    return next(iter(said), isolated(name))


def _result(result: Result | None, first: str, second: str) -> Sentence:
    if result is None or not result.counts:
        return say("no result")
    if result.scores:
        return say(
            "{first} {first_score}, {second} {second_score}",
            first=first,
            first_score=result.scores[0],
            second=second,
            second_score=result.scores[1],
        )
    if result.winner is None:
        return say("{first} and {second} both forfeited", first=first, second=second)
    winner, loser = (second, first) if result.winner else (first, second)
    return say("{loser} forfeited to {winner}", loser=loser, winner=winner)


def _extended(more_ms: int) -> Sentence:
    if more_ms % DAY == 0:
        time = say_counted("{count} day", "{count} days", more_ms // DAY)
    elif more_ms % HOUR == 0:
        time = say_counted("{count} hour", "{count} hours", more_ms // HOUR)
    elif more_ms % MINUTE == 0:
        time = say_counted("{count} minute", "{count} minutes", more_ms // MINUTE)
    else:
        time = say_counted("{count} second", "{count} seconds", more_ms // SECOND)
    return say("The director extended the time to press Start by {time}.", time=time)
