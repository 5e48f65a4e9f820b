"""The words of each notice. They come from the game's public story, which holds no rack."""

from collections.abc import Collection
from typing import NamedTuple

from game_svc.model import chat
from game_svc.model.clock import HOUR, MINUTE
from game_svc.model.notices import NoticeKind, Occasion
from game_svc.model.table import Table
from game_svc.notices.occasions import awaited, invited
from letterhall import story
from letterhall.sentences import Sentence, all_of, isolated, say, say_counted

MAX_NEWS = 3


class Words(NamedTuple):
    title: Sentence
    # Sentences, or else a player's own text.
    body: list[str]


def words_for(
    occasion: Occasion, table: Table, silenced: Collection[str], now: int
) -> Words | None:
    """None if the notice no longer stands. Nothing names or quotes a player who is silenced."""
    player_id = occasion.player_id
    match occasion.kind:
        case NoticeKind.INVITATION if player_id in invited(table):
            return _invitation(table, player_id, silenced)
        case NoticeKind.CHAT if table.seat_of(player_id) is not None:
            return _chat(table, player_id, silenced)
        case NoticeKind.TURN if player_id in awaited(table):
            return _turn(table, player_id, silenced)
        case NoticeKind.WARNING if player_id in awaited(table):
            return _warning(table, player_id, silenced, now)
        case NoticeKind.END if table.game and table.is_over:
            return _end(table, player_id, silenced)
    return None


def words_for_reports(waiting: int) -> Words:
    """No name or line of a report leaves the hall."""
    body = say_counted(
        "{count} report waits for an administrator.",
        "{count} reports wait for an administrator.",
        waiting,
    )
    return Words(say("A player has been reported"), [body])


def _invitation(table: Table, player_id: str, silenced: Collection[str]) -> Words | None:
    offer = table.as_rematch() if table.rematch_of else None
    askers = [p for p in table.people if offer is None or p.id == offer.player_id]
    if any(asker.id in silenced or asker.id == player_id for asker in askers):
        return None
    game, names = table.rules.title, all_of([isolated(asker.name) for asker in askers])
    if offer:
        body = say("{name} asks for a rematch.", name=names)
        return Words(say("A rematch of {game}?", game=game), [body])
    body = say("You are invited to play with {names}.", names=names)
    return Words(say("An invitation to {game}", game=game), [body])


def _chat(table: Table, player_id: str, silenced: Collection[str]) -> Words | None:
    line = table.chat[-1] if table.chat else None
    if line is None or line.player.id in silenced or line.version <= chat.read_to(table, player_id):
        return None
    title = say("{name} wrote in {game}", name=isolated(line.player.name), game=table.rules.title)
    return Words(title, [line.text])


def _turn(table: Table, player_id: str, silenced: Collection[str]) -> Words:
    game = _game_name(table, player_id, silenced)
    if table.game is None and (fixture := table.fixture):
        title = say("Round {round} of {name}", round=fixture.round, name=isolated(fixture.name))
        return Words(
            title, [say("{game} can begin. Press Start in time, or you forfeit.", game=game)]
        )
    if table.game is None:
        body = say("Every seat is taken. Press Start to play.")
        return Words(say("{game} can begin", game=game), [body])
    news = [] if silenced else _news(table, player_id)
    if table.game.to_move is None:
        return Words(say("Accept or challenge in {game}", game=game), news)
    return Words(say("Your turn in {game}", game=game), news)


def _warning(table: Table, player_id: str, silenced: Collection[str], now: int) -> Words | None:
    deadline = table.game.deadline_at_ms if table.game else None
    if deadline is None or deadline <= now:
        return None
    title = say("Time is running out in {game}", game=_game_name(table, player_id, silenced))
    return Words(title, [_time_left(deadline - now)])


def _time_left(left_ms: int) -> Sentence:
    if left_ms < MINUTE:
        return say("You have less than a minute left to move.")
    if left_ms < 2 * HOUR:
        return say_counted(
            "You have about {count} minute left to move.",
            "You have about {count} minutes left to move.",
            round(left_ms / MINUTE),
        )
    return say_counted(
        "You have about {count} hour left to move.",
        "You have about {count} hours left to move.",
        round(left_ms / HOUR),
    )


def _end(table: Table, player_id: str, silenced: Collection[str]) -> Words:
    title = say("{game} is over", game=_game_name(table, player_id, silenced))
    if silenced:
        return Words(title, [])
    result = say("{result}.", result=story.headline(*_seen_by(table, player_id)))
    return Words(title, [*_news(table, player_id), result])


def _game_name(table: Table, player_id: str, silenced: Collection[str]) -> str:
    others = [
        name
        for name, seat in zip(table.names, table.seats, strict=True)
        if not (seat.player and seat.player.id == player_id)
    ]
    if silenced or not others:
        return table.rules.title
    return say("{game} with {names}", game=table.rules.title, names=all_of(others))


def _news(table: Table, player_id: str) -> list[str]:
    return list(story.news(*_seen_by(table, player_id))[-MAX_NEWS:])


def _seen_by(table: Table, player_id: str) -> tuple[story.Standing, story.Viewer]:
    standing = story.Standing.from_stored(table.standing or {})
    return standing, story.Viewer(table.names, table.seats_of(player_id))
