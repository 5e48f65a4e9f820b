"""Starts games and judges actions. Time, randomness and words all arrive as arguments."""

from collections.abc import Container, Sequence
from dataclasses import replace
from random import Random

from letterhall.rules import clocks, steps, turns
from letterhall.rules.actions import (
    Accept,
    Action,
    Challenge,
    Move,
    Pass,
    Play,
    Resign,
    Swap,
    TakeOver,
    folded,
    letters_named,
)
from letterhall.rules.events import Began, Challenged, Departed, Event, Flow, Moved, Stop, Waited
from letterhall.rules.game import Game, replay
from letterhall.rules.letterpress import LetterpressPosition
from letterhall.rules.options import CHALLENGE_BONUSES, Options
from letterhall.rules.refusals import (
    BadRequest,
    GameOver,
    NotAWord,
    NothingToChallenge,
    NotYourTurn,
    StaleTurn,
    TooSoon,
)
from letterhall.rules.registry import check_seats
from letterhall.rules.ruleset import Outcome, RuleSet, Tally
from letterhall.sentences import say


def start(
    rules: RuleSet, options: Options, people: Sequence[bool], *, now_ms: int, rng: Random
) -> Game:
    """Deal a game. `people` says, in playing order, which seats hold a person.

    Deal again until each of `game.position.letters_to_spell` is in a word that they can spell.
    """
    seats = len(people)
    check_seats(rules, seats, options)
    began = Began(rules.name, options, tuple(people), rules.deal(options, seats, rng))
    flow = Flow(0, (Tally(),) * seats, clocks.full(options.clock, seats), now_ms)
    return replay([Event(now_ms, began, flow)], rules)


def apply(
    game: Game,
    seat: int,
    action: Action,
    *,
    now_ms: int,
    words: Container[str],
    rng: Random,
    turn: int | None = None,
) -> Game:
    """The game after a player's action, or a `Refusal`.

    `words` holds at least the valid ones among `words_at_stake`, in upper case. `turn` is the
    turn that the player saw. Call `expire` first: no action is taken after a deadline.
    """
    _check_allowed(game, seat, action, now_ms, turn)
    now_ms = _not_before_last_event(game, now_ms)
    match action:
        case Resign():
            return steps.depart(game, Departed(seat, "resign"), now_ms)
        case Accept():
            return steps.accept(game, seat, now_ms) if _may_challenge(game, seat) else game
        case Challenge():
            doubted = _challengeable_words(game)
            invalid = _not_in(words, doubted)
            bonus = 0 if invalid else CHALLENGE_BONUSES.get(game.options.challenge, 0)
            return steps.challenge(game, Challenged(seat, doubted, invalid, bonus), now_ms)
    move = _in_tiles(game, action)
    outcome = _judge(game, seat, move)
    if game.options.challenge == "off" and (invalid := _not_in(words, outcome.words)):
        raise NotAWord(invalid)
    if not isinstance(move, Pass | TakeOver):
        outcome = replace(outcome, drawn=game.position.draw(move, rng))
    return steps.move(game, Moved(seat, move, outcome), now_ms)


def words_at_stake(
    game: Game, seat: int, action: Action, *, now_ms: int, turn: int | None = None
) -> tuple[str, ...]:
    """The words that `apply` will look up. Raises any other refusal that it would."""
    _check_allowed(game, seat, action, now_ms, turn)
    if isinstance(action, Move):
        formed = preview(game, seat, action).words
        return formed if game.options.challenge == "off" else ()
    return _challengeable_words(game) if isinstance(action, Challenge) else ()


def preview(game: Game, seat: int, move: Move) -> Outcome:
    """A move's words and score, whoever's turn it is and whether or not the words exist."""
    return _judge(game, seat, _in_tiles(game, move))


def expire(game: Game, now_ms: int) -> Game:
    """The game once a deadline that has passed takes effect; otherwise the same game."""
    due_at_ms = game.due_at_ms
    if due_at_ms is None or now_ms < due_at_ms:
        return game
    if game.to_move is None:
        return steps.accept_by_silence(game, due_at_ms)
    # The loss dates from the deadline, but the next clock starts only now that it is known.
    after = steps.depart(game, Departed(game.to_move, "timeout"), now_ms)
    return game.then(replace(after.events[-1], at_ms=due_at_ms))


def forfeit(game: Game, seat: int, *, now_ms: int) -> Game:
    """Remove a player who has stayed away."""
    _check_allowed(game, seat, Resign(), now_ms, None)
    return steps.depart(game, Departed(seat, "absent"), _not_before_last_event(game, now_ms))


