"""What a match's games add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from ai_svc.arena.estimates import Estimate, Totals, mean, share
from ai_svc.arena.match import Contestant, Match, Scoresheet, shortened
from letterhall.rules import LETTERPRESS, Json

# A game that nobody could or dared finish.
STALEMATES = ("stalemate", "passes", "scoreless", "wordless")
LONGEST_NAME = 28


def summarise(match: Match, records: Iterable[Scoresheet]) -> Json:
    """Counts only whole sets, so that a match cut short favours nobody."""
    by_set = defaultdict[int, list[Scoresheet]](list)
    for record in sorted(records, key=lambda record: record.number):
        by_set[match.set_of(record.number)].append(record)
    sets = [games for games in by_set.values() if len(games) == len(match.rotations)]
    if not sets:
        return {"games": 0}

    def per_game(measure: Callable[[Scoresheet], float]) -> Totals:
        return [(sum(map(measure, games)), len(games)) for games in sets]

    return {
        "games": len(sets) * len(match.rotations),
        "players": [_summarise_player(match, p, sets) for p in dict.fromkeys(match.players)],
        "turns": mean(per_game(lambda game: sum(game.turns)))._asdict(),
        "stalemates": share(per_game(lambda game: game.ending in STALEMATES))._asdict(),
        "first_player_wins": share(per_game(lambda game: _win(game, 0)))._asdict(),
        "first_player_spread": mean(per_game(lambda game: _spread(game, 0)))._asdict(),
        "endings": dict(Counter(game.ending for games in sets for game in games).most_common()),
    }


def as_text(match: Match, summary: Json) -> str:
    if not summary["games"]:
        return "No set of games was finished."
    unit = "Tiles" if match.rules.name == LETTERPRESS.name else "Points"
    rows = [("Contestant", "Wins", "Spread", f"{unit} a turn", "ms a turn")] + [
        (
            shortened(player["name"], LONGEST_NAME),
            _shown(player["wins"], ".1%"),
            _shown(player["spread"], "+.1f"),
            _shown(player["points_per_turn"], ".1f"),
            f"{player['ms_per_turn']:.1f}",
        )
        for player in summary["players"]
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    endings = ", ".join(f"{ending} {count:,}" for ending, count in summary["endings"].items())
    return "\n".join(
        [
            f"{match.rules.title}, {summary['games']:,} games, with 95% intervals. "
            "A shared first place shares the win.",
            "",
            *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
            "",
            f"Turns a game  {_shown(summary['turns'], '.1f')}",
            f"Stalemates    {_shown(summary['stalemates'], '.1%')}",
            f"First player  wins {_shown(summary['first_player_wins'], '.1%')}, "
            f"spread {_shown(summary['first_player_spread'], '+.1f')}",
            f"Endings       {endings}",
        ]
    )


def _summarise_player(match: Match, player: Contestant, sets: list[list[Scoresheet]]) -> Json:
    Measure = Callable[[Scoresheet, int], float]
    seats = [
        [(g, seat) for g in games for seat, p in enumerate(match.seating(g.number)) if p == player]
        for games in sets
    ]

    def totals(amount: Measure, per: Measure = lambda game, seat: 1) -> Totals:
        return [(sum(amount(*s) for s in held), sum(per(*s) for s in held)) for held in seats]

    def per_turn(amount: Measure) -> Estimate:
        return mean(totals(amount, per=lambda game, seat: game.turns[seat]))

    has_rival = len(set(match.players)) > 1
    return {
        "name": player.name,
        "wins": share(totals(_win))._asdict() if has_rival else None,
        "spread": mean(totals(_spread))._asdict() if has_rival else None,
        "points_per_turn": per_turn(lambda game, seat: game.points[seat])._asdict(),
        "ms_per_turn": per_turn(lambda game, seat: 1000 * game.seconds[seat]).value,
    }


def _win(game: Scoresheet, seat: int) -> float:
    return (game.places[seat] == 1) / game.places.count(1)


def _spread(game: Scoresheet, seat: int) -> float:
    """Over the average of the others."""
    others = (sum(game.scores) - game.scores[seat]) / (len(game.scores) - 1)
    return game.scores[seat] - others


def _shown(estimate: Json | None, form: str) -> str:
    if estimate is None:
        return "-"
    value, low, high = (estimate[key] for key in Estimate._fields)
    return f"{value:{form}}" + ("" if low is None else f" ({low:{form}} to {high:{form}})")
