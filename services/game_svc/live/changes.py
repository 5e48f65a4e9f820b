"""What differs between two snapshots of a game, for subscribers who have the earlier one."""

from game_svc.model.player import Session
from game_svc.tables import views
from game_svc.tables.views import Snapshot
from letterhall import patches, story
from letterhall.rules import Json


class Difference:
    """The part that all viewers share is worked out once. Nothing here grows with the game."""

    def __init__(self, before: Snapshot, after: Snapshot, since: int) -> None:
        self._before, self._after, self._since = before, after, since
        old, new = views.shared_fields(before, since), views.shared_fields(after, since)
        history = patches.between_lists(old.pop("history"), new.pop("history"), since)
        self.shared: Json = {"from": before.table.version, **patches.between(old, new)}
        if history:
            self.shared["history"] = history

    @classmethod
    def between(cls, before: Snapshot, after: Snapshot) -> "Difference | None":
        """None where only a whole view will do: until the deal, and when a name changes."""
        old, new = before.table, after.table
        if old.game is None or new.game is None or old.names != new.names:
            return None
        return cls(before, after, story.first_changed_turn(old.game, new.game))

    def own(self, session: Session | None, story_length: int) -> tuple[Json, int] | None:
        """One viewer's part, and how many lines their story then has."""
        since = self._since
        old = views.own_fields(self._before, session, since)
        new = views.own_fields(self._after, session, since)
        old_story, new_story = old.pop("story"), new.pop("story")
        old_secrets, new_secrets = old.pop("secrets"), new.pop("secrets")
        # On a shared device, another seat's earlier secrets come to the front.
        if len(new_story) < len(old_story) or any(
            turn < since for turn in old_secrets.keys() ^ new_secrets.keys()
        ):
            return None
        patch, kept_lines = patches.between(old, new), story_length - len(old_story)
        if lines := patches.between_lists(old_story, new_story, kept_lines):
            patch["story"] = lines
        if added := new_secrets.keys() - old_secrets.keys():
            entries = self.shared["history"]
            patch["history"] = entries | {str(t): entries[str(t)] | new_secrets[t] for t in added}
        return patch, kept_lines + len(new_story)
