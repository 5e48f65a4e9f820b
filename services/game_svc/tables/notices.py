"""What a view says of the table itself, apart from the story of its game."""

from game_svc.model.table import Closure, Notice, Table, WhyClosed
from letterhall.sentences import Sentence, isolated, say


def notices_of(table: Table) -> list[Sentence]:
    if not table.closed:
        return [_told(notice, table) for notice in sorted(table.notices)]
    if table.closure is None:
        return [say("This table closed before play began.")]
    return [_why_closed(table, table.closure)]


def _told(notice: Notice, table: Table) -> Sentence:
    match notice:
        case Notice.WORDS_CHANGED:
            return say(
                "The word list that this game began with is gone, so it now uses the current "
                "version."
            )
        case Notice.WORDS_MISSING:
            return say(
                "This game is paused until the hall has its word list, “{name}”, again. "
                "Nobody loses time meanwhile.",
                name=isolated(table.options.words),
            )
        case Notice.COMPUTER_UNREACHABLE if table.computer_is_preparing:
            return say("The computer is learning this game's word list. It will move when it has.")
        case Notice.COMPUTER_UNREACHABLE:
            return say("The computer cannot be reached. It will move as soon as it is back.")


def _why_closed(table: Table, closure: Closure) -> Sentence:
    name = isolated(table.closed_by.name) if table.closed_by else ""
    match closure.why:
        case WhyClosed.EXPIRED:
            return say("This table closed because play did not begin in time.")
        case WhyClosed.DESERTED:
            return say("This table closed because everyone left before play began.")
        case WhyClosed.BY_ADMIN:
            return say("An administrator closed this table.")
        case WhyClosed.DECLINED:
            return say("{name} declined the rematch.", name=name)
        case WhyClosed.WITHDRAWN:
            return say("{name} took back the offer of a rematch.", name=name)
        case WhyClosed.FORFEITED:
            return say("{name} forfeited this game.", name=name)
        case WhyClosed.NO_SHOW:
            return _no_show(table)
        case WhyClosed.CALLED_OFF:
            return say("This game was called off. The tournament's page says why.")


def _no_show(table: Table) -> Sentence:
    absent = [seat.person for seat in table.seats if seat.person and not seat.ready]
    if len(absent) != 1:
        return say("Neither player pressed Start in time, so both lose.")
    return say("{name} did not press Start in time, and forfeits.", name=isolated(absent[0].name))
