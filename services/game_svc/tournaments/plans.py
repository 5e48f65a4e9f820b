"""Checks what a director asks for. The refusals use the words of the form."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from game_svc.model import text
from game_svc.model.clock import DAY, HOUR, MINUTE, SECOND
from game_svc.model.errors import bad_request
from game_svc.model.tournament import Format, Plan
from letterhall import wire
from letterhall.rules import Bank, Options, parse_options, rule_set
from letterhall.sentences import say
from letterhall.v1.tournaments_pb2 import CreateTournamentRequest

MAX_ROUNDS = 50
MIN_START_SECONDS, MAX_START_SECONDS = 10, 14 * DAY // SECOND
LIVE_START_SECONDS, SLOW_START_SECONDS = 5 * MINUTE // SECOND, 2 * DAY // SECOND
MAX_AHEAD_MS = 366 * DAY

_time_zones = cache(available_timezones)


def parse_plan(asked: CreateTournamentRequest) -> Plan:
    name, rules = text.name(asked.name), rule_set(asked.rules)
    options = parse_options(rules, wire.to_json(asked.options))
    if asked.format not in tuple(Format):
        raise bad_request(say("The format must be `swiss`, `round_robin` or `knockout`."))
    if asked.HasField("rounds") and not 1 <= asked.rounds <= MAX_ROUNDS:
        raise bad_request(say("The number of rounds must be from 1 to {most}.", most=MAX_ROUNDS))
    kind, has_start = Format(asked.format), asked.HasField("start_seconds")
    return Plan(
        name,
        rules,
        options,
        kind,
        checked_start_seconds(asked.start_seconds) if has_start else _usual_start_seconds(options),
        rounds=asked.rounds if asked.rounds and kind is Format.SWISS else None,
        twice=asked.twice and kind is Format.ROUND_ROBIN,
        king_of_the_hill=asked.king_of_the_hill and kind is Format.SWISS,
        by_hand=asked.by_hand,
    )


def parse_start(asked: CreateTournamentRequest, now: int) -> int | None:
    """None leaves it to the director. As for `parse_zone`, call it on a thread."""
    zone = parse_zone(asked.time_zone) if asked.HasField("time_zone") else UTC
    if not asked.HasField("starts_at"):
        return None
    try:
        if not len("2030-01-31T20") <= len(asked.starts_at) <= 40:
            raise ValueError
        moment = datetime.fromisoformat(asked.starts_at)
    except ValueError:
        raise bad_request(
            say("The start must be a date and a time, such as 2030-01-31 20:00.")
        ) from None
    at_ms = round((moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp() * SECOND)
    if at_ms <= now:
        raise bad_request(say("The start must be in the future."))
    if at_ms > now + MAX_AHEAD_MS:
        raise bad_request(say("The start must be within a year."))
    return at_ms


def parse_zone(name: str) -> ZoneInfo:
    """The first call lists the time zones on the disk, so make it on a thread."""
    if name not in _time_zones():
        raise bad_request(say("`time_zone` must be the name of one, such as Europe/Amsterdam."))
    return ZoneInfo(name)


def checked_start_seconds(seconds: int) -> int:
    if not MIN_START_SECONDS <= seconds <= MAX_START_SECONDS:
        raise bad_request(say("The time to press Start must be from 10 seconds to 14 days."))
    return seconds


def _usual_start_seconds(options: Options) -> int:
    if (clock := options.clock) is None:
        return SLOW_START_SECONDS
    seconds = clock.bank_seconds if isinstance(clock, Bank) else clock.turn_seconds
    return LIVE_START_SECONDS if seconds * SECOND <= HOUR else SLOW_START_SECONDS
