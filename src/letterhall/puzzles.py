"""Internal. The measure of a puzzle's moves, which its maker and its judge must share."""

from letterhall.rules import Game, Outcome, Play, Word, preview


def mover_of(game: Game) -> int:
    if game.to_move is None:
        raise ValueError("a puzzle needs a player to move")
    return game.to_move


def weigh(game: Game, move: Play | Word) -> tuple[Outcome, int]:
    """A move of a game for two, and what it adds to its mover's lead. Its words need not exist."""
    seat, before = mover_of(game), game.position
    outcome = preview(game, seat, move)
    after = before.after(seat, move, outcome)
    gains = [new - old for new, old in zip(after.scores, before.scores, strict=True)]
    return outcome, gains[seat] - gains[1 - seat]
