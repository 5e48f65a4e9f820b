"""A `Setup` as a game that the rules can go on with, and the reverse."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from game_svc.model.errors import bad_request
from letterhall.positions import fair_start_fields
from letterhall.rules import (
    BLANK,
    Departed,
    Game,
    Json,
    Position,
    Rows,
    RuleSet,
    TileSet,
    check_seats,
    parse_options,
    rule_set,
    start,
)
from letterhall.rules.crossword import (
    EMPTY_BOARD,
    RACK_SIZE,
    SIZE,
    CrosswordPosition,
    CrosswordRules,
)
from letterhall.rules.letterpress import LetterpressPosition
from letterhall.rules.letterpress.rules import NEUTRAL
from letterhall.rules.letterpress.shapes import HOLE, MAX_TILES
from letterhall.rules.ruleset import Tally
from letterhall.sentences import say
from letterhall.v1.analysis_board_pb2 import Setup

MAX_SCORE = 9999
MAX_PLAYED_WORDS = 300


def game_of(setup: Setup, tiles: TileSet) -> Game:
    """Tiles that it does not give are drawn at random, and the same each time."""
    rules = rule_set(setup.rules).with_tiles(tiles)
    seats = len(setup.scores) or rules.seats[0]
    check_seats(rules, seats)
    active = [seat for seat in range(seats) if seat not in setup.left]
    if setup.seat not in active or len(active) < 2 or len(setup.racks) > seats:
        raise bad_request(say("`seat`, `left` and `racks` must fit the players of `scores`."))
    if setup.first_seat not in range(2 if seats == 2 else 1):
        raise bad_request(say("`first_seat` must be 0, or 1 in a game of two."))
    if any(abs(score) > MAX_SCORE for score in setup.scores):
        raise bad_request(say("A score can be at most {most}.", most=MAX_SCORE))

    rng = Random(" ".join((*setup.board, *setup.racks)))
    options = parse_options(rules, _options(setup, rules))
    game = start(rules, options, [True] * seats, now_ms=0, rng=rng)
    position: Position
    if isinstance(game.position, CrosswordPosition):
        position = _crossword(setup, game.position, active, rng)
    else:
        assert isinstance(game.position, LetterpressPosition)
        position = _letterpress(setup, game.position, rules.alphabet.letters)
    # Those before the mover have had their turn in this round.
    tallies = tuple(Tally(turns=int(seat < setup.seat)) for seat in range(seats))
    if setup.first_seat:
        tallies = (Tally(), Tally(turns=int(setup.seat == 0)))
    if position.ending(tallies, active):
        raise bad_request(say("The game is over in this position."))
    flow = replace(game.flow, to_move=setup.seat, tallies=tallies)
    return replace(
        game,
        position=position,
        events=(replace(game.events[0], flow=flow),),
        departures=tuple(Departed(seat, "resign") for seat in range(seats) if seat not in active),
    )


def setup_of(view: Json) -> Setup:
    """What the viewer sees, as if they were to move."""
    seats, options = view["seats"], view["options"]
    setup = Setup(
        rules=view["rules"],
        words=options["words"],
        board=view["board"],
        scores=[seat["score"] for seat in seats],
        seat=view["you"],
        left=[number for number, seat in enumerate(seats) if seat["left"]],
        owners=view.get("owners"),
        played=view.get("played"),
        repeats=options["repeats"],
        rounds_left=view["rounds_left"] if options["rounds"] else None,
        **fair_start_fields(view),
    )
    if "layout" in view:
        setup.layout = options["board"]
        setup.racks.extend([*[""] * view["you"], view["rack"]])
    return setup


def _options(setup: Setup, rules: RuleSet) -> Json:
    given: Json = {"words": setup.words or None, "challenge": "off"}
    if isinstance(rules, CrosswordRules):
        return given | {"board": setup.layout or None}
    rounds = setup.rounds_left if setup.HasField("rounds_left") else None
    shape = list(_neutral(setup.board))
    own = {"board": shape, "repeats": setup.repeats or None, "fair_start": setup.fair_start}
    return given | own | {"rounds": rounds}


def _crossword(
    setup: Setup, dealt: CrosswordPosition, active: Sequence[int], rng: Random
) -> CrosswordPosition:
    board, letters = tuple(setup.board) or EMPTY_BOARD, dealt.rules.alphabet.letters
    if len(board) != SIZE or any(len(row) != SIZE for row in board):
        raise bad_request(say("`board` must be {size} rows of {size} squares.", size=SIZE))
    racks = [*setup.racks, *[""] * (len(dealt.racks) - len(setup.racks))]
    if any(len(rack) > RACK_SIZE for rack in racks):
        raise bad_request(say("A rack holds at most {most} tiles.", most=RACK_SIZE))
    _check_letters(board, f"{letters}{letters.lower()}.")
    _check_letters(racks, letters + BLANK)

    laid = [BLANK if tile.islower() else tile for tile in "".join(board).replace(".", "")]
    # A record may hold more of a letter than the set has, so only the total is kept to.
    total = len(dealt.bag) + sum(map(len, dealt.racks))
    seen = Counter(laid) + Counter("".join(racks))
    bag = _unseen(dealt.rules, seen, max(0, total - seen.total()), rng)
    for _ in range(RACK_SIZE):
        for seat in active:
            is_given = seat == setup.seat and any(setup.racks[seat : seat + 1])
            if bag and len(racks[seat]) < RACK_SIZE and not is_given:
                racks[seat] += bag.pop()
    for seat in setup.left:
        if 0 <= seat < len(racks):
            # An empty rack would mean that its player had gone out.
            racks[seat] = racks[seat] or (bag.pop() if bag else BLANK)
    scores = tuple(setup.scores) or dealt.scores
    return replace(dealt, board=board, racks=tuple(racks), bag="".join(sorted(bag)), scores=scores)


def _unseen(rules: CrosswordRules, seen: Counter[str], count: int, rng: Random) -> list[str]:
    if rules.random_tiles:
        return rng.choices(list(rules.tiles), list(rules.tiles.values()), k=count)
    return rng.sample(sorted((Counter(rules.tiles) - seen).elements()), count)


def _letterpress(setup: Setup, dealt: LetterpressPosition, letters: str) -> LetterpressPosition:
    board, seats = tuple(setup.board), len(dealt.captures)
    owners = tuple(setup.owners) or dealt.owners
    _check_letters(board, letters + HOLE)
    marks = {NEUTRAL, HOLE, *map(str, range(seats))}
    if _neutral(owners) != dealt.owners or not marks.issuperset("".join(owners)):
        raise bad_request(say("`owners` must have a dot or a player's seat for each tile."))
    if len(setup.played) > MAX_PLAYED_WORDS or any(
        not 2 <= len(word) <= MAX_TILES for word in setup.played
    ):
        raise bad_request(
            say(
                "Up to {most} words can have been played, each of 2 to {longest} letters.",
                most=MAX_PLAYED_WORDS,
                longest=MAX_TILES,
            )
        )
    _check_letters(setup.played, letters)
    captures = tuple(max(0, score) for score in setup.scores) or dealt.captures
    return replace(dealt, board=board, owners=owners, played=tuple(setup.played), captures=captures)


def _neutral(rows: Sequence[str]) -> Rows:
    return tuple("".join(HOLE if mark == HOLE else NEUTRAL for mark in row) for row in rows)


def _check_letters(texts: Sequence[str], allowed: str) -> None:
    if foreign := "".join(texts).strip(allowed):
        raise bad_request(say("This game's alphabet has no {letter}.", letter=foreign[0]))