def stop(game: Game, why: Stop, *, now_ms: int) -> Game:
    """End a game from outside. Only voiding can follow a result, which it takes away."""
    if game.result and not (why is Stop.VOIDED and game.result.places):
        raise GameOver(say("This game is over."))
    now_ms = _not_before_last_event(game, now_ms)
    counts = why is Stop.STOPPED and any(isinstance(entry, Moved) for entry in game.history)
    halted = Flow(None, game.flow.tallies, game.clocks_at(now_ms), now_ms)
    result = turns.as_it_stands(
        game.position, why.value, game.active, game.departures, counts=counts, left=halted.clocks_ms
    )
    return game.then(Event(now_ms, Waited(), halted, result))


def give_back(game: Game, from_ms: int, until_ms: int) -> Game:
    """Stop the clocks for a span in which no move could be taken. A repeat changes nothing."""
    flow, due_at_ms = game.flow, game.due_at_ms
    from_ms = max(from_ms, flow.running_from_ms)
    if due_at_ms is None or due_at_ms <= from_ms or until_ms <= from_ms:
        return game
    challenge = flow.open_challenge
    if challenge and challenge.final:
        challenge = replace(challenge, accepted_at_ms=due_at_ms + until_ms - from_ms)
    left = game.clocks_at(from_ms)
    flow = replace(flow, clocks_ms=left, running_from_ms=until_ms, open_challenge=challenge)
    return game.then(Event(until_ms, Waited(), flow))


def _in_tiles(game: Game, move: Move) -> Move:
    if isinstance(move, Play | Swap) and not letters_named(move).isascii():
        return folded(move, game.rules.alphabet)
    return move


def _judge(game: Game, seat: int, move: Move) -> Outcome:
    if isinstance(move, TakeOver):
        return _take_over(game, seat)
    return Outcome() if isinstance(move, Pass) else game.position.judge(seat, move, game.active)


def _take_over(game: Game, seat: int) -> Outcome:
    if not (game.may_take_over and seat == game.to_move):
        raise BadRequest(
            say("Only the first word can be taken over, and only in reply to it.")
            if game.options.fair_start
            else say("This table plays without a fair start.")
        )
    assert isinstance(game.position, LetterpressPosition)
    tiles = game.position.first_word_tiles
    return Outcome(score=len(tiles), taken=tiles)


def _check_allowed(game: Game, seat: int, action: Action, now_ms: int, turn: int | None) -> None:
    if game.result:
        raise GameOver(say("This game is over."))
    if seat not in game.active:
        raise GameOver(say("You are no longer in this game."))
    if game.due_at_ms is not None and now_ms >= game.due_at_ms:
        raise StaleTurn(say("The time for that turn has run out."))
    if isinstance(action, Resign):
        return
    if turn is not None and turn != game.turn:
        raise StaleTurn(say("The game has moved on since you last saw it. Look again, then play."))
    challenge = game.open_challenge
    if isinstance(action, Challenge | Accept):
        if challenge is None:
            raise NothingToChallenge(
                say("This table plays without challenges.")
                if game.options.challenge == "off"
                else say("There is no move to challenge or accept.")
            )
        if seat == challenge.seat:
            raise NothingToChallenge(say("Only an opponent can challenge or accept your move."))
        if isinstance(action, Challenge) and not _may_challenge(game, seat):
            raise NothingToChallenge(say("You have already accepted that move."))
    elif game.to_move is None:
        raise NotYourTurn(say("The last move ends the game unless it is challenged."))
    elif seat != game.to_move:
        raise NotYourTurn(say("It is not your turn."))
    elif challenge and challenge.held_until_ms and now_ms < challenge.held_until_ms:
        raise TooSoon(
            say("The others have a few seconds to challenge the last move."),
            wait_ms=challenge.held_until_ms - now_ms,
        )


def _may_challenge(game: Game, seat: int) -> bool:
    return game.open_challenge is not None and seat in game.open_challenge.undecided


def _challengeable_words(game: Game) -> tuple[str, ...]:
    return game.last_move.words if game.last_move else ()


def _not_in(words: Container[str], formed: Sequence[str]) -> tuple[str, ...]:
    return tuple(word for word in dict.fromkeys(formed) if word not in words)


def _not_before_last_event(game: Game, now_ms: int) -> int:
    # Replicas' clocks differ a little, and a game's time must not run backwards.
    return max(now_ms, game.events[-1].at_ms)
