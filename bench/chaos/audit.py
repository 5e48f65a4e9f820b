"""Holds what the hall has stored to what the players' journal says that they were told."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bench.chaos.journal import SETTING_UP, Json

ROLLING_RESTART = "rolling restart"
FIRST_RATING = 1500
# These change with the time, or with an outage, while the version stays.
PASSING_FIELDS = {"now_ms", "clock_ms", "deadline_at_ms", "accepted_at_ms", "notices"}


@dataclass(frozen=True)
class Stored:
    """What the API says once the game service has restarted, and so remembers nothing."""

    views: dict[str, Json]
    profiles: list[Json]
    own_games: list[Json]


def audit(journal: list[Json], stored: Stored, *, upgraded: bool = False) -> dict[str, list[str]]:
    """For each promise, the ways in which it was broken."""
    lines = defaultdict(list)
    for line in journal:
        lines[line["kind"]].append(line)
    moves = [line for line in lines["confirmed"] if line["action"]["type"] != "accept"]
    met_old_release = {
        line["game"]
        for line in lines["created"]
        if upgraded and line["phase"] in (SETTING_UP, ROLLING_RESTART)
    }
    findings = {
        "confirmed moves lost": _lost(moves, lines["said"], stored),
        "applied twice or unasked": _unasked(moves, stored),
        "fair moves refused": _wrongly_refused(lines["refused"], stored),
        "games stuck": _stuck(stored),
        "ratings wrong": _misrated(stored, met_old_release),
        "sockets behind or wrong": _misled(lines["shown"], stored),
        "changes that do not add up to the whole view": (
            f"{line['game']} at turn {line['turn']}: {', '.join(line['differences'])}"
            for line in lines["compared"]
            if line["differences"]
        ),
        "changes out of order": (f"{line['path']}: {line['cause']}" for line in lines["gap"]),
        "requests failed by the rolling restart": (
            _failure(line) for line in lines["failed"] if line["phase"] == ROLLING_RESTART
        ),
        "replies of 500": (_failure(line) for line in lines["failed"] if line["status"] == 500),
    }
    return {promise: list(broken) for promise, broken in findings.items()}


def differences(patched: object, whole: object, place: str = "view") -> list[str]:
    """Where a view that was built from changes is unlike the whole view of its version."""
    if isinstance(patched, list) and isinstance(whole, list):
        patched, whole = dict(enumerate(patched)), dict(enumerate(whole))
    if not (isinstance(patched, dict) and isinstance(whole, dict)):
        return [] if patched == whole else [f"{place} is {patched!r}, not {whole!r}"]
    # Until the game is rated, a seat shows its player's rating, which their other games move.
    passing = PASSING_FIELDS | ({"rating"} if whole.get("rating_change") is None else set())
    return [
        difference
        for key in (patched.keys() | whole.keys()) - passing
        for difference in differences(patched.get(key, ...), whole.get(key, ...), f"{place}.{key}")
    ]


def _lost(moves: list[Json], said: list[Json], stored: Stored) -> Iterator[str]:
    for move in moves:
        history = stored.views[move["game"]]["history"]
        if not any(_records(move, turn, entry) for turn, entry in enumerate(history)):
            yield f"{move['game']} lacks {move['action']} at turn {move['turn']}"
    for line in said:
        if line["text"] not in _chat(stored.views[line["game"]]):
            yield f"{line['game']} lacks the chat line {line['text']}"


def _records(move: Json, turn: int, entry: Json) -> bool:
    """A resignation is taken at any turn."""
    action = move["action"]
    is_its_turn = turn == move["turn"] or action["type"] == "resign"
    return is_its_turn and entry["seat"] == move["seat"] and _gist(entry) == _gist(action)


def _gist(action: Json) -> tuple[object, ...]:
    """What any viewer sees of an action, or of its entry in the history."""
    tiles = sorted((tile["at"], tile["letter"]) for tile in action.get("tiles", ()))
    swapped = action.get("count", len(action.get("letters", "")))
    return action["type"], tiles, action.get("cells"), swapped


def _unasked(moves: list[Json], stored: Stored) -> Iterator[str]:
    asked = Counter((move["game"], move["seat"]) for move in moves)
    for game, view in stored.views.items():
        made = Counter(entry["seat"] for entry in view["history"] if entry["type"] != "timeout")
        for seat, count in made.items():
            if view["seats"][seat]["level"] is None and count > asked[game, seat]:
                yield f"{game} has {count} moves by seat {seat}, who made {asked[game, seat]}"
        if len(set(_chat(view))) < len(view["chat"]):
            yield f"{game} has a chat line twice"
    for game in {summary["id"] for summary in stored.own_games} - stored.views.keys():
        yield f"{game} was created unasked"


def _wrongly_refused(refused: list[Json], stored: Stored) -> Iterator[str]:
    """The players send only legal moves, so only the clock may come between."""
    for move in refused:
        if stored.views[move["game"]]["ending"] != "timeout":
            yield f"{move['game']} refused {move['action']} as {move['code']}"


def _stuck(stored: Stored) -> Iterator[str]:
    for game, view in stored.views.items():
        if view["status"] not in ("finished", "abandoned"):
            yield f"{game} is {view['status']} at turn {view['turn']}"


def _misrated(stored: Stored, met_old_release: set[str]) -> Iterator[str]:
    changes = defaultdict(list)
    for game, view in stored.views.items():
        counts = all(seat["turns_taken"] for seat in view["seats"])
        # The first release also rated a game in which someone never had a turn.
        counts |= game in met_old_release and view["seats"][0]["rating_change"] is not None
        if view["options"]["rated"] and view["status"] == "finished" and counts:
            for seat in view["seats"]:
                changes[seat["player_id"], view["rules"]].append(seat["rating_change"] or 0)
    due = {key: (len(each), FIRST_RATING + sum(each)) for key, each in changes.items()}
    held = {
        (profile["player"]["id"], rating["rules"]): (rating["games"], rating["rating"])
        for profile in stored.profiles
        for rating in profile["ratings"]
    }
    for key in due.keys() | held.keys():
        if due.get(key) != held.get(key):
            yield f"{key} has (games, rating) {held.get(key)}, but the games give {due.get(key)}"


def _misled(shown: list[Json], stored: Stored) -> Iterator[str]:
    latest: dict[tuple[str, str], Json] = {}
    for update in shown:
        game, turn = update["game"], update["turn"]
        before = latest.get((game, update["player"]))
        if before and update["version"] < before["version"]:
            yield f"{game} went back from version {before['version']} to {update['version']}"
        kept = stored.views[game]["history"][max(turn - 1, 0) : turn]
        if list(map(_gist, update["last"])) != list(map(_gist, kept)):
            yield f"{game} showed {update['last']} at turn {turn}, and stored {kept}"
        latest[game, update["player"]] = update
    for game, view in stored.views.items():
        for player in filter(None, (seat["player_id"] for seat in view["seats"])):
            last = latest.get((game, player))
            if last is None or last["turn"] != view["turn"]:
                yield f"{game} is at turn {view['turn']}, which {player} was never shown"


def _chat(view: Json) -> list[str]:
    return [line["text"] for line in view["chat"]]


def _failure(line: Json) -> str:
    return f"{line['path']}: {line['status']} {line['cause']}"
