"""One line of the administrators' log."""

from dataclasses import KW_ONLY, dataclass

from letterhall.sentences import Sentence


@dataclass(frozen=True, slots=True)
class AdminAct:
    # None for an operator at the command line.
    admin_id: str | None
    at_ms: int
    # It names nobody, so that a deleted player's name is not kept: "Silenced a player."
    what: Sentence
    _: KW_ONLY
    # Whom and what it was done to, and until when it holds.
    player_id: str | None = None
    game_id: str | None = None
    until_ms: int | None = None
    # Somebody's own words, such as a reason. They are erased with `player_id`'s account.
    note: str = ""
