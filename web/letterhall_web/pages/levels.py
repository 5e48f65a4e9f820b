"""How the site presents the computer's steps, and the visitor's own."""

from contextlib import suppress

from letterhall import wire
from letterhall.levels import Level
from letterhall.matching import matched_step
from letterhall.rules import Json
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall.v1.players_pb2 import GetStepsRequest
from letterhall_web.visitor import call, current_player, players

# What to expect of each step, from the first, in any game.
_MEANINGS = (
    say("Small, easy words. Just right for a child."),
    say("Short, everyday words. A gentle first opponent."),
    say("Everyday words, and many chances missed."),
    say("A casual player, with a longer word now and then."),
    say("A keen amateur with a good vocabulary."),
    say("A regular player who spots more of what is there."),
    say("A club player with a sharp eye."),
    say("A strong player who misses little."),
    say("Knows every word, and thinks about its next turn."),
    say("Looks several moves ahead. Expect to lose."),
)
_STEP_OF = {level.value: level.step for level in Level if level.step}


def step_meanings() -> tuple[str, ...]:
    return _MEANINGS


def own_steps() -> list[Json]:
    """Only in the games where the visitor has a result. A page can do without them."""
    with suppress(ServiceError):
        if current_player():
            steps = wire.to_json(call(players.GetSteps, GetStepsRequest()))["steps"]
            return [step for step in steps if step["games"]]
    return []


def levels_for_scripts(*, matched: bool) -> Json:
    """The browser reads this as `Levels`. Without `matched`, the visitor's steps are not needed."""
    return {
        "meanings": _MEANINGS,
        "step_of": _STEP_OF,
        "first_step": matched_step([]),
        "own": {each["rules"]: each["step"] for each in own_steps()} if matched else {},
    }
