"""What differs between a game as it is shown now and as a subscriber last had it."""

from functools import cached_property
from typing import NamedTuple

from game_svc.model.player import Session
from game_svc.model.table import Table
from game_svc.tables import views
from game_svc.tables.views import Snapshot
from letterhall import patches, story
from letterhall.rules import Json

# No move changes these, so no subscriber has to remember them.
_FIXED_BY_THE_DEAL = {"id", "rules", "options", "layout", "values", "bingo", "tile_counts"}


class Shared(NamedTuple):
    """The fields that all viewers were sent, but for the history."""

    table: Table
    fields: Json


class Baseline(NamedTuple):
    """What one subscriber has, and the next change builds on."""

    shared: Shared
    # Without the story.
    own: Json
    story_length: int


class Changes:
    """Brings subscribers up to one snapshot. Nothing here grows with the game."""

    def __init__(self, snapshot: Snapshot, since: int) -> None:
        """`since` is the first turn of the history that any of them needs."""
        self._snapshot, self._since = snapshot, since

    @staticmethod
    def first_turn(before: Table, after: Table) -> int | None:
        """None where only a whole view will do: until the deal, and when a name changes."""
        if before.game is None or after.game is None or before.names != after.names:
            return None
        return story.first_changed_turn(before.game, after.game)

    def baseline(self, session: Session | None, story_length: int) -> Baseline:
        """For one who has been sent the whole view."""
        own = views.own_fields(self._snapshot, session, self._since)
        del own["story"]
        return Baseline(self._shared[0], own, story_length)

    def shared_patch(self, before: Shared) -> Json:
        after, entries = self._shared
        patch = {"from": before.table.version, **patches.between(before.fields, after.fields)}
        return patch | {"history": entries} if entries else patch

    def own_patch(self, before: Baseline, session: Session | None) -> tuple[Json, Baseline] | None:
        since, own = self._since, views.own_fields(self._snapshot, session, self._since)
        lines, retold = own.pop("story"), _told(before.shared.table, session, since)
        new_secrets = before.own["secrets"].keys() ^ own["secrets"].keys()
        # On a shared device, another seat's earlier secrets come to the front.
        if len(lines) < len(retold) or any(turn < since for turn in new_secrets):
            return None
        patch, kept_lines = patches.between(before.own, own), before.story_length - len(retold)
        if story_patch := patches.between_lists(retold, lines, kept_lines):
            patch["story"] = story_patch
        after, entries = self._shared
        if patch.pop("secrets", None):
            told = {str(turn): entries[str(turn)] | own["secrets"][turn] for turn in new_secrets}
            patch["history"] = entries | told
        return patch, Baseline(after, own, kept_lines + len(lines))

    @cached_property
    def _shared(self) -> tuple[Shared, Json]:
        """With the history's entries by their index."""
        fields = views.shared_fields(self._snapshot, self._since)
        entries = {
            str(turn): entry for turn, entry in enumerate(fields.pop("history"), self._since)
        }
        kept = {key: value for key, value in fields.items() if key not in _FIXED_BY_THE_DEAL}
        return Shared(self._snapshot.table, kept), entries


def _told(table: Table, session: Session | None, since: int) -> list[Json]:
    """The lines from `since` on that the viewer already has. After most moves there are none."""
    game = table.game
    if game is None or (since == game.turn and not game.result):
        return []
    lines: list[Json] = views.own_fields(Snapshot(table, 0), session, since)["story"]
    return lines
