"""Internal. The one story of a game: what happened, to whom, at what cost, and who moves now.

Facts are the same for everyone, and can be stored. Wording turns them into one viewer's sentences.
"""

from letterhall.story.facts import Fact, Kind, facts_of, first_changed_turn
from letterhall.story.standing import Standing
from letterhall.story.telling import Line, headline, news, pass_warning, tell
from letterhall.story.viewer import Viewer, seat_names

__all__ = [
    "Fact",
    "Kind",
    "Line",
    "Standing",
    "Viewer",
    "facts_of",
    "first_changed_turn",
    "headline",
    "news",
    "pass_warning",
    "seat_names",
    "tell",
]
